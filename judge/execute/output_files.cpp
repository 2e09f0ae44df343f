#include "execute/output_files.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {
namespace {

constexpr int kMostDepth = 32;
constexpr std::size_t kLongestArtifactPath = 2000;

fs::directory_iterator entries_of(const Fd& folder) {
  std::error_code locked;
  return {fmt::format("/proc/self/fd/{}", folder.get()), locked};
}

void copy_tree(const Fd& folder, const fs::path& relative, const std::vector<std::string>& patterns,
               const fs::path& destination, int depth) {
  for (const auto& entry : entries_of(folder)) {
    const fs::path name = entry.path().filename();
    const fs::path path = relative / name;
    if (path.native().size() > kLongestArtifactPath) continue;
    const auto open_entry = [&] {
      return Fd(checked(openat(folder.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC),
                        "read what the compiler wrote"));
    };
    const auto matches = [&](const std::string& pattern) {
      return fnmatch(pattern.c_str(), path.c_str(), 0) == 0;
    };
    // Every process of the run has ended, so the type cannot change after this look.
    const fs::file_status status = entry.symlink_status();
    if (fs::is_directory(status) && depth < kMostDepth) {
      copy_tree(open_entry(), path, patterns, destination, depth + 1);
    } else if (fs::is_regular_file(status) && std::ranges::any_of(patterns, matches)) {
      const Fd file = open_artifact(folder, name);
      if (!file) continue;
      const fs::path target = destination / path;
      create_readable_folders(target.parent_path());
      const Fd copy = create_file(target, 0555);
      for_each_chunk(file,
                     [&](std::string_view chunk) { write_all(copy, chunk, target.native()); });
    }
  }
}

}  // namespace

std::vector<std::string> list_artifacts(const Fd& folder) {
  std::vector<std::string> names;
  for (const auto& entry : entries_of(folder)) names.push_back(entry.path().filename());
  return names;
}

Fd open_artifact(const Fd& folder, const std::string& name) {
  Fd file(openat(folder.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (!file && errno != ENOENT && errno != ELOOP && errno != EACCES)
    throw_system_error("open " + name);
  struct stat status {};
  return file && fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode) ? std::move(file)
                                                                            : Fd();
}

void copy_artifacts(const Fd& work_folder, const std::vector<std::string>& patterns,
                    const fs::path& destination) {
  copy_tree(work_folder, {}, patterns, destination, 0);
}

}  // namespace judge
