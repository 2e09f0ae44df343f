#include "stress/stress.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "grade/time_limit.hpp"
#include "stress/cover.hpp"
#include "stress/joint_search.hpp"
#include "stress/save.hpp"
#include "stress/tester.hpp"

namespace judge::stress {
namespace {

language::Compilation compile_submission(const Problem& problem,
                                         const grade::Submission& submission,
                                         evaluate::Context& context) {
  context.progress({"compiling", 0, 1, submission.source.path.native()});
  language::Compilation result =
      context.compiler.compile_for(problem.judging, submission.source, *submission.language);
  if (result.program) return result;
  std::string message = fmt::format("{} does not compile:\n{}", submission.source.path.string(),
                                    trim(result.log.substr(0, 4 * kKiB)));
  for (const std::string& note : result.notes) message += "\nwarning: " + note;
  throw InputError(message);
}

/// Its progress counts the seconds of `options.time`.
Search start_search(const StressOptions& options, const Limits& limits,
                    const evaluate::Context& context) {
  const auto start = Clock::now();
  return {.limits = limits,
          .seed = options.seed,
          .deadline = options.time ? start + *options.time : Clock::time_point::max(),
          .cases = options.cases,
          .jobs = context.pool.cores(),
          .show =
              [&, start](std::string_view activity, std::string_view subject) {
                const std::size_t done = (Clock::now() - start) / std::chrono::seconds(1);
                const std::size_t all = options.time.value_or(Duration()) / std::chrono::seconds(1);
                context.progress({activity, done, std::max(done, all), subject});
              },
          .is_guided = options.is_guided};
}

StressReport start_report(const Problem& problem, const Tester& tester, const Search& search,
                          std::size_t cases, Clock::time_point start,
                          const evaluate::Context& context) {
  if (cases == 0) {
    throw InputError(
        search.is_late()
            ? "the time was up before one valid input was tried; give more with --for"
            : "no new input was valid; run \"judge validate\", then say the validator's "
              "rules under \"input\" or add a generator that takes {seed}");
  }
  StressReport report{.setting = {.problem = problem.name,
                                  .limits = search.limits,
                                  .is_interactive = problem.judging.interactor() != nullptr,
                                  .has_inferred_limit = problem.authoring.timing.is_inferred,
                                  .sandbox = context.describe_sandbox()},
                      .seed = search.seed,
                      .cases = cases,
                      .wall = std::chrono::round<Duration>(Clock::now() - start)};
  if (tester.runner().has_strained_reference()) {
    report.setting.warnings.emplace_back(
        "the reference is near or over the limits on some valid inputs, so those did not count; "
        "--worst on the reference shows one");
  }
  return report;
}

/// What was found is reported even if it cannot be saved.
void save_all(const Problem& problem, const evaluate::TestBuilder& builder,
              const evaluate::PreparedProblem& prepared, const std::vector<Case>& cases,
              StressReport& report) {
  try {
    FileTransaction transaction;
    const std::vector<SavedTest> saved =
        save_tests(problem, builder, prepared, cases, "stress", transaction);
    transaction.commit();
    for (const SavedTest& test : saved) report.saved.push_back({test.name, test.file});
  } catch (const std::runtime_error& error) {
    report.save_error = error.what();
    report.is_save_error_ours = dynamic_cast<const InputError*>(&error) == nullptr;
  }
}

StressFailure failure_to_report(const Failure& failure) {
  return {failure.counterexample(), failure.blames_reference()};
}

/// Where a search has found nothing for a submission that a test rejects, that test shows it.
std::optional<Failure> failure_on_tests(const Tester& tester,
                                        const evaluate::PreparedProblem& prepared,
                                        const language::Program& program,
                                        const SubmissionReport& graded, const Limits& limits) {
  for (std::size_t group = 0; group < graded.groups.size(); ++group) {
    for (std::size_t test = 0; test < graded.groups[group].tests.size(); ++test) {
      const Verdict verdict = graded.groups[group].tests[test].verdict;
      if (verdict == Verdict::kAC || verdict == Verdict::kSkip) continue;
      const evaluate::TestCase& data = prepared.tests[group][test];
      return tester.runner().judge(
          program,
          {data.input.read(), data.answer.read(), &prepared.judging.groups[group].tests[test]},
          limits, true);
    }
  }
  return std::nullopt;
}

/// Fills in the report's tests, and returns their cases.
std::vector<Case> propose_tests(const JointSearch& search,
                                const std::vector<StressedSubmission*>& rows,
                                StressReport& report) {
  std::vector<std::vector<std::size_t>> exposed_by(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i]->verdict == Verdict::kAC || rows[i]->verdict == Verdict::kSkip)
      exposed_by[i] = search.entrants()[i].exposed_by;
  }
  std::vector<Case> cases;
  for (const std::size_t input : cover(exposed_by)) {
    const Case& test = cases.emplace_back(search.inputs()[input]);
    ProposedTest& proposed = report.tests.emplace_back(ProposedTest{test.input, test.answer});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (std::ranges::count(exposed_by[i], input) > 0) proposed.catches.push_back(rows[i]->path);
    }
  }
  return cases;
}

}  // namespace

StressReport stress_test(Problem& problem, const grade::Submission& submission,
                         const StressOptions& options, evaluate::Context& context) {
  require_searchable(problem);
  if (options.saves) require_savable(problem);
  const language::Compilation compiled = compile_submission(problem, submission, context);
  const evaluate::PreparedProblem prepared = grade::prepare_with_time_limit(problem, context);
  const evaluate::TestBuilder builder(problem, context);
  builder.programs().compile({});
  const Tester tester(problem, context, builder, prepared, /*cache_size=*/0);

  const auto start = Clock::now();
  Search search = start_search(options, options.limits.applied_to(problem.judging.limits), context);
  search.submission = &submission;
  const language::Program& program = compiled.program.value();
  std::optional<WorstCase> worst;
  const SearchResult result = options.worst
                                  ? tester.find_worst(program, search, *options.worst, worst)
                                  : tester.find_smallest(program, search);
  StressReport report = start_report(problem, tester, search, result.cases, start, context);
  report.submission = submission.shown_path();
  report.worst = worst;
  std::optional<Case> found;
  if (result.failure) {
    report.failure = failure_to_report(*result.failure);
    for (const std::string& note : compiled.notes) report.failure->message += '\n' + note;
    report.strategy = result.strategy;
    report.found_after = std::chrono::round<Duration>(result.ended - start);
    found = result.failure->test;
  } else if (worst && options.saves) {
    found = tester.solve(worst->input);
  }
  if (options.saves && found && (!found->breaks_reference || !result.failure))
    save_all(problem, builder, prepared, {*found}, report);
  return report;
}

StressReport stress_all(Problem& problem, const std::vector<grade::Submission>& submissions,
                        const StressOptions& options, evaluate::Context& context) {
  require_searchable(problem);
  if (options.saves) require_savable(problem);
  const evaluate::PreparedProblem prepared = grade::prepare_with_time_limit(problem, context);
  const evaluate::TestBuilder builder(problem, context);
  builder.programs().compile({});
  const Tester tester(problem, context, builder, prepared);
  const Limits limits = options.limits.applied_to(problem.judging.limits);
  const bool has_tests = !problem.judging.groups[0].tests[0].name.empty();
  const Report graded = has_tests ? grade::grade(problem, prepared, submissions,
                                                 {.test = {.limits = limits}}, context)
                                  : Report();

  std::vector<StressedSubmission> all(submissions.size());
  std::vector<language::Compilation> compiled(submissions.size());
  context.pool.for_each(submissions.size(), [&](std::size_t i) {
    all[i] = {.path = submissions[i].shown_path(),
              .verdict = has_tests ? graded.submissions[i].verdict : Verdict::kSkip};
    if (all[i].verdict == Verdict::kJE) {
      all[i].error = graded.submissions[i].message;
      return;
    }
    compiled[i] = context.compiler.compile_for(problem.judging, submissions[i].source,
                                               *submissions[i].language);
    if (!compiled[i].program) all[i] = {all[i].path, "it does not compile", Verdict::kCE};
  });
  std::vector<JointSearch::Entrant> entrants;
  std::vector<StressedSubmission*> rows;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!compiled[i].program) continue;
    entrants.push_back({&*compiled[i].program, &submissions[i]});
    rows.push_back(&all[i]);
  }
  if (entrants.empty())
    throw InputError("none of the submissions can be run; \"judge grade\" says why");

  const auto start = Clock::now();
  const Search bounds = start_search(options, limits, context);
  JointSearch search(tester, std::move(entrants), bounds);
  search.run();
  std::size_t cases = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const JointSearch::Entrant& entrant = search.entrants()[i];
    std::optional<Failure> failure = entrant.failure;
    if (!failure && has_tests)
      failure = failure_on_tests(tester, prepared, *entrant.program,
                                 graded.submissions[rows[i] - all.data()], limits);
    if (failure) rows[i]->failure = failure_to_report(*failure);
    cases += rows[i]->cases = entrant.cases;
  }
  StressReport report = start_report(problem, tester, bounds, cases, start, context);
  if (const auto& failure = search.reference_failure())
    report.failure = failure_to_report(*failure);
  const std::vector<Case> proposed = propose_tests(search, rows, report);
  report.submissions = std::move(all);
  if (options.saves && !report.failure) save_all(problem, builder, prepared, proposed, report);
  return report;
}

Problem problem_without_tests(std::string name) {
  Problem problem{.name = std::move(name)};
  // New inputs take their settings from a test. One with no name is never tried itself.
  problem.judging.groups.emplace_back(Group{.name = "tests"})
      .add({.input = InlineText(), .answer = InlineText()});
  make_pass_fail(problem.judging);
  problem.authoring.trusts_data = true;
  return problem;
}

}  // namespace judge::stress
