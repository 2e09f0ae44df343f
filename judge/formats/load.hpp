#pragma once

#include <filesystem>

#include "base/package_files.hpp"
#include "model/problem.hpp"

namespace judge::formats {

/// Whether the folder has the main file of some format.
[[nodiscard]] bool holds_package(const std::filesystem::path& folder);

/// Whether another problem lies beside this YAML file, which is not the main file of its folder.
[[nodiscard]] bool shares_its_folder(const std::filesystem::path& file);

using Reach = PackageFiles::Reach;

/// Loads a problem in any format from its folder, its archive or its main file. An archive always
/// has kOwnFiles. Throws InputError.
[[nodiscard]] Problem load_problem(const std::filesystem::path& path,
                                   Reach reach = Reach::kRepository);

}  // namespace judge::formats
