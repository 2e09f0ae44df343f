#include <atomic>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/once_map.hpp"
#include "base/text.hpp"
#include "classroom/grade_students.hpp"
#include "stress/tester.hpp"

namespace judge::classroom {
namespace {

/// A larger input explains nothing to a person.
constexpr Bytes kLargestExplained = 2 * kKiB;
constexpr Bytes kLongestShown = 8 * kKiB;
constexpr Bytes kExplainingPool = 32 * kMiB;

std::optional<Counterexample> find_example(const stress::Tester& tester,
                                           const language::Program& program, stress::Search search,
                                           Duration time) {
  search.deadline = stress::Clock::now() + time;
  std::optional<stress::Failure> failure = tester.search(program, search).failure;
  if (!failure) return std::nullopt;
  if (failure->blames_reference())
    throw JudgeError("the reference fails on a valid input; \"judge stress\" on it shows which");
  search.deadline = stress::Clock::now() + time;
  failure = tester.shrink(program, std::move(*failure), search);
  // A test's arguments and files may be as secret as its input.
  const Test* model = failure->test.model;
  const bool has_extras =
      model != nullptr && !(model->settings.arguments.empty() && model->settings.files.empty());
  if (has_extras || failure->blames_reference() || failure->test.input.size() > kLargestExplained)
    return std::nullopt;
  return Counterexample{failure->test.input, failure->test.answer.substr(0, kLongestShown),
                        failure->output.substr(0, kLongestShown), failure->verdict,
                        failure->message};
}

}  // namespace

void explain_failures(const GradedProblem& graded, Duration time, Report& report,
                      std::vector<Work>& works) {
  const Problem& problem = graded.problem;
  const std::vector<grade::Submission>& submissions = graded.submissions;
  evaluate::Context& context = graded.context;
  std::vector<std::size_t> failed;
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    const SubmissionReport& result = report.submissions[i];
    if (result.verdict != Verdict::kJE && deciding_test(result) != nullptr) failed.push_back(i);
  }
  if (failed.empty()) return;
  if (problem.judging.has_secret_grader) {
    report.warnings.emplace_back(
        "--explain: students get no example, since an input may hold the grader's password");
    return;
  }
  std::mutex mutex;
  std::set<std::string> troubles;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const std::runtime_error& error) {
      const std::scoped_lock lock(mutex);
      troubles.insert(split(error.what(), '\n')[0]);
    }
  };
  attempt([&] {
    const evaluate::TestBuilder builder(problem, context, false);
    builder.programs().compile({});
    const stress::Tester tester(problem, context, builder, graded.prepared, kExplainingPool,
                                stress::Secrecy::kKeepsTestsSecret);
    const stress::Search search{
        .limits = report.limits,
        .jobs = std::max(1U, context.pool.cores() / static_cast<unsigned>(failed.size()))};
    OnceMap<std::optional<Counterexample>> by_program;
    std::atomic<std::size_t> done = 0;
    context.pool.for_each(failed.size(), [&](std::size_t index) {
      const grade::Submission& submission = submissions[failed[index]];
      context.progress({"explaining", done++, failed.size(), submission.shown_path()});
      attempt([&] {
        const auto program =
            context.compiler.compile_for(problem.judging, submission.source, *submission.language)
                .program;
        if (!program) return;
        works[failed[index]].explanation = by_program.get(
            program->serialised(), [&] { return find_example(tester, *program, search, time); });
      });
    });
  });
  for (const std::string& trouble : troubles) report.warnings.push_back("--explain: " + trouble);
}

}  // namespace judge::classroom
