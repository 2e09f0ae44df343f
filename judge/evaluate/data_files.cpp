#include "evaluate/data_files.hpp"

#include <sys/stat.h>

#include <ctime>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

/// Names this state of the file, if that is safe and worth a note in the store.
std::optional<std::string> stamp_of(const Fd& file, bool binary) {
  struct stat status {};
  checked(fstat(file.get(), &status), "examine a data file");
  // A file changed just now could change again within one tick of its file system's clock.
  const bool is_settled = status.st_ctim.tv_sec + 2 < std::time(nullptr);
  if (!is_settled || static_cast<Bytes>(status.st_size) < 256 * kKiB) return std::nullopt;
  return sha256_hex(fmt::format("file {} {} {} {}.{} {}.{} {}", status.st_dev, status.st_ino,
                                status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                status.st_ctim.tv_sec, status.st_ctim.tv_nsec, binary));
}

}  // namespace

Blob with_whole_lines(const Blob& blob, Store& store) {
  const Fd file = open_file(store.path_of(blob));
  char last = '\n';
  bool has_return = false;
  for_each_chunk(file, [&](std::string_view chunk) {
    has_return = has_return || chunk.find('\r') != std::string_view::npos;
    last = chunk.back();
  });
  if (last == '\n' && !has_return) return blob;
  return store.put([&](const ChunkSink& sink) {
    bool follows_return = false;
    for_each_chunk(file, [&](std::string_view chunk) {
      const bool is_split = follows_return && chunk.starts_with('\n');
      follows_return = chunk.ends_with('\r');
      sink(replace_all(replace_all(chunk.substr(is_split ? 1 : 0), "\r\n", "\n"), "\r", "\n"));
    });
    if (last != '\n' && last != '\r') sink("\n");
  });
}

Blob import_data_file(const DataFile& data, Store& store) {
  if (data.ends_line)
    return with_whole_lines(import_data_file({data.path, data.binary}, store), store);
  const Fd file = open_user_file(data.path);
  const std::optional<std::string> stamp = stamp_of(file, data.binary);
  if (const auto known = stamp ? store.recall(*stamp) : std::nullopt) return *known;
  try {
    Blob blob = data.binary ? store.put_file(file)
                            : store.put([&](const ChunkSink& sink) { normalise_data(file, sink); });
    if (stamp) store.remember(*stamp, blob);
    return blob;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read {}: {}", data.path.string(), error.what()));
  }
}

}  // namespace judge
