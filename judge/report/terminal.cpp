#include "report/terminal.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/cells.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostGroupRows = 25;
constexpr std::size_t kExcerptLines = 8;
constexpr std::size_t kLogLines = 25;
constexpr std::size_t kLineBytes = 88;
constexpr std::size_t kLogLineBytes = 240;
constexpr std::size_t kNameBytes = 200;

/// The greatest time and memory of some tests.
struct Peak {
  bool any_ran = false;
  Duration cpu{};
  Bytes memory = 0;

  Peak& include(const TestReport& test) {
    any_ran |= test.verdict != Verdict::kSkip;
    cpu = std::max(cpu, test.cpu);
    memory = std::max(memory, test.memory);
    return *this;
  }
  [[nodiscard]] Cell time_cell() const { return {any_ran ? format_duration(cpu) : ""}; }
  [[nodiscard]] Cell memory_cell() const { return {any_ran ? format_size(memory) : ""}; }
};

std::vector<std::string> lines_without_tabs(std::string_view text) {
  return lines_of_text(replace_all(text, "\t", "    "));
}

class TerminalReport {
 public:
  TerminalReport(const Report& report, const Painter& paint, bool verbose)
      : report_(report), paint_(paint), verbose_(verbose) {}

  std::string write() {
    text_ = format_title(report_, paint_);
    for (const SubmissionReport& submission : report_.submissions) write_submission(submission);
    if (report_.submissions.size() > 1) write_summary();
    return std::move(text_);
  }

 private:
  void write_submission(const SubmissionReport& submission) {
    const Cell verdict = verdict_cell(submission.verdict);
    text_ += fmt::format(
        "\n{}  {}  {}\n", paint_(Style::kBold, abbreviate(submission.path, kNameBytes)),
        paint_(verdict.style, fmt::format("{} ({})", verdict.text, meaning_of(submission.verdict))),
        fraction(submission.score, submission.max_score));
    if (submission.verdict == Verdict::kCE || verbose_) write_log(submission.compile_log);
    write_log(submission.message);
    if (submission.verdict != Verdict::kCE && submission.message.empty()) {
      write_groups(submission);
      if (const TestReport* test = deciding_test(submission)) write_failure(*test);
    }
    for (const std::string& note : submission.notes)
      text_ += fmt::format("  {} {}\n", paint_(Style::kWarning, "note:"), printable(note));
  }

  void write_groups(const SubmissionReport& submission) {
    std::vector<Row> rows{heading(
        {"group", "verdict", "passed", report_.pass_fail ? "" : "score", "time", "memory"})};
    const bool is_crowded = !verbose_ && submission.groups.size() > kMostGroupRows;
    std::size_t left_out = 0;
    for (const GroupReport& group : submission.groups) {
      const bool is_routine = group.verdict == Verdict::kAC || group.verdict == Verdict::kSkip;
      if (is_crowded && (is_routine || rows.size() > kMostGroupRows)) {
        ++left_out;
      } else {
        add_rows(group, rows);
      }
    }
    if (rows.size() > 1) text_ += format_table(rows, "llrrrrl", "  ", paint_);
    if (left_out > 0) {
      text_ += verbose_hint("  " + count_of(left_out, "group") + " not shown", paint_);
    }
  }

  void add_rows(const GroupReport& group, std::vector<Row>& rows) const {
    Peak peak;
    for (const TestReport& test : group.tests) peak.include(test);
    const auto passed = std::ranges::count(group.tests, Verdict::kAC, &TestReport::verdict);
    const bool is_scored = !report_.pass_fail && group.max_score > 0;
    rows.push_back({{abbreviate(group.name)},
                    verdict_cell(group.verdict),
                    {fmt::format("{}/{}", passed, group.tests.size())},
                    {is_scored ? fraction(group.score, group.max_score) : ""},
                    peak.time_cell(),
                    peak.memory_cell(),
                    {abbreviate(group.message), Style::kDim}});
    if (!verbose_) return;
    for (const TestReport& test : group.tests) {
      const Peak own = Peak().include(test);
      rows.push_back({{"  " + abbreviate(test.name)},
                      verdict_cell(test.verdict),
                      {},
                      {},
                      own.time_cell(),
                      own.memory_cell(),
                      {abbreviate(lines_without_tabs(test.message)[0], kLineBytes)}});
    }
  }

  void write_failure(const TestReport& test) {
    const Evidence* evidence = test.evidence.get();
    const std::string name = paint_(Style::kBold, abbreviate(test.name, kNameBytes));
    if (test.verdict == Verdict::kJE) {
      text_ += fmt::format("\n  The judge failed on {}:\n", name);
      return write_log(test.message);
    }
    text_ += fmt::format("\n  First failure, {}: {}\n", name,
                         printable(lines_without_tabs(test.message)[0]));
    if (evidence == nullptr) return;
    write_excerpt("input", *evidence->input);
    if (!report_.is_interactive) {
      write_excerpt("expected", *evidence->answer);
      write_excerpt("output", evidence->output);
    }
    write_end("the conversation (> from the submission, < to it)", test.transcript);
    write_end("standard error", evidence->error_tail);
  }

  void write_end(const std::string& title, std::string_view text) {
    if (trim(text).empty()) return;
    const std::vector<std::string> lines = lines_without_tabs(trim(text));
    const std::size_t dropped = verbose_ ? 0 : lines.size() - std::min(lines.size(), kExcerptLines);
    text_ += paint_(Style::kDim, (dropped > 0 ? "  the end of " : "  ") + title) + '\n';
    for (std::size_t i = dropped; i < lines.size(); ++i) write_line("", lines[i], kLogLineBytes);
  }

  void write_excerpt(const std::string& title, const Excerpt& excerpt) {
    const std::vector<std::string> lines = lines_without_tabs(excerpt.text);
    const bool is_cut = excerpt.is_cut || lines.size() > kExcerptLines;
    const bool is_part = is_cut || excerpt.text.size() != excerpt.whole_size;
    const std::string note = excerpt.whole_size == 0 ? " (empty)"
                             : is_part
                                 ? fmt::format(" (part of {})", format_size(excerpt.whole_size))
                                 : "";
    text_ += paint_(Style::kDim, "  " + title + note) + '\n';
    for (std::size_t i = 0; !excerpt.text.empty() && i < std::min(lines.size(), kExcerptLines);
         ++i) {
      write_line(std::to_string(excerpt.first_line + i), lines[i], kLineBytes);
    }
  }

  void write_log(std::string_view log) {
    if (trim(log).empty()) return;
    const std::vector<std::string> lines = lines_without_tabs(log);
    const std::size_t shown = verbose_ ? lines.size() : std::min(lines.size(), kLogLines);
    for (std::size_t i = 0; i < shown; ++i)
      text_ += "  " + abbreviate(lines[i], kLogLineBytes) + '\n';
    if (shown < lines.size()) {
      text_ += verbose_hint("  " + count_of(lines.size() - shown, "line") + " not shown", paint_);
    }
  }

  void write_line(const std::string& number, const std::string& line, std::size_t most) {
    text_ +=
        paint_(Style::kDim, fmt::format("  {:>4} |", number)) + ' ' + abbreviate(line, most) + '\n';
  }

  void write_summary() {
    std::vector<Row> rows{heading({"submission", "verdict", "score", "time", "memory"})};
    for (const SubmissionReport& submission : report_.submissions) {
      Peak peak;
      for (const GroupReport& group : submission.groups) {
        for (const TestReport& test : group.tests) peak.include(test);
      }
      rows.push_back({{abbreviate(submission.path, kNameBytes)},
                      verdict_cell(submission.verdict),
                      {fraction(submission.score, submission.max_score)},
                      peak.time_cell(),
                      peak.memory_cell()});
    }
    const auto accepted =
        std::ranges::count(report_.submissions, Verdict::kAC, &SubmissionReport::verdict);
    text_ += fmt::format("\n{}\n{} of {} accepted\n", format_table(rows, "llrrr", "", paint_),
                         accepted, report_.submissions.size());
  }

  const Report& report_;
  const Painter& paint_;
  bool verbose_;
  std::string text_;
};

}  // namespace

std::string format_report(const Report& report, const Painter& paint, bool verbose) {
  return TerminalReport(report, paint, verbose).write();
}

}  // namespace judge::report
