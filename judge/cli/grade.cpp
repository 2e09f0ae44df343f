#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "grade/grader.hpp"
#include "grade/time_limit.hpp"
#include "load/load.hpp"
#include "load/lock_file.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

void warn_of_stale_lock(Problem& problem, const TestSet& tests) {
  try {
    const auto recorded =
        problem.published_hashes ? problem.published_hashes : read_lock(lock_path(problem));
    const auto changes = recorded ? compare_locks(*recorded, lock_of(problem, tests))
                                  : std::vector<LockDifference>();
    if (changes.empty()) return;
    problem.warnings.push_back(
        fmt::format("the data differs from {} in {} ({}: {}){}", lock_path(problem).string(),
                    count_of(changes.size(), "test"), changes[0].test, changes[0].change,
                    problem.published_hashes ? "" : "; if that is meant, run \"judge generate\""));
  } catch (const InputError& error) {
    problem.warnings.emplace_back(error.what());
  }
}

ExitCode exit_code_for(const Report& report) {
  const auto count = [&](Verdict verdict) -> std::size_t {
    return std::ranges::count(report.submissions, verdict, &SubmissionReport::verdict);
  };
  if (count(Verdict::kJE) > 0) return kJudgeError;
  return count(Verdict::kAC) == report.submissions.size() ? kSuccess : kFault;
}

ExitCode run_grade(const Arguments& arguments) {
  const Destinations destinations(arguments);
  Problem problem = load_problem(arguments.operands[0]);
  std::ignore = limits_from(arguments, problem.limits);  // so that a typing error shows at once
  const Languages languages(config_folder());
  std::vector<Submission> submissions;
  std::vector<fs::path> hidden = folders_of(problem);
  for (std::size_t i = 1; i < arguments.operands.size(); ++i) {
    submissions.push_back(submission_from(arguments, arguments.operands[i], problem, languages));
    hidden.push_back(submissions.back().source.path.parent_path());
  }

  ProgressLine progress;
  Workshop workshop(languages, workshop_options(arguments, hidden, progress));
  const TestSet tests = build_test_set(problem, workshop);
  warn_of_stale_lock(problem, tests);
  if (arguments.has("time-limit")) problem.timing.is_inferred = false;
  infer_time_limit(problem, tests, workshop);
  progress.clear();
  print_warnings(problem.warnings);
  const GradeOptions options{limits_from(arguments, problem.limits),
                             arguments.has("all") ? Extent::kAll : Extent::kNone,
                             arguments.has("transcript")};
  const Report report = grade(problem, tests, submissions, options, workshop);
  progress.clear();
  destinations.deliver([&] { return grade_json(report); },
                       format_report(report, painter_for(STDOUT_FILENO), arguments.has("verbose")));
  return exit_code_for(report);
}

}  // namespace

Command grade_command() {
  return {"grade",
          "PROBLEM SUBMISSION...",
          2,
          SIZE_MAX,
          "Compile, run, check and score submissions",
          "  judge grade testdata/move-logs solution.cpp\n"
          "  judge grade problem/judge.yaml students/*.py --all --report marks.json\n"
          "  judge grade problem folder-of-sources --language pypy --time-limit 5s\n",
          with_common_options(with_submission_options(
              {{"all", "", "also run the tests that cannot change the result"},
               {"transcript", "", "record what is said in an interactive problem"},
               {"verbose,v", "", "show every test and the compiler's warnings"}})),
          run_grade};
}

}  // namespace judge
