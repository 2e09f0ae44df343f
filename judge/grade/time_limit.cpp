#include "grade/time_limit.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "grade/grader.hpp"

namespace judge {
namespace {

constexpr std::chrono::seconds kLongestMeasured{30};
/// As DOMjudge has it.
constexpr std::chrono::seconds kFallback{10};

}  // namespace

void infer_time_limit(Problem& problem, const TestSet& tests, Workshop& workshop) {
  if (!problem.timing.is_inferred) return;
  constexpr auto kFast = Expectation::Speed::kFastEnough;
  std::size_t skipped = 0;
  const auto runnable = runnable_submissions(
      problem, workshop, [](const DeclaredSubmission& declared) { return declared.must_be(kFast); },
      [&](const DeclaredSubmission&, const std::string&) { ++skipped; });
  std::vector<Submission> submissions;
  submissions.reserve(runnable.size());
  for (const auto& each : runnable) submissions.push_back(each.second);
  GradeOptions options{problem.limits, Extent::kUntilTimeout, false, "timing"};
  options.limits.time = kLongestMeasured;
  const Report report = grade(problem, tests, submissions, options, workshop);

  std::optional<Duration> slowest;
  for (std::size_t i = 0; i < runnable.size(); ++i) {
    const TestReport* test = slowest_test(*runnable[i].first, kFast, report.submissions[i]);
    if (test == nullptr || test->verdict == Verdict::kTLE) {
      ++skipped;
    } else {
      slowest = std::max(slowest.value_or(Duration()), test->cpu);
    }
  }
  problem.limits.time = slowest ? time_limit_for(*slowest, problem.timing) : kFallback;
  if (!slowest) {
    problem.timing.is_inferred = false;
    problem.warnings.push_back(
        fmt::format("the package has no time limit and no accepted submission that runs here, so "
                    "the limit is {}; --time-limit sets another",
                    format_duration(kFallback)));
  } else if (skipped > 0) {
    problem.warnings.push_back(
        fmt::format("the time limit is inferred without {} that cannot be timed here; \"judge "
                    "verify\" says why",
                    count_of(skipped, "submission")));
  }
}

}  // namespace judge
