#pragma once

// Stress testing: a submission against the reference, on inputs that are no tests.
//
// InputSource makes batches of inputs. CaseRunner validates, solves and judges them. Tester runs
// the batches on all cores, and has the shrinker simplify the first failure.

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
};

/// Builds the tests, searches for the smallest input on which the submission fails, and may save
/// it. Throws InputError if the submission does not compile or no input could be tried.
[[nodiscard]] StressReport stress_test(Problem& problem, const grade::Submission& submission,
                                       const StressOptions& options, evaluate::Context& context);

}  // namespace judge::stress
