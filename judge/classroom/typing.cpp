#include "classroom/typing.hpp"

#include <algorithm>
#include <atomic>
#include <optional>

#include "base/embedded_files.hpp"
#include "base/text.hpp"

namespace judge::classroom {
namespace {

constexpr std::size_t kMostLinesTyped = 20;
constexpr std::size_t kMostRunsTyped = 3;

/// A run that the student will see.
struct ShownRun {
  evaluate::TestCase test;
  std::string output;
  std::string errors;
};

/// Whether there is likely a prompt in it, and it is short enough to be typed.
bool is_worth_typing(const Comparer& comparer, const Counterexample& run) {
  const auto lines = static_cast<std::size_t>(std::ranges::count(run.input, '\n'));
  return (comparer.allows_labels() || run.message.find(kLabelsHint) != std::string::npos) &&
         lines > 0 && lines <= kMostLinesTyped && run.verdict != Verdict::kTLE &&
         !trim(run.output).empty() && on_one_line(run.output) != on_one_line(run.answer);
}

std::vector<ShownRun> runs_to_type(const evaluate::PreparedProblem& prepared,
                                   const SubmissionReport& submission, const Work& work) {
  std::vector<ShownRun> runs;
  for (const auto& [group, test, data] : evaluate::list_tests(prepared.judging, prepared.tests)) {
    if (!group->sample || runs.size() == kMostRunsTyped) continue;
    const auto sample = std::ranges::find(submission.samples, test->name, &TestReport::name);
    if (sample == submission.samples.end() || !sample->evidence) continue;
    const Evidence& seen = *sample->evidence;
    if (!seen.input->is_cut && seen.output.text.size() == seen.output.whole_size &&
        is_worth_typing(data->comparer.value_or(prepared.judging.comparer),
                        {seen.input->text, seen.answer->text, seen.output.text, sample->verdict,
                         sample->message}))
      runs.push_back({*data, seen.output.text, seen.error_tail});
  }
  if (const auto& example = work.explanation;
      example && is_worth_typing(prepared.judging.comparer, *example))
    runs.push_back({{.input = execute::Data(example->input)}, example->output});
  return runs;
}

std::optional<TypingPlaces> typing_places(const evaluate::Evaluator& evaluator,
                                          const language::Program& program, ShownRun run,
                                          Limits limits) {
  const std::string input = run.test.input.read();
  // A program may ask again for ever once the input has ended.
  limits.output = run.output.size() + kKiB;
  TypingPlaces places;
  for (std::size_t given = 0; given < input.size();
       given = std::min(input.find('\n', given), input.size()) + 1) {
    run.test.input = execute::Data(input.substr(0, given));
    const evaluate::Evaluation cut = evaluator.solve(program, run.test, {limits});
    const std::string printed = cut.output.read();
    if (cut.run.exceeded || cut.run.exit.code == 0 || !run.output.starts_with(printed) ||
        (!places.empty() && printed.size() < places.back()))
      return std::nullopt;
    // It crashes here whatever follows, so the other lines are never typed.
    if (printed == run.output && !run.errors.empty() &&
        program.with_own_names(cut.run.error_tail) == run.errors)
      break;
    places.push_back(printed.size());
  }
  return places;
}

}  // namespace

void find_typing_places(const GradedProblem& graded, const Report& report,
                        std::vector<Work>& works) {
  const Judging& judging = graded.prepared.judging;
  const BatchKind& files = judging.named_files();
  if (judging.function() || judging.is_output_only() || !judging.has_plain_answers() ||
      !files.input_file.empty() || !files.output_file.empty())
    return;
  Judging stopping{.limits = judging.limits,
                   .included = judging.included,
                   .environment = judging.environment,
                   .compiles_like = judging.compiles_like,
                   .defines = judging.defines};
  stopping.included.push_back(
      {Inclusion::kByExtension,
       {{"judge_stop_at_end.c",
         std::string(embedded_file("runtime/tracers/stop_at_end.c").value())}}});
  evaluate::Context& context = graded.context;
  const evaluate::Evaluator evaluator(stopping, context);
  std::atomic<std::size_t> done = 0;
  context.pool.for_each(works.size(), [&](std::size_t index) {
    const grade::Submission& submission = graded.submissions[index];
    const std::vector<ShownRun> runs =
        runs_to_type(graded.prepared, report.submissions[index], works[index]);
    if (runs.empty()) return;
    context.progress({"replaying", done++, works.size(), submission.shown_path()});
    try {
      const auto program =
          context.compiler.compile_for(stopping, submission.source, *submission.language).program;
      for (std::size_t i = 0; program && i < runs.size(); ++i) {
        if (auto places = typing_places(evaluator, *program, runs[i], report.limits))
          works[index].typing[runs[i].test.input.read()] = std::move(*places);
      }
    } catch (const std::runtime_error&) {
      // The page then shows the input and the output apart.
    }
  });
}

}  // namespace judge::classroom
