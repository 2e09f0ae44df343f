#include "stress/stress.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "grade/time_limit.hpp"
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
          .show = [&, start](std::string_view activity, std::string_view subject) {
            const std::size_t done = (Clock::now() - start) / std::chrono::seconds(1);
            const std::size_t all = options.time.value_or(Duration()) / std::chrono::seconds(1);
            context.progress({activity, done, std::max(done, all), subject});
          }};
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
  const Search search =
      start_search(options, options.limits.applied_to(problem.judging.limits), context);
  const SearchResult result = tester.find_smallest(compiled.program.value(), search);
  if (result.cases == 0) {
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
                      .submission = submission.shown_path(),
                      .seed = search.seed,
                      .cases = result.cases,
                      .wall = std::chrono::round<Duration>(Clock::now() - start)};
  if (!result.failure) return report;
  const Failure& failure = *result.failure;
  report.failure = {failure.counterexample(), failure.blames_reference()};
  for (const std::string& note : compiled.notes) report.failure->message += '\n' + note;
  if (!options.saves || failure.blames_reference()) return report;

  // What was found is reported even if it cannot be saved.
  try {
    FileTransaction transaction;
    const auto saved =
        save_tests(problem, builder, prepared, {failure.test}, "stress", transaction);
    transaction.commit();
    report.saved_test = saved[0].name;
    report.saved_file = saved[0].file;
  } catch (const std::runtime_error& error) {
    report.save_error = error.what();
    report.is_save_error_ours = dynamic_cast<const InputError*>(&error) == nullptr;
  }
  return report;
}

}  // namespace judge::stress
