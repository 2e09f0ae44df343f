#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace judge::formats {

/// The files and folders that `pattern` names, starting at `folder`, in natural order. It may use
/// *, ?, [a-z], and ** for any depth of folders. Wildcards pass over hidden files and junk.
[[nodiscard]] std::vector<std::filesystem::path> glob(const std::filesystem::path& folder,
                                                      const std::string& pattern);

}  // namespace judge::formats
