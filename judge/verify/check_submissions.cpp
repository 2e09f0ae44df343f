#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "grade/find_submission.hpp"
#include "grade/for_pages.hpp"
#include "verify/checks.hpp"

namespace judge::verify {
namespace {

using Speed = Expectation::Speed;

bool falls_short(const DeclaredSubmission& declared, const SubmissionReport& report) {
  return std::ranges::any_of(declared.expectations, [&](const Expectation& each) {
    return (!each.required.empty() || !each.message.empty()) && find_shortfall(each, report);
  });
}

/// Returns whether it is as declared.
bool compare_with_declaration(const DeclaredSubmission& declared, const SubmissionReport& report,
                              CheckReport& check) {
  const bool expects_fault = std::ranges::any_of(
      declared.expectations,
      [](const Expectation& each) { return each.verdict.contains(Verdict::kJE); });
  if (report.verdict == Verdict::kJE && !expects_fault) {
    const TestReport* test = deciding_test(report);
    check.error("unexpected-verdict", declared.name,
                "it could not be judged: " + (report.message.empty() && test != nullptr
                                                  ? test->name + ": " + test->message
                                                  : report.message));
    return false;
  }
  const auto allows_compile_error = [](const Expectation& each) {
    return each.verdict.contains(Verdict::kCE);
  };
  if (report.verdict == Verdict::kCE &&
      std::ranges::any_of(declared.expectations, allows_compile_error))
    return true;
  for (const Expectation& expectation : declared.expectations) {
    const auto shortfall = find_shortfall(expectation, report);
    if (!shortfall) continue;
    check.findings.push_back(
        {expectation.is_advice ? Finding::Level::kWarning : Finding::Level::kError,
         expectation.is_advice ? "mixed-verdicts" : "unexpected-verdict", declared.name,
         *shortfall});
    return expectation.is_advice;
  }
  return true;
}

std::string describe_all(const std::vector<Expectation>& expectations) {
  std::vector<std::string> texts;
  texts.reserve(expectations.size());
  for (const Expectation& expectation : expectations) texts.push_back(describe(expectation));
  return join(texts, "; ");
}

Pace pace_on(const Problem& problem, const std::string& submission, const Allowance& allowance,
             const TestReport& test) {
  const Duration limit = run_limits(problem.judging.limits, allowance).cpu;
  const auto cpu = std::chrono::round<Duration>(
      std::max(test.cpu - allowance.extra_time, Duration()) / allowance.time_factor);
  return {submission, test.name, cpu, test.cpu >= limit * problem.authoring.timing.too_slow_margin};
}

std::optional<Pace> pace_of(const Problem& problem, const DeclaredSubmission& declared, Speed speed,
                            const Allowance& allowance, const SubmissionReport& report) {
  const TestReport* test = slowest_test(declared, speed, report);
  if (test == nullptr) return std::nullopt;
  // One that idles is too slow for any limit.
  const bool has_idled = report.verdict == Verdict::kTLE && test->cpu <= report.time_limit &&
                         (speed == Speed::kTooSlow || test->verdict == Verdict::kTLE);
  if (has_idled) return std::nullopt;
  return pace_on(problem, declared.name, allowance, *test);
}

std::optional<Pace> slowest_pace(const Problem& problem, const DeclaredSubmission& declared,
                                 const Allowance& allowance, const SubmissionReport& report) {
  const TestReport* test = slowest_test({.expectations = {Expectation()}}, Speed::kNothing, report);
  if (test == nullptr) return std::nullopt;
  return pace_on(problem, declared.name, allowance, *test);
}

void note_pace(const Problem& problem, Speed speed, const Pace& pace, TimeMargins& margins,
               CheckReport& check) {
  const Timing& timing = problem.authoring.timing;
  const Duration limit = problem.judging.limits.time;
  const bool is_right = speed == Speed::kFastEnough;
  std::optional<Pace>& extreme = is_right ? margins.slowest_right : margins.fastest_too_slow;
  if (!extreme || (pace.cpu > extreme->cpu) == is_right) extreme = pace;
  if (is_right ? pace.cpu * timing.accepted_margin <= limit : pace.was_stopped) return;
  check.warn("time-margin", pace.submission,
             is_right ? fmt::format("it takes {}{} on {}; a right solution should be {} times as "
                                    "fast as the limit of {}",
                                    pace.was_stopped ? "over " : "", format_duration(pace.cpu),
                                    pace.test, timing.accepted_margin, format_duration(limit))
                      : fmt::format("it takes at most {}, on {}; a solution that is too slow "
                                    "should need {} times the limit of {}",
                                    format_duration(pace.cpu), pace.test, timing.too_slow_margin,
                                    format_duration(limit)));
}

void suggest_limit(const Timing& timing, TimeMargins& margins, CheckReport& check) {
  if (!margins.slowest_right || margins.slowest_right->was_stopped) {
    check.summary = "no right solution finishes";
    check.was_run = !check.findings.empty();
    return;
  }
  const Duration least = time_limit_for(margins.slowest_right->cpu, timing);
  const std::optional<Pace>& slow = margins.fastest_too_slow;
  if (!slow || slow->was_stopped || least * timing.too_slow_margin <= slow->cpu)
    margins.suggested_limit = least;
  check.summary = margins.suggested_limit ? "suggested limit " + format_duration(least)
                                          : "no limit keeps both margins; make the tests larger";
}

}  // namespace

void check_submissions(const Problem& problem, const evaluate::PreparedProblem& prepared,
                       evaluate::Context& context, Verification& verification) {
  CheckReport verdicts{"submissions"};
  const auto runnable = grade::runnable_submissions(
      problem, context,
      [](const DeclaredSubmission& declared) { return !declared.expectations.empty(); },
      [&](const DeclaredSubmission& declared, const std::string& reason) {
        verdicts.warn("not-checked", declared.name, reason);
      });
  grade::GradeOptions options{{problem.judging.limits, problem.authoring.timing},
                              grade::ExtraTests::kUntilTimeout,
                              "verify"};
  for (const DeclaredSubmission& declared : problem.authoring.submissions) {
    for (const Expectation& expectation : declared.expectations) {
      if (!expectation.message.empty())
        options.test.expected_messages.push_back(expectation.message);
    }
  }
  verification.report =
      grade::grade(problem, prepared, grade::submissions_of(runnable), options, context);
  options.extra_tests = grade::ExtraTests::kAll;

  CheckReport timing{"time margins"};
  for (std::size_t i = 0; i < runnable.size(); ++i) {
    const auto& [declared, submission] = runnable[i];
    SubmissionReport& report = verification.report.submissions[i];
    const auto pace = [&, &own = runnable[i]](Speed speed) {
      return pace_of(problem, *own.first, speed, own.second.language->allowance, report);
    };
    // What is missing may lie among the tests that a timeout skipped.
    if (falls_short(*declared, report))
      report = grade::grade(problem, prepared, {submission}, options, context).submissions[0];
    report.path = declared->name;
    verification.declarations.push_back({compare_with_declaration(*declared, report, verdicts),
                                         describe_all(declared->expectations),
                                         grade::sources_of(submission)});
    verification.declarations.back().slowest =
        slowest_pace(problem, *declared, submission.language->allowance, report);
    grade::cut_sources(verification.declarations.back().sources, runnable.size());
    for (const Speed speed : {Speed::kFastEnough, Speed::kTooSlow}) {
      if (const auto measured = pace(speed))
        note_pace(problem, speed, *measured, verification.margins, timing);
    }
  }
  grade::keep_whole_inputs(prepared, verification.report);
  verdicts.summary =
      runnable.empty()
          ? "none"
          : fmt::format("{} of {} as declared",
                        std::ranges::count(verification.declarations, true, &Declaration::is_met),
                        runnable.size());
  verdicts.was_run = !runnable.empty();
  suggest_limit(problem.authoring.timing, verification.margins, timing);
  verification.checks.push_back(std::move(verdicts));
  verification.checks.push_back(std::move(timing));
}

}  // namespace judge::verify
