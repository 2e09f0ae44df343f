#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "base/store.hpp"

namespace judge::server {

/// The files of the problems, each under its SHA-256. None is ever changed. Thread-safe.
class BlobStore {
 public:
  /// `scratch` must be on the same file system.
  BlobStore(fs::path folder, fs::path scratch);

  /// Replaces a copy that is damaged.
  Blob put(const Fd& file);
  /// Returns when all that was put would survive a power cut.
  void flush();

  /// Nothing for a hash that it does not hold, and for any other text.
  [[nodiscard]] std::optional<fs::path> find(const std::string& hash) const;
  /// Throws JudgeError.
  [[nodiscard]] Fd open(const std::string& hash) const;

 private:
  [[nodiscard]] fs::path path_of(const std::string& hash) const;

  fs::path folder_;
  fs::path scratch_;
  std::mutex mutex_;
  std::set<fs::path> unflushed_;  // folders
};

}  // namespace judge::server
