#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/problem.hpp"

namespace judge::formats {

// A stray file lies in a package but is no part of it, such as a copy or an editor's backup.

/// What the names of one series have in common.
[[nodiscard]] std::string without_digits(std::string name);

/// Whether the file's name has only letters, digits and _ . + -, and starts with no dash.
[[nodiscard]] bool has_plain_name(const std::filesystem::path& file);

/// Whether it is named as people and file managers name copies: "1 copy.in", "1 (2).in",
/// "1.old.in".
[[nodiscard]] bool is_named_as_copy(const std::filesystem::path& file);

/// Whether an input with no answer is a stray file, and not a test that has lost its answer.
/// `paired` has the inputs that do have one.
[[nodiscard]] bool is_stray_input(const std::filesystem::path& input,
                                  const std::vector<std::filesystem::path>& paired);

/// Adds one warning for all these files, if there are any.
void warn_of_strays(Problem& problem, const std::vector<std::filesystem::path>& strays);

}  // namespace judge::formats
