#pragma once

#include <map>
#include <set>
#include <string>

#include "model/classify.hpp"
#include "model/problem.hpp"

namespace judge::check {

/// The files that a checker or interactor left in its folder, by name. Only the start of each.
using Feedback = std::map<std::string, std::string>;

/// Stands in the Feedback for standard output, where that holds the verdict.
inline constexpr auto kPrintedFeedback = "/dev/stdout";

/// One finished run of a checker or interactor.
struct CheckerRun {
  std::string role;  // names the program in a fault
  const RunResult& run;
  const RunLimits& limits;
  const FailureSigns& signs;
  const Feedback& feedback;
};

/// The exit codes with which it usually accepts.
[[nodiscard]] std::set<int> accepting_codes(Protocol protocol);

/// Whether a program ended before it could do its job, for lack of a command or a library.
[[nodiscard]] bool could_not_start(const RunResult& run, const FailureSigns& signs);

/// What it meant by its exit and its messages. `test_points` is the most that the test can earn, or
/// negative in a problem that has no points.
[[nodiscard]] CheckResult read_check_result(const Checker& checker, const CheckerRun& finished,
                                            double test_points);

}  // namespace judge::check
