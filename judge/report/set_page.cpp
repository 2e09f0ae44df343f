#include "report/set_page.hpp"

#include <algorithm>
#include <chrono>
#include <map>

#include <fmt/format.h>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "report/documents.hpp"
#include "report/html.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostFindingsOfAKind = 20;

std::string cell_html(const Cell& cell) {
  if (cell.text.empty()) return "";
  if (cell.style == Style::kBad) return html::badge("WA", cell.text);
  if (cell.style == Style::kWarning) return html::badge("warn", cell.text);
  return cell.style == Style::kGood ? html::badge("AC", cell.text) : escape_html(cell.text);
}

std::string summary_table(const SetSummary& summary) {
  const auto side = [&](std::size_t column) {
    return summary.alignment[column] == 'r' ? R"( class="r")" : "";
  };
  std::string table = R"(<section class="card scroll"><table class="list"><thead><tr>)";
  for (std::size_t i = 0; i < summary.titles.size(); ++i)
    table +=
        fmt::format("<t{}{}>{}", summary.titles[i].empty() ? 'd' : 'h', side(i), summary.titles[i]);
  table += "<tbody>";
  for (const Row& row : summary.rows) {
    table += fmt::format(R"(<tr><th>{0}<td><a class="link" href="#{0}">{1}</a>)", cell_html(row[0]),
                         cell_html(row[1]));
    for (std::size_t i = 2; i < row.size(); ++i)
      table += fmt::format("<td{}>{}", side(i), cell_html(row[i]));
  }
  return table + "</table></section>";
}

std::string findings_html(const Verification& verification) {
  std::string list;
  std::map<std::string, std::size_t> counts;
  for (const Finding::Level level : {Finding::Level::kError, Finding::Level::kWarning}) {
    for (const CheckReport& check : verification.checks) {
      for (const Finding& finding : check.findings) {
        if (finding.level != level || ++counts[finding.code] > kMostFindingsOfAKind) continue;
        list +=
            fmt::format(R"(<div class="finding">{} <b>{}</b><p class="message">{}</p></div>)",
                        html::badge(level == Finding::Level::kError ? "WA" : "warn", finding.code),
                        escape_html(abbreviate(finding.subject, 200)),
                        escape_html(printable(trim(finding.message))));
      }
    }
  }
  for (const auto& [code, count] : counts) {
    if (count > kMostFindingsOfAKind)
      list += html::hint(fmt::format("and {} more {}", count - kMostFindingsOfAKind, code));
  }
  return html::card("Findings",
                    list.empty() ? "" : R"(<div class="limited" tabindex="0">)" + list + "</div>");
}

std::string checks_html(const Verification& verification) {
  std::string rows;
  for (const CheckReport& check : verification.checks) {
    rows += fmt::format(R"(<tr><td>{}<th>{}<td class="quiet">{})", cell_html(status_cell(check)),
                        escape_html(check.title), escape_html(printable(check.summary)));
  }
  return fmt::format(
      R"(<details><summary>All checks</summary><table class="list">{}</table></details>)", rows);
}

/// A bar for each solution's slowest test, with a line at the limit and one at the suggested limit.
std::string times_html(const Verification& verification) {
  const Report& report = verification.report;
  if (report.submissions.empty()) return "";
  const std::optional<Duration>& suggested = verification.margins.suggested_limit;
  Duration scale = std::max(report.limits.time, suggested.value_or(Duration())) * 5 / 4;
  for (const Declaration& declaration : verification.declarations) {
    if (declaration.slowest) scale = std::max(scale, declaration.slowest->cpu);
  }
  const auto percent = [&](Duration time) {
    return 100 * (time / std::chrono::duration<double>(scale));
  };
  std::string marks =
      fmt::format(R"(<i class="limit" style="left:{:.1f}%"></i>)", percent(report.limits.time));
  if (suggested)
    marks += fmt::format(R"(<i class="suggested" style="left:{:.1f}%"></i>)", percent(*suggested));
  std::string table = fmt::format(
      R"(<div class="scroll"><table class="list"><thead><tr><th>Solution<th>Verdict<th class="r">{}<th class="r">Time<th class="bars">Against the limit<th>On<tbody>)",
      report.pass_fail ? "" : "Score");
  for (std::size_t i = 0; i < report.submissions.size(); ++i) {
    const SubmissionReport& submission = report.submissions[i];
    const Declaration& declaration = verification.declarations[i];
    const Pace pace = declaration.slowest.value_or(Pace());
    table += fmt::format(
        R"(<tr><td><code>{}</code><td>{} {}<td class="r">{}<td class="r">{}<td class="bars"><div class="bar"><b class="{}" style="width:{:.1f}%"></b>{}</div><td class="quiet">{})",
        escape_html(abbreviate(submission.path, 100)),
        html::badge(code_of(submission.verdict), code_of(submission.verdict)),
        declaration.is_met ? "" : html::badge("WA", "not as declared"),
        report.pass_fail ? "" : fraction(submission.score, submission.max_score),
        declaration.slowest ? format_pace(pace) : "",
        pace.cpu > report.limits.time ? "over" : "within", percent(pace.cpu), marks,
        escape_html(abbreviate(pace.test)));
  }
  return html::card(
      "Solutions",
      table + "</table></div>" +
          html::hint(fmt::format(
              "The solid line is the limit of {}{}. Times leave out a language's allowance.",
              format_duration(report.limits.time),
              suggested ? ", and the dashed one the suggested " + format_duration(*suggested)
                        : "")));
}

}  // namespace

void write_set_page(const std::string& name, const SetSummary& summary,
                    const std::vector<std::string>& bodies, const ChunkSink& sink) {
  std::string page = html::page_start(name, false, "web/report/set.css");
  page += fmt::format("<header><div><h1>{}</h1>{}</div></header>{}", escape_html(printable(name)),
                      html::hint(summary.total), summary_table(summary));
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Row& row = summary.rows[i];
    page += fmt::format(R"(<h2 id="{0}">{0}. {1} {2}</h2>{3})", cell_html(row[0]),
                        cell_html(row[1]), cell_html(row[2]), bodies[i]);
  }
  sink(page.append(html::kPageEnd));
}

void write_html(const SetResult<Verification>& set, const ChunkSink& sink) {
  std::vector<std::string> bodies;
  for (const auto& entry : set.problems) {
    if (!entry.result) {
      bodies.push_back(html::notice(printable(entry.error)));
      continue;
    }
    const Verification& each = *entry.result;
    bodies.push_back(html::hint(fmt::format("{} · {} · {} · {}", printable(each.report.problem),
                                            count_of(each.tests, "test"),
                                            format_duration(each.report.limits.time),
                                            format_size(each.report.limits.memory))) +
                     findings_html(each) + times_html(each) + checks_html(each));
  }
  write_set_page(set.name, summary_of(set), bodies, sink);
}

}  // namespace judge::report
