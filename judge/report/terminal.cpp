#include "report/terminal.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/table.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostGroupRows = 25;
constexpr std::size_t kExcerptLines = 8;
constexpr std::size_t kLogLines = 25;
constexpr std::size_t kLineBytes = 88;
constexpr std::size_t kLogLineBytes = 240;
constexpr std::size_t kNameBytes = 200;

/// The greatest time and memory of some tests; empty if none of them ran.
std::pair<Cell, Cell> peak_cells(std::span<const TestReport> tests) {
  if (std::ranges::count(tests, Verdict::kSkip, &TestReport::verdict) == std::ssize(tests))
    return {};
  return {{format_duration(std::ranges::max_element(tests, {}, &TestReport::cpu)->cpu)},
          {format_size(std::ranges::max_element(tests, {}, &TestReport::memory)->memory)}};
}

std::vector<std::string> lines_without_tabs(std::string_view text) {
  return lines_of_text(replace_all(text, "\t", "    "));
}

class TerminalReport {
 public:
  TerminalReport(const Report& report, bool verbose) : report_(report), verbose_(verbose) {}

  std::string write() {
    text_ = format_title(report_);
    for (const SubmissionReport& submission : report_.submissions) write_submission(submission);
    if (report_.submissions.size() > 1) write_summary();
    return std::move(text_);
  }

 private:
  void write_submission(const SubmissionReport& submission) {
    text_ +=
        fmt::format("\n{}  {}  {}\n", paint(Style::kBold, abbreviate(submission.path, kNameBytes)),
                    paint(verdict_cell(submission.verdict).style, describe(submission.verdict)),
                    fraction(submission.score, submission.max_score));
    if (submission.verdict == Verdict::kCE || verbose_) write_log(submission.compile_log);
    write_log(submission.message);
    if (submission.verdict != Verdict::kCE && submission.message.empty()) {
      write_groups(submission);
      if (const TestReport* test = deciding_test(submission)) write_failure(*test);
    }
    for (const std::string& note : submission.notes)
      text_ += fmt::format("  {} {}\n", paint(Style::kWarning, "note:"), printable(note));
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
    if (rows.size() > 1) text_ += format_table(rows, "llrrrrl", "  ");
    if (left_out > 0) {
      text_ += verbose_hint("  " + count_of(left_out, "group") + " not shown");
    }
  }

  void add_rows(const GroupReport& group, std::vector<Row>& rows) const {
    const auto peak = peak_cells(group.tests);
    const auto passed = std::ranges::count(group.tests, Verdict::kAC, &TestReport::verdict);
    const bool is_scored = !report_.pass_fail && group.max_score > 0;
    rows.push_back({{abbreviate(group.name)},
                    verdict_cell(group.verdict),
                    {fmt::format("{}/{}", passed, group.tests.size())},
                    {is_scored ? fraction(group.score, group.max_score) : ""},
                    peak.first,
                    peak.second,
                    {abbreviate(group.message), Style::kDim}});
    if (!verbose_) return;
    for (const TestReport& test : group.tests) {
      const auto own = peak_cells({&test, 1});
      rows.push_back({{"  " + abbreviate(test.name)},
                      verdict_cell(test.verdict),
                      {},
                      {},
                      own.first,
                      own.second,
                      {abbreviate(lines_without_tabs(test.message)[0], kLineBytes)}});
    }
  }

  void write_failure(const TestReport& test) {
    const Evidence* evidence = test.evidence.get();
    const std::string name = paint(Style::kBold, abbreviate(test.name, kNameBytes));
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
    text_ += paint(Style::kDim, (dropped > 0 ? "  the end of " : "  ") + title) + '\n';
    for (std::size_t i = dropped; i < lines.size(); ++i) write_line("", lines[i], kLogLineBytes);
  }

  void write_excerpt(const std::string& title, const Excerpt& excerpt) {
    const std::vector<std::string> lines = lines_without_tabs(excerpt.text);
    const bool is_cut = excerpt.is_cut || lines.size() > kExcerptLines;
    text_ += paint(Style::kDim, "  " + excerpt_title(title, excerpt, is_cut)) + '\n';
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
      text_ += verbose_hint("  " + count_of(lines.size() - shown, "line") + " not shown");
    }
  }

  void write_line(const std::string& number, const std::string& line, std::size_t most) {
    text_ +=
        paint(Style::kDim, fmt::format("  {:>4} |", number)) + ' ' + abbreviate(line, most) + '\n';
  }

  void write_summary() {
    std::vector<Row> rows{heading({"submission", "verdict", "score", "time", "memory"})};
    for (const SubmissionReport& submission : report_.submissions) {
      std::vector<TestReport> tests;
      for (const GroupReport& group : submission.groups)
        std::ranges::copy(group.tests, std::back_inserter(tests));
      const auto peak = peak_cells(tests);
      rows.push_back({{abbreviate(submission.path, kNameBytes)},
                      verdict_cell(submission.verdict),
                      {fraction(submission.score, submission.max_score)},
                      peak.first,
                      peak.second});
    }
    const auto accepted =
        std::ranges::count(report_.submissions, Verdict::kAC, &SubmissionReport::verdict);
    text_ += fmt::format("\n{}\n{} of {} accepted\n", format_table(rows, "llrrr", ""), accepted,
                         report_.submissions.size());
  }

  const Report& report_;
  bool verbose_;
  std::string text_;
};

}  // namespace

std::string format_report(const Report& report, bool verbose) {
  return TerminalReport(report, verbose).write();
}

}  // namespace judge::report
