#pragma once

#include "base/files.hpp"
#include "server/storage/database.hpp"

namespace judge::server {

/// The schema, as the steps that lead to it. A released step is never changed.
[[nodiscard]] const std::vector<std::string>& schema_migrations();

/// Where a server keeps all that it must not lose.
class DataFolder {
 public:
  /// Creates it, for its owner alone, if it is missing. Throws InputError.
  explicit DataFolder(const fs::path& path);

  /// For a command that has no use for an empty one. Throws InputError.
  static void require_existing(const fs::path& path);

  /// Claims it for this server, and removes what a killed one left. Throws InputError.
  void take_over();

  [[nodiscard]] Database& database() { return database_; }
  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] fs::path files() const { return path_ / "files"; }
  [[nodiscard]] fs::path scratch() const { return path_ / "scratch"; }

  [[nodiscard]] static fs::path database_in(const fs::path& path) { return path / "judge.db"; }

 private:
  fs::path path_;
  Database database_;
  Fd lock_;
};

}  // namespace judge::server
