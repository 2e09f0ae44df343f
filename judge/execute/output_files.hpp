#pragma once

#include <map>
#include <string>
#include <vector>

#include "execute/data.hpp"

namespace judge::execute {

/// The regular files of a work folder whose relative paths match one of the shell `patterns`. A
/// program wrote that folder, so no link is followed, and what cannot be read is left out.
[[nodiscard]] std::map<std::string, Data> collect_output_files(
    const Fd& work_folder, const std::vector<std::string>& patterns);

/// The pattern that matches only this name.
[[nodiscard]] std::string literal_pattern(std::string_view name);

}  // namespace judge::execute
