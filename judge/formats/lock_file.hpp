#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "model/lock.hpp"
#include "model/problem.hpp"

namespace judge::formats {

/// Where the hashes of its data are: judge.lock, or the package's own file.
[[nodiscard]] std::filesystem::path lock_path(const Problem& problem);

/// Nothing if there is no such file. Throws InputError if it is damaged or of a later version.
[[nodiscard]] std::optional<Lock> read_lock(const std::filesystem::path& file);

/// JSON with one test on each line, so that it merges and compares well.
[[nodiscard]] std::string format_lock(const Lock& lock);

}  // namespace judge::formats
