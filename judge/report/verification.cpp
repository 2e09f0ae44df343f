#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace judge::report {
namespace {

using Level = Finding::Level;

constexpr std::size_t kMostOfAKind = 5;
constexpr std::size_t kMostColumns = 12;

Row matrix_row(const SubmissionReport& submission, bool is_crowded, bool is_pass_fail) {
  Row row{{abbreviate(submission.path, 70)}};
  if (is_crowded) row.emplace_back();
  Duration slowest{};
  for (const GroupReport& group : submission.groups) {
    for (const TestReport& test : group.tests) slowest = std::max(slowest, test.cpu);
    if (is_crowded)
      row.back().text += group.verdict == Verdict::kAC ? '.' : code_of(group.verdict)[0];
    if (!is_crowded) row.push_back(verdict_cell(group.verdict));
  }
  row.insert(row.end(), {verdict_cell(submission.verdict),
                         {is_pass_fail ? "" : fraction(submission.score, submission.max_score)},
                         {format_duration(slowest)}});
  return row;
}

std::string format_matrix(const Verification& verification) {
  const Report& report = verification.report;
  if (report.submissions.empty()) return "";
  const std::vector<GroupReport>& groups = report.submissions[0].groups;
  // Many groups get a column of one letter each.
  const bool is_crowded = groups.size() > kMostColumns;
  std::vector<std::string> titles{"submission"};
  for (const GroupReport& group : groups) {
    if (!is_crowded)
      titles.push_back(
          abbreviate(group.name.starts_with("secret/") ? group.name.substr(7) : group.name, 16));
  }
  if (is_crowded) titles.push_back(count_of(groups.size(), "group") + " (. is AC)");
  std::string alignment(titles.size(), 'l');
  titles.insert(titles.end(), {"verdict", report.pass_fail ? "" : "score", "time"});
  std::vector<Row> rows{heading(titles)};
  for (std::size_t i = 0; i < report.submissions.size(); ++i) {
    Row row = matrix_row(report.submissions[i], is_crowded, report.pass_fail);
    row.push_back({verification.declarations[i].is_met ? "" : "not as declared", Style::kBad});
    rows.push_back(std::move(row));
  }
  return '\n' + format_table(rows, alignment + "lrrl", "  ");
}

std::string format_margins(const Verification& verification) {
  std::vector<Row> rows;
  const auto add = [&](const char* title, const std::optional<Pace>& pace) {
    if (!pace) return;
    const std::string over = pace->was_stopped ? "over " : "";
    const double share = pace->cpu / std::chrono::duration<double>(verification.report.limits.time);
    rows.push_back({{title, Style::kDim},
                    {over + format_duration(pace->cpu)},
                    {fmt::format("{}{:.0f}% of the limit", over, 100 * share)},
                    {abbreviate(pace->submission, 70) + " on " + abbreviate(pace->test)}});
  };
  add("slowest right", verification.margins.slowest_right);
  add("fastest too slow", verification.margins.fastest_too_slow);
  return rows.empty() ? "" : '\n' + format_table(rows, "lrrl", "  ");
}

std::string findings_of_level(const Verification& verification, Level level, bool verbose) {
  const std::string word =
      level == Level::kError ? paint(Style::kBad, "error") : paint(Style::kWarning, "warning");
  std::string text;
  for (const CheckReport& check : verification.checks) {
    std::map<std::string, std::size_t> counts;
    for (const Finding& finding : check.findings) {
      if (finding.level != level || (++counts[finding.code] > kMostOfAKind && !verbose)) continue;
      text += fmt::format("{} {} {}\n    {}\n", word, paint(Style::kDim, '[' + finding.code + ']'),
                          paint(Style::kBold, abbreviate(finding.subject, 200)),
                          replace_all(printable(trim(finding.message)), "\n", "\n    "));
    }
    for (const auto& [code, count] : counts) {
      if (count > kMostOfAKind && !verbose)
        text += verbose_hint(fmt::format("and {} more [{}]", count - kMostOfAKind, code));
    }
  }
  return text.empty() ? "" : '\n' + text;
}

}  // namespace

std::string format_findings(const Verification& verification, bool verbose) {
  return findings_of_level(verification, Level::kWarning, verbose) +
         findings_of_level(verification, Level::kError, verbose);
}

std::string format_verification(const Verification& verification, bool verbose) {
  std::vector<Row> rows;
  rows.reserve(verification.checks.size());
  for (const CheckReport& check : verification.checks)
    rows.push_back({status_cell(check), {check.title}, {printable(check.summary), Style::kDim}});
  return fmt::format("{}\n{}{}{}{}\n{}, {}\n", format_title(verification.report),
                     format_table(rows, "lll", "  "), format_matrix(verification),
                     format_margins(verification), format_findings(verification, verbose),
                     count_of(verification.count(Level::kError), "error"),
                     count_of(verification.count(Level::kWarning), "warning"));
}

}  // namespace judge::report
