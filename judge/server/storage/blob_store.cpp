#include "server/storage/blob_store.hpp"

#include <unistd.h>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace judge::server {

BlobStore::BlobStore(fs::path folder, fs::path scratch)
    : folder_(std::move(folder)), scratch_(std::move(scratch)) {}

Blob BlobStore::put(const Fd& file) {
  Blob blob{sha256_hex(file), size_of(file)};
  const fs::path path = path_of(blob.hash);
  if (find(blob.hash) && sha256_hex(open_file(path)) == blob.hash) return blob;
  const TemporaryFolder draft(scratch_);
  const Fd copy = create_file(draft.path() / "file", 0400);
  for_each_chunk(file, [&](std::string_view chunk) { write_all(copy, chunk, path.native()); });
  checked(fsync(copy.get()), "write " + path.string());
  fs::create_directories(path.parent_path());
  fs::rename(draft.path() / "file", path);
  const std::scoped_lock lock(mutex_);
  unflushed_.insert({folder_.parent_path(), folder_, path.parent_path()});
  return blob;
}

void BlobStore::flush() {
  const std::scoped_lock lock(mutex_);
  for (const fs::path& folder : unflushed_)
    checked(fsync(open_file(folder).get()), "write " + folder.string());
  unflushed_.clear();
}

std::optional<fs::path> BlobStore::find(const std::string& hash) const {
  const bool is_hash = hash.size() == 2 * sizeof(Digest) &&
                       hash.find_first_not_of("0123456789abcdef") == std::string::npos;
  return is_hash && fs::exists(path_of(hash)) ? std::optional(path_of(hash)) : std::nullopt;
}

Fd BlobStore::open(const std::string& hash) const {
  if (const auto path = find(hash)) return open_file(*path);
  throw JudgeError("the server has lost the file " + hash);
}

fs::path BlobStore::path_of(const std::string& hash) const {
  return folder_ / hash.substr(0, 2) / hash;
}

}  // namespace judge::server
