#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge {

/// What --allow-path lets every package in a folder read. Set it before any thread starts.
void set_allowed_paths(const std::vector<fs::path>& paths);

/// The files that one package may read. Every path that a package names is resolved here, so that a
/// downloaded package cannot bring the user's own files into a report or an export. Thread-safe.
class PackageFiles {
 public:
  enum class Reach {
    kRepository,  // that its folder lies in, if any, and the paths that the user allows
    kOwnFiles,
  };

  PackageFiles(const fs::path& folder, Reach reach);

  /// For a folder that the format gives a package, and not one that the package names.
  void add_root(const fs::path& folder);

  [[nodiscard]] Reach reach() const { return reach_; }

  /// Whether the path stays inside, through any links. It need not exist.
  [[nodiscard]] bool contains(const fs::path& path) const;

  /// Says that `name` leads outside, and what to do about it.
  [[nodiscard]] std::string refusal(const std::string& name) const;

  /// Returns `path`, and records it as an input. Throws InputError if it leads outside.
  fs::path admit(const fs::path& path, const std::string& place = "");

  /// The same for a name that starts at `folder`.
  fs::path resolve(const fs::path& folder, const std::string& name, const std::string& place);

  /// Whether a file was admitted by this real path.
  [[nodiscard]] bool has_admitted(const fs::path& real) const;

 private:
  [[nodiscard]] bool contains_real(const fs::path& real) const;

  Reach reach_;
  std::vector<fs::path> roots_;
  mutable std::mutex mutex_;
  std::set<fs::path> admitted_;
};

}  // namespace judge
