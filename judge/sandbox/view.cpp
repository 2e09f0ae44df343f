#include "sandbox/view.hpp"

#include <algorithm>
#include <map>

#include "base/files.hpp"

namespace judge::sandbox {
namespace {

constexpr std::array kSystemPaths{"/usr",
                                  "/bin",
                                  "/sbin",
                                  "/lib",
                                  "/lib32",
                                  "/lib64",
                                  "/etc/ld.so.cache",
                                  "/etc/alternatives",
                                  "/libx32",
                                  "/nix/store",
                                  "/gnu/store"};
constexpr std::array kSourceFolders{"/usr/src", "/usr/local/src"};

/// Folders that toolchains cannot do without, even if a user's files lie directly in one.
constexpr std::array kNeededFolders{"/usr/bin",       "/usr/lib",       "/usr/lib64",
                                    "/usr/include",   "/usr/libexec",   "/usr/share",
                                    "/usr/local/bin", "/usr/local/lib", "/usr/local/include"};

}  // namespace

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(kSystemPaths,
                             [&](const char* shown) { return is_within(path, shown); });
}

std::vector<Boundary> boundaries_of(const View& view) {
  // Sorted, so that a path is dealt with after the folders that hold it.
  std::map<fs::path, bool> is_visible;
  for (const char* path : kSourceFolders) is_visible[path] = false;
  for (const std::string& path : view.hidden) {
    const auto holds = [&](const char* needed) { return is_within(needed, path); };
    if (std::ranges::none_of(kNeededFolders, holds)) is_visible[path] = false;
  }
  for (const char* path : kSystemPaths) is_visible[path] = true;
  for (const std::string& path : view.visible) is_visible[path] = true;

  std::vector<Boundary> boundaries;
  std::vector<Boundary> around{{"/", false}};
  for (const auto& [path, visible] : is_visible) {
    while (!is_within(path, around.back().path)) around.pop_back();
    std::error_code missing;
    const bool exists = fs::exists(fs::symlink_status(path, missing));
    if (!exists || visible == around.back().is_visible || path == "/") continue;
    around.push_back({path, visible});
    boundaries.push_back(around.back());
  }
  return boundaries;
}

}  // namespace judge::sandbox
