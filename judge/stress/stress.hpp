#pragma once

// Stress testing: a submission against the reference, on inputs that are no tests.
//
// The strategies of the Tester propose inputs, and CaseRunner validates, solves and judges them.
// The shrinker then simplifies the first failure.

#include <cstdint>
#include <optional>

#include "grade/grader.hpp"
#include "grade/limit_overrides.hpp"
#include "model/stress_report.hpp"

namespace judge::stress {

struct StressOptions {
  std::uint64_t seed = 1;
  std::size_t cases = SIZE_MAX;
  std::optional<Duration> time;  // from when the tests are built
  grade::LimitOverrides limits;  // on the submission alone
  bool saves = false;
  bool is_guided = true;
  std::optional<Resource> worst;  // to look for the greatest cost, in place of a failure
};

/// Builds the tests, searches for the smallest input on which the submission fails, and may save
/// it. Throws InputError if the submission does not compile or no input could be tried.
[[nodiscard]] StressReport stress_test(Problem& problem, const grade::Submission& submission,
                                       const StressOptions& options, evaluate::Context& context);

/// The same for many, which also get their verdicts on the tests. One that does not compile is only
/// listed. What is saved are the fewest inputs that catch all those that the tests accept.
[[nodiscard]] StressReport stress_all(Problem& problem,
                                      const std::vector<grade::Submission>& submissions,
                                      const StressOptions& options, evaluate::Context& context);

/// A problem that is no more than a name, to be given a reference and a generator.
[[nodiscard]] Problem problem_without_tests(std::string name);

}  // namespace judge::stress
