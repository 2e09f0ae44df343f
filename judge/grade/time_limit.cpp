#include "grade/time_limit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "grade/find_submission.hpp"

namespace judge::grade {
namespace {

constexpr std::chrono::seconds kLongestMeasured{30};
/// As DOMjudge has it.
constexpr std::chrono::seconds kFallback{10};
/// What is kept on both sides where the package's own margins do not fit this machine.
constexpr double kLeastMargin = 1.25;

struct Measurement {
  std::vector<Duration> times;  // the greatest of each submission that stayed within the limit
  std::size_t others = 0;
};

Measurement measure(const Problem& problem, Expectation::Speed speed, Duration limit,
                    const evaluate::PreparedProblem& prepared, evaluate::Context& context) {
  Measurement measured;
  const auto runnable = runnable_submissions(
      problem, context, [&](const DeclaredSubmission& declared) { return declared.must_be(speed); },
      [&](const DeclaredSubmission&, const std::string&) { ++measured.others; });
  GradeOptions options{{problem.judging.limits}, ExtraTests::kUntilTimeout, "timing"};
  options.test.limits.time = limit;
  const Report report = grade(problem, prepared, submissions_of(runnable), options, context);
  for (std::size_t i = 0; i < runnable.size(); ++i) {
    const TestReport* test = slowest_test(*runnable[i].first, speed, report.submissions[i]);
    const bool has_idled =
        speed == Expectation::Speed::kTooSlow && report.submissions[i].verdict == Verdict::kTLE;
    if (test == nullptr || test->verdict == Verdict::kTLE || has_idled) {
      ++measured.others;
    } else {
      measured.times.push_back(test->cpu);
    }
  }
  return measured;
}

/// The margin was chosen for other machines and interpreters, and may let a slow solution pass.
void lower_below_slow_ones(Problem& problem, Duration slowest_right,
                           const evaluate::PreparedProblem& prepared, evaluate::Context& context) {
  Timing timing = problem.authoring.timing;
  timing.accepted_margin = kLeastMargin;
  const Duration least = time_limit_for(slowest_right, timing);
  const Duration usual = problem.judging.limits.time;
  if (least >= usual) return;
  const Duration probe = std::chrono::ceil<Duration>(usual * kLeastMargin);
  for (const Duration time :
       measure(problem, Expectation::Speed::kTooSlow, probe, prepared, context).times) {
    const Duration most =
        static_cast<long>(time / kLeastMargin / timing.resolution) * timing.resolution;
    if (most >= least) problem.judging.limits.time = std::min(problem.judging.limits.time, most);
  }
  if (problem.judging.limits.time == usual) return;
  problem.warnings.push_back(
      fmt::format("the package's margin gives a limit of {} here, which a solution that should be "
                  "too slow would meet, so the limit is {}",
                  format_duration(usual), format_duration(problem.judging.limits.time)));
}

void measure_time_limit(Problem& problem, const evaluate::PreparedProblem& prepared,
                        evaluate::Context& context) {
  const auto [times, others] =
      measure(problem, Expectation::Speed::kFastEnough, kLongestMeasured, prepared, context);
  if (times.empty()) {
    problem.judging.limits.time = kFallback;
    problem.authoring.timing.is_inferred = false;
    return problem.warnings.push_back(
        fmt::format("the package has no time limit and no accepted submission that runs here, so "
                    "the limit is {}; --time-limit sets another",
                    format_duration(kFallback)));
  }
  if (others > 0)
    problem.warnings.push_back(
        fmt::format("the time limit is inferred without {} that cannot be timed here",
                    count_of(others, "submission")));
  problem.judging.limits.time = time_limit_for(std::ranges::max(times), problem.authoring.timing);
  lower_below_slow_ones(problem, std::ranges::max(times), prepared, context);
}

}  // namespace

void infer_time_limit(Problem& problem, evaluate::PreparedProblem& prepared,
                      evaluate::Context& context) {
  if (!problem.authoring.timing.is_inferred) return;
  measure_time_limit(problem, prepared, context);
  prepared.judging.limits = problem.judging.limits;
}

evaluate::PreparedProblem prepare_with_time_limit(Problem& problem, evaluate::Context& context) {
  evaluate::PreparedProblem prepared = evaluate::prepare(problem, context);
  infer_time_limit(problem, prepared, context);
  return prepared;
}

}  // namespace judge::grade
