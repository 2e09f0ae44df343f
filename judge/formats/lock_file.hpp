#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/file_writer.hpp"
#include "evaluate/prepare.hpp"
#include "model/generation.hpp"

namespace judge::formats {

/// Where the hashes of its data are: judge.lock, or the package's own file. A YAML file that shares
/// its folder with another problem has NAME.yaml.lock.
[[nodiscard]] std::filesystem::path lock_path(const Problem& problem);

/// The file to compare with. Until such a YAML file has its own, that is the folder's judge.lock.
[[nodiscard]] std::filesystem::path recorded_lock_path(const Problem& problem);

/// Nothing if there is no such file. Throws InputError if it is damaged or of a later version.
[[nodiscard]] std::optional<Lock> read_lock(const std::filesystem::path& file);

/// JSON with one test on each line, so that it merges and compares well.
[[nodiscard]] std::string format_lock(const Lock& lock);

/// Adds a warning to the problem if its data is not what its lock, or its package, records.
void warn_of_stale_lock(Problem& problem, const evaluate::PreparedProblem& prepared);

/// Builds the tests, and records their hashes. With `is_check` it builds afresh and writes nothing.
[[nodiscard]] Generation generate_tests(const Problem& problem, bool is_check,
                                        const std::optional<std::string>& out,
                                        const FileWriter& writer, evaluate::Context& context);

}  // namespace judge::formats
