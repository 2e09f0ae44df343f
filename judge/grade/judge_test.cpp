#include "grade/judge_test.hpp"

#include "base/error.hpp"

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

TestOutcome run_and_check(const Referee& referee, const GradeOptions& options,
                          const Program& program, const TestData& data, Workshop& workshop) {
  const RunRequest request = program.request(options.limits);
  auto [run, check, output, transcript] = referee.attempt(request, data, options.keep_transcripts);
  auto [verdict, message] = program.judge(request, run, check);
  if (verdict == Verdict::kRE) workshop.compiler.require_working(*program.language);

  TestOutcome outcome{
      {.verdict = verdict,
       .credit = verdict == Verdict::kAC || verdict == Verdict::kPC ? check.credit : 0,
       .cpu = run.cpu,
       .wall = run.wall,
       .memory = run.peak_memory,
       .message = std::move(message),
       .transcript = std::move(transcript)}};
  if (verdict != Verdict::kAC) {
    outcome.evidence = {
        excerpt_of(open_file(workshop.store.path_of(data.input)), 1),
        excerpt_of(open_file(workshop.store.path_of(data.answer)), check.answer_line),
        excerpt_of(output, check.output_line), program.with_own_names(run.error_tail)};
  }
  return outcome;
}

}  // namespace

TestOutcome judge_test(const Referee& referee, const GradeOptions& options, const Program& program,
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

}  // namespace judge
