#include "grade/judge_test.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "grade/stored_results.hpp"

namespace judge {
namespace {

constexpr std::size_t kExcerptBytes = 4 * kKiB;
constexpr std::size_t kLinesBefore = 2;

/// From the start, or from just above line `focus` if that is far down.
Excerpt excerpt_of(const Fd& file, std::size_t focus) {
  Excerpt excerpt{.text = std::string(kExcerptBytes, '\0'), .whole_size = size_of(file)};
  const std::size_t wanted = focus > 2 * kLinesBefore + 1 ? focus - kLinesBefore : 1;
  std::string& text = excerpt.text;
  std::uint64_t start = 0;
  while (excerpt.first_line < wanted && start < excerpt.whole_size) {
    const std::string_view chunk(text.data(), read_at(file, start, text.data(), text.size()));
    for (std::size_t i = 0; i < chunk.size() && excerpt.first_line < wanted; ++i, ++start) {
      if (chunk[i] == '\n') ++excerpt.first_line;
    }
  }
  text.resize(read_at(file, start, text.data(), text.size()));
  excerpt.is_cut = start + text.size() < excerpt.whole_size;
  return excerpt;
}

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
                          const Program& program, const TestData& data, Workshop& workshop) {
  const RunRequest request = program.request(options.limits);
  auto [run, check, output, transcript] =
      options.margins ? attempt_with_margins(referee, request, data, *options.margins)
                      : referee.attempt(request, data, options.keep_transcripts);
  auto [verdict, message] = program.judge(request, run, check);
  if (verdict == Verdict::kRE) workshop.compiler.require_working(*program.language);

  TestOutcome outcome{
      {.verdict = verdict,
       .credit = verdict == Verdict::kAC || verdict == Verdict::kPC ? check.credit : 0,
       .cpu = run.cpu,
       .wall = run.wall,
       .memory = run.peak_memory,
       .message = std::move(message),
       .transcript = std::move(transcript),
       .score = check.score}};
  if (verdict != Verdict::kAC) {
    outcome.evidence = {
        excerpt_of(open_file(workshop.store.path_of(data.input)), 1),
        excerpt_of(open_file(workshop.store.path_of(data.answer)), check.answer_line),
        excerpt_of(output, check.output_line), program.with_own_names(run.error_tail)};
  }
  return outcome;
}

TestOutcome try_twice(const Referee& referee, const GradeOptions& options, const Program& program,
                      const TestData& data, Workshop& workshop) {
  // A helper that died is replaced, so a second attempt can succeed.
  for (bool is_last = false;; is_last = true) {
    try {
      return run_and_check(referee, options, program, data, workshop);
    } catch (const JudgeError& error) {
      if (is_last) return {{.verdict = Verdict::kJE, .message = error.what()}};
    }
  }
}

}  // namespace

TestOutcome judge_test(const Referee& referee, const GradeOptions& options, const Program& program,
                       const TestData& data, Workshop& workshop) {
  if (!options.series) return try_twice(referee, options, program, data, workshop);
  const RunRequest request = program.request(options.limits);
  const std::string key = result_key(
      *options.series + (options.margins ? std::to_string(options.margins->too_slow_margin) : "") +
          referee.identity() + program.identity + data.identity(),
      request);
  if (auto known = recall_result(workshop.store, key)) return {std::move(*known)};
  TestOutcome outcome = try_twice(referee, options, program, data, workshop);
  if (outcome.report.verdict != Verdict::kJE) remember_result(workshop.store, key, outcome.report);
  return outcome;
}

}  // namespace judge
