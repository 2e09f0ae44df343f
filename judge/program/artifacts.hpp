#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Copies out of a work folder the regular files whose relative paths match one of the shell
/// `patterns`. A program wrote that folder, so no link in it is followed.
void copy_artifacts(const Fd& work_folder, const std::vector<std::string>& patterns,
                    const std::filesystem::path& destination);

}  // namespace judge
