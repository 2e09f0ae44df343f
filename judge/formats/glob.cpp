#include "formats/glob.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <span>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::formats {
namespace {

void expand(const fs::path& path, std::span<const fs::path> parts,
            std::vector<std::string>& found) {
  std::error_code ignored;
  if (parts.empty()) return found.push_back(path.lexically_normal());
  const fs::path& part = parts.front();
  // A name that exists as written is taken as written, brackets and all.
  if (is_there(path / part)) {
    return expand(path / part, parts.subspan(1), found);
  }
  const bool any_depth = part == "**";
  if (any_depth) expand(path, parts.subspan(1), found);
  for (const auto& entry : fs::directory_iterator(path.empty() ? "." : path, ignored)) {
    const fs::path name = entry.path().filename();
    if (is_junk(name)) continue;
    if (any_depth && fs::is_directory(entry.symlink_status(ignored))) {
      expand(path / name, parts, found);
    } else if (any_depth ? parts.size() == 1 : fnmatch(part.c_str(), name.c_str(), 0) == 0) {
      expand(path / name, parts.subspan(1), found);
    }
  }
}

}  // namespace

std::vector<fs::path> glob(const fs::path& folder, const std::string& pattern) {
  const fs::path whole(pattern);
  std::vector<std::string> found;
  expand(folder, std::vector<fs::path>(whole.begin(), whole.end()), found);
  std::ranges::sort(found, natural_less);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return {found.begin(), found.end()};
}

}  // namespace judge::formats
