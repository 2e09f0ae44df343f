#pragma once

#include <filesystem>

#include "model/problem.hpp"

namespace judge {

/// Loads a problem in any format from its folder, its archive or its main file. Throws InputError.
[[nodiscard]] Problem load_problem(const std::filesystem::path& path);

}  // namespace judge
