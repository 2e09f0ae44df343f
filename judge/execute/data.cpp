#include "execute/data.hpp"

#include <fcntl.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"

namespace judge::execute {

Data::Data(std::string bytes)
    : blob_{"", bytes.size()}, bytes_(std::make_shared<const std::string>(std::move(bytes))) {}

Data::Data(Fd file)
    : blob_{"", size_of(file)}, file_(std::make_shared<const Fd>(std::move(file))) {}

std::string Data::hash() const {
  if (!blob_.hash.empty()) return blob_.hash;
  Hasher hasher;
  copy_to([&](std::string_view chunk) { hasher.add_bytes(chunk); });
  return hasher.finish_hex();
}

Fd Data::open() const {
  if (file_) return Fd(checked(fcntl(file_->get(), F_DUPFD_CLOEXEC, 0), "open an output"));
  if (!path_.empty()) return open_file(path_);
  return memory_file(bytes_ ? *bytes_ : std::string_view());
}

std::string Data::read(Bytes most) const {
  if (size() == 0) return "";
  return bytes_ ? bytes_->substr(0, most) : read_start(open(), std::min(most, size()));
}

void Data::copy_to(const ChunkSink& sink) const {
  if (size() == 0) return;
  bytes_ ? sink(*bytes_) : for_each_chunk(open(), sink);
}

Data Data::stored_in(Store& store) const {
  if (!path_.empty()) return *this;
  return {store, store.put([this](const ChunkSink& sink) { copy_to(sink); })};
}

}  // namespace judge::execute
