#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What can be told of an answer without knowing the problem.

namespace judge::verify {

/// The lines that are not blank, trimmed.
[[nodiscard]] std::vector<std::string_view> answer_lines(std::string_view text);

/// The words and numbers, also of JSON.
[[nodiscard]] std::vector<std::string_view> answer_tokens(std::string_view text);

/// The "Case #1:" that a line starts with, and the space after it. Else nothing.
[[nodiscard]] std::string_view case_label(std::string_view line);

[[nodiscard]] std::optional<long long> integer_in(std::string_view token);

/// Whether it is one of the usual ways to say that there is no solution, such as -1 or NO.
[[nodiscard]] bool says_impossible(std::string_view line);

/// Whether it is one side of the usual answers to a question, such as YES or false.
[[nodiscard]] bool says_yes_or_no(std::string_view line);

}  // namespace judge::verify
