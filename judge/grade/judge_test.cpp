#include "grade/judge_test.hpp"

#include <algorithm>
#include <tuple>

#include "base/cut_text.hpp"
#include "base/error.hpp"

namespace judge::grade {
namespace {

/// The median of three runs, if the first is near the limit or one of its margins.
evaluate::Evaluation evaluate_with_margins(const evaluate::Evaluator& evaluator,
                                           const language::Program& program,
                                           const evaluate::TestCase& test, const Limits& limits,
                                           const Timing& margins) {
  const Duration limit = run_limits(limits, program.language->allowance).cpu;
  const auto overtime =
      std::chrono::ceil<Duration>(limit * (std::max(margins.too_slow_margin, 1.0) - 1));
  const evaluate::RunOptions options{
      .limits = limits, .cpu_overtime = overtime, .wall_overtime = overtime};
  std::vector<evaluate::Evaluation> runs{evaluator.evaluate(program, test, options)};
  const RunResult first = runs[0].run;
  const double share = first.cpu / std::chrono::duration<double>(limit);
  const auto is_near = [&](double threshold) {
    return share > threshold * 0.8 && share < threshold * 1.25;
  };
  const bool is_borderline =
      is_near(1) || (is_near(1 / margins.accepted_margin) && share * margins.accepted_margin > 1) ||
      is_near(margins.too_slow_margin);
  const bool has_finished =
      !first.exceeded || (first.exceeded == Limit::kCpu && first.cpu < limit + overtime);
  while (is_borderline && has_finished && runs.size() < 3)
    runs.push_back(evaluator.evaluate(program, test, options));
  std::ranges::sort(runs, {}, [](const evaluate::Evaluation& each) { return each.run.cpu; });
  return std::move(runs[runs.size() / 2]);
}

TestOutcome outcome_of(evaluate::Evaluation evaluation, const language::Program& program,
                       const evaluate::TestCase& test, const TestOptions& options, bool is_sample) {
  auto [run, check, output, errors, transcript, judgement] = std::move(evaluation);
  auto& [verdict, message] = judgement;
  for (const std::string& text : options.expected_messages) {
    if (message.find(text) == std::string::npos &&
        check.whole_message.find(text) != std::string::npos)
      message += "\n… " + text;
  }
  TestOutcome outcome{{.verdict = verdict,
                       .credit = is_accepted(verdict) ? check.credit : check.rejected_credit,
                       .cpu = run.cpu,
                       .wall = run.wall,
                       .memory = run.peak_memory,
                       .message = std::move(message),
                       .transcript = std::move(transcript),
                       .score = check.score}};
  if (verdict == Verdict::kAC && !is_sample) return outcome;

  const Fd written = output.open();
  if (verdict == Verdict::kWA) outcome.report.output_hash = hash_tokens(written);
  ExcerptStart start;
  if ((verdict == Verdict::kWA || verdict == Verdict::kPC) && !check.is_interactive) {
    std::tie(outcome.answer_start, start) =
        starts_near_difference(test.answer.open(), written, check, is_sample);
  }
  outcome.output = output_excerpt(written, start, is_sample, test.answer.size());
  outcome.error_tail = from_whole_character(program.with_own_names(run.error_tail));
  return outcome;
}

}  // namespace

TestOutcome judge_test(const evaluate::Evaluator& evaluator, const language::Program& program,
                       const evaluate::TestCase& test, const TestOptions& options, Detail detail) {
  try {
    return outcome_of(
        options.margins
            ? evaluate_with_margins(evaluator, program, test, options.limits, *options.margins)
            : evaluator.evaluate(program, test, {options.limits, detail.has_transcript}),
        program, test, options, detail.is_sample);
  } catch (const JudgeError& error) {
    return {{.verdict = Verdict::kJE, .message = error.what()}};
  }
}

}  // namespace judge::grade
