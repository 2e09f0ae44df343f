#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

// A program wrote its work folder, so no link in it is followed and no file type is assumed.

/// The names in a folder.
[[nodiscard]] std::vector<std::string> list_artifacts(const Fd& folder);

/// Not open unless the name is a regular file that can be read.
[[nodiscard]] Fd open_artifact(const Fd& folder, const std::string& name);

/// Copies out of a work folder the regular files whose relative paths match one of the shell
/// `patterns`.
void copy_artifacts(const Fd& work_folder, const std::vector<std::string>& patterns,
                    const std::filesystem::path& destination);

}  // namespace judge
