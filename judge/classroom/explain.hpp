#pragma once

#include <optional>
#include <vector>

#include "grade/grader.hpp"
#include "model/gradebook.hpp"

namespace judge::classroom {

/// For each submission that failed a test, searches for up to `time` for a small input that it
/// fails on and that is neither a hidden test nor made from one. Trouble is added to the report's
/// warnings, and changes no result.
[[nodiscard]] std::vector<std::optional<Counterexample>> explain_failures(
    const Problem& problem, const evaluate::PreparedProblem& prepared,
    const std::vector<grade::Submission>& submissions, Report& report, Duration time,
    evaluate::Context& context);

}  // namespace judge::classroom
