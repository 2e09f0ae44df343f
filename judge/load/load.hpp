#pragma once

#include <filesystem>

#include "model/problem.hpp"

namespace judge {

/// Loads a problem from its folder or its YAML file. Throws InputError.
[[nodiscard]] Problem load_problem(const std::filesystem::path& path);

}  // namespace judge
