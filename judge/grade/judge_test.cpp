#include "grade/judge_test.hpp"

#include <algorithm>
#include <tuple>

#include "base/cut_text.hpp"
#include "base/error.hpp"
#include "grade/excerpts.hpp"

namespace judge {
namespace {

Attempt attempt_with_margins(const Referee& referee, const RunRequest& request,
                             const TestData& data, const Timing& margins) {
  const Duration limit = request.limits.cpu;
  RunRequest longer = request;
  longer.limits.cpu = std::chrono::ceil<Duration>(limit * std::max(margins.too_slow_margin, 1.0));
  longer.limits.wall += longer.limits.cpu - limit;
  std::vector<Attempt> attempts;
  attempts.push_back(referee.attempt(longer, data, false));
  const double share = attempts[0].run.cpu / std::chrono::duration<double>(limit);
  const auto is_near = [&](double threshold) {
    return share > threshold * 0.8 && share < threshold * 1.25;
  };
  const bool is_borderline =
      is_near(1) || (is_near(1 / margins.accepted_margin) && share * margins.accepted_margin > 1) ||
      is_near(margins.too_slow_margin);
  while (is_borderline && !attempts[0].run.exceeded && attempts.size() < 3)
    attempts.push_back(referee.attempt(longer, data, false));
  std::ranges::sort(attempts, {}, [](const Attempt& attempt) { return attempt.run.cpu; });
  Attempt median = std::move(attempts[attempts.size() / 2]);
  // Whatever else happened to it, it would have been stopped first.
  if (median.run.cpu > limit) {
    median.run.exceeded = Limit::kCpu;
    median.check = {};
  }
  return median;
}

TestOutcome run_and_check(const Referee& referee, const GradeOptions& options,
                          const Program& program, const TestData& data, Context& context,
                          bool is_sample) {
  const RunRequest request = program.request(options.limits);
  auto [run, check, output, transcript] =
      options.margins ? attempt_with_margins(referee, request, data, *options.margins)
                      : referee.attempt(request, data, options.wants_transcript(is_sample));
  auto [verdict, message] = program.judge(request, run, check);
  if (verdict == Verdict::kRE) context.compiler.require_working(*program.language);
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
  if (verdict == Verdict::kWA) outcome.report.output_hash = hash_tokens(output);
  if (verdict != Verdict::kAC || is_sample) {
    ExcerptStart start;
    if ((verdict == Verdict::kWA || verdict == Verdict::kPC) && !check.is_interactive) {
      std::tie(outcome.answer_start, start) = starts_near_difference(
          open_file(context.store.path_of(data.answer)), output, check, is_sample);
    }
    outcome.output = output_excerpt(output, start, is_sample, data.answer.size);
    outcome.error_tail = from_whole_character(program.with_own_names(run.error_tail));
  }
  return outcome;
}

}  // namespace

TestOutcome judge_test(const Referee& referee, const GradeOptions& options, const Program& program,
                       const TestData& data, Context& context, bool is_sample) {
  // A helper that died is replaced, so a second attempt can succeed.
  for (bool is_last = false;; is_last = true) {
    try {
      return run_and_check(referee, options, program, data, context, is_sample);
    } catch (const JudgeError& error) {
      if (is_last) return {{.verdict = Verdict::kJE, .message = error.what()}};
    }
  }
}

}  // namespace judge
