#pragma once

#include <limits>
#include <memory>
#include <string>

#include "base/fd.hpp"
#include "base/store.hpp"

namespace judge::execute {

/// What a program reads or has written: bytes in memory, an open file, or a blob in the store.
/// Immutable, and cheap to copy.
class Data {
 public:
  using Serialised = Blob;

  Data() = default;
  explicit Data(std::string bytes);
  explicit Data(Fd file);
  /// Without a path it only names the content, until it is looked up in a store.
  explicit Data(Blob blob, std::string path = "")
      : blob_(std::move(blob)), path_(std::move(path)) {}
  Data(const Store& store, const Blob& blob) : Data(blob, store.path_of(blob)) {}

  /// False for a default one, which reads as empty.
  [[nodiscard]] bool is_set() const { return bytes_ || file_ || !blob_.hash.empty(); }
  [[nodiscard]] Bytes size() const { return blob_.size; }
  /// Reads all of it, unless it is in the store.
  [[nodiscard]] std::string hash() const;
  [[nodiscard]] Blob serialised() const { return {hash(), size()}; }
  /// Empty unless it is in the store.
  [[nodiscard]] const std::string& path() const { return path_; }

  /// For reading by offset: the descriptor's position may be anywhere.
  [[nodiscard]] Fd open() const;
  [[nodiscard]] std::string read(Bytes most = std::numeric_limits<Bytes>::max()) const;
  void copy_to(const ChunkSink& sink) const;

  [[nodiscard]] Data stored_in(Store& store) const;

 private:
  Blob blob_;  // the hash is empty until it is stored
  std::string path_;
  std::shared_ptr<const std::string> bytes_;
  std::shared_ptr<const Fd> file_;
};

}  // namespace judge::execute
