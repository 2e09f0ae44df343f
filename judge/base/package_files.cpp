#include "base/package_files.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::array kRepositoryMarkers{".git", ".hg", ".svn", ".judge-root"};

std::vector<fs::path>& allowed_paths() {
  static std::vector<fs::path> paths;
  return paths;
}

/// A home folder that is kept in git is no repository of the packages that are downloaded into it.
fs::path repository_of(const fs::path& folder) {
  const fs::path home = real_path(home_folder().empty() ? "/" : home_folder());
  for (fs::path above = folder; !is_within(home, above); above = above.parent_path()) {
    if (std::ranges::any_of(kRepositoryMarkers,
                            [&](const char* marker) { return is_there(above / marker); }))
      return above;
  }
  return folder;
}

/// A repository's own records can hold its owner's credentials.
bool is_repository_record(const fs::path& relative) {
  return std::ranges::any_of(kRepositoryMarkers, [&](const char* marker) {
    return std::find(relative.begin(), relative.end(), marker) != relative.end();
  });
}

}  // namespace

void set_allowed_paths(const std::vector<fs::path>& paths) {
  allowed_paths().clear();
  std::ranges::transform(paths, std::back_inserter(allowed_paths()), real_path);
}

PackageFiles::PackageFiles(const fs::path& folder, Reach reach)
    : reach_(reach), roots_{real_path(folder)} {
  if (reach == Reach::kOwnFiles) return;
  roots_[0] = repository_of(roots_[0]);
  std::ranges::copy(allowed_paths(), std::back_inserter(roots_));
}

void PackageFiles::add_root(const fs::path& folder) {
  roots_.push_back(real_path(folder));
}

bool PackageFiles::contains_real(const fs::path& real) const {
  return std::ranges::any_of(roots_, [&](const fs::path& root) {
    return !root.empty() && is_within(real, root) &&
           !is_repository_record(real.lexically_relative(root));
  });
}

bool PackageFiles::contains(const fs::path& path) const {
  return contains_real(real_path(path));
}

std::string PackageFiles::refusal(const std::string& name) const {
  const std::string shown = abbreviate(name, 300);
  if (reach_ == Reach::kOwnFiles)
    return fmt::format("\"{}\" leads outside the package; put the file into it", shown);
  return fmt::format(
      "\"{}\" leads outside the package, which may read only {}; move the file there or, if you "
      "trust the package, name the file's folder with --allow-path",
      shown, roots_[0].string());
}

fs::path PackageFiles::resolve(const fs::path& folder, const std::string& name,
                               const std::string& place) {
  fs::path path = folder / name;
  fs::path real = real_path(path);
  if (!contains_real(real)) throw InputError((place.empty() ? "" : place + ": ") + refusal(name));
  const std::scoped_lock lock(mutex_);
  admitted_.insert(std::move(real));
  return path;
}

fs::path PackageFiles::admit(const fs::path& path, const std::string& place) {
  return resolve({}, path, place);
}

bool PackageFiles::has_admitted(const fs::path& real) const {
  const std::scoped_lock lock(mutex_);
  return admitted_.contains(real);
}

}  // namespace judge
