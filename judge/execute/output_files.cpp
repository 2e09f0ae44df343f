#include "execute/output_files.hpp"

#include <fcntl.h>
#include <fnmatch.h>

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge::execute {
namespace {

constexpr int kMostDepth = 32;
constexpr std::size_t kLongestOutputPath = 2000;
/// Descriptors are scarce, so further files are read into memory.
constexpr std::size_t kMostKeptOpen = 8;

void collect_below(const Fd& folder, const fs::path& relative,
                   const std::vector<std::string>& patterns, int depth,
                   std::map<std::string, Data>& files) {
  std::error_code locked;
  for (const auto& entry :
       fs::directory_iterator(fmt::format("/proc/self/fd/{}", folder.get()), locked)) {
    const fs::path path = relative / entry.path().filename();
    const auto matches = [&](const std::string& pattern) {
      return fnmatch(pattern.c_str(), path.c_str(), 0) == 0;
    };
    // Every process of the run has ended, so the type cannot change after this look.
    const fs::file_status status = entry.symlink_status(locked);
    const bool is_wanted = fs::is_directory(status) ? depth < kMostDepth
                                                    : fs::is_regular_file(status) &&
                                                          std::ranges::any_of(patterns, matches);
    if (!is_wanted || path.native().size() > kLongestOutputPath) continue;
    Fd file(openat(folder.get(), path.filename().c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
    if (!file) {
      if (errno != EACCES) throw_system_error("open " + path.string());
    } else if (fs::is_directory(status)) {
      collect_below(file, path, patterns, depth + 1, files);
    } else {
      files[path] = files.size() < kMostKeptOpen ? Data(std::move(file)) : Data(read_whole(file));
    }
  }
}

}  // namespace

std::map<std::string, Data> collect_output_files(const Fd& work_folder,
                                                 const std::vector<std::string>& patterns) {
  std::map<std::string, Data> files;
  collect_below(work_folder, {}, patterns, 0, files);
  return files;
}

std::string literal_pattern(std::string_view name) {
  std::string pattern;
  for (const char byte : name) {
    if (std::string_view("\\*?[").find(byte) != std::string_view::npos) pattern += '\\';
    pattern += byte;
  }
  return pattern;
}

}  // namespace judge::execute
