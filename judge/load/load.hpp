#pragma once

#include <filesystem>

#include "model/problem.hpp"

namespace judge {

/// Whether the folder has the main file of some format.
[[nodiscard]] bool holds_package(const std::filesystem::path& folder);

/// Which files a problem may name, or include in its programs.
enum class Reach { kAnywhere, kOwnFiles };

/// Loads a problem in any format from its folder, its archive or its main file. Throws InputError.
/// Under kOwnFiles a folder must hold no link that leads out of it; an archive is checked for that.
[[nodiscard]] Problem load_problem(const std::filesystem::path& path,
                                   Reach reach = Reach::kAnywhere);

}  // namespace judge
