#include "report/table.hpp"

#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/environment.hpp"
#include "base/text.hpp"

namespace judge::report {
namespace {

/// wcwidth() would need a UTF-8 locale, which the user may not have.
std::size_t columns_of(char32_t code) {
  return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)));
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (const auto character = first_character(text)) {
    width += columns_of(character->code);
    text.remove_prefix(character->length);
  }
  return width;
}

}  // namespace

std::string paint(Style style, std::string_view text) {
  static const bool use_colour =
      is_smart_terminal(STDOUT_FILENO) && environment_variable("NO_COLOR").empty();
  // In the order of the enumeration.
  constexpr std::array kCodes{"", "1", "2", "1;32", "1;31", "1;33"};
  if (!use_colour || style == Style::kPlain) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(style)), text);
}

bool is_smart_terminal(int descriptor) {
  return isatty(descriptor) == 1 && environment_variable("TERM") != "dumb";
}

std::string_view fit(std::string_view text, std::size_t columns) {
  std::size_t length = 0;
  while (const auto character = first_character(text.substr(length))) {
    if (columns_of(character->code) > columns) break;
    columns -= columns_of(character->code);
    length += character->length;
  }
  return text.substr(0, length);
}

std::string format_table(const std::vector<Row>& rows, std::string_view alignment,
                         std::string_view indent) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], width_of(row[i].text));
  }
  std::string text;
  for (const Row& row : rows) {
    text += indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width_of(row[i].text), ' ');
      const std::string cell = row[i].text.empty() ? "" : paint(row[i].style, row[i].text);
      text += alignment[i] == 'r' ? padding + cell : cell + padding;
      text += "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

Cell status_cell(const CheckReport& check) {
  if (std::ranges::count(check.findings, Finding::Level::kError, &Finding::level) > 0)
    return {"FAIL", Style::kBad};
  if (!check.findings.empty()) return {"warn", Style::kWarning};
  return check.was_run ? Cell{"ok", Style::kGood} : Cell{"-", Style::kDim};
}

Cell verdict_cell(Verdict verdict) {
  const Style style = verdict == Verdict::kAC     ? Style::kGood
                      : verdict == Verdict::kSkip ? Style::kDim
                      : verdict == Verdict::kJE   ? Style::kWarning
                                                  : Style::kBad;
  return {std::string(code_of(verdict)), style};
}

std::string describe(Verdict verdict) {
  return fmt::format("{} ({})", code_of(verdict), meaning_of(verdict));
}

Row heading(const std::vector<std::string>& titles) {
  Row row;
  for (const std::string& title : titles) row.push_back({title, Style::kDim});
  return row;
}

std::string fraction(double score, double most) {
  return format_decimal(score, 2) + (std::isfinite(most) ? '/' + format_decimal(most, 2) : "");
}

std::vector<std::string> lines_of_text(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  return split(text, '\n');
}

std::string excerpt_title(std::string_view title, const Excerpt& excerpt, bool is_cut) {
  if (excerpt.whole_size == 0) return fmt::format("{} (empty)", title);
  return is_cut || excerpt.text.size() != excerpt.whole_size
             ? fmt::format("{} (part of {})", title, format_size(excerpt.whole_size))
             : std::string(title);
}

std::string verbose_hint(const std::string& left_out) {
  return paint(Style::kDim, left_out + "; --verbose shows all") + '\n';
}

std::pair<std::size_t, std::size_t> count_runs(const Gradebook& book) {
  std::pair<std::size_t, std::size_t> counts;
  for (const ProblemResults& problem : book.problems) {
    counts.first += problem.report.runs;
    counts.second += problem.report.reused;
  }
  return counts;
}

std::string advice_on_labels(const Gradebook& book) {
  std::vector<std::string> counts;
  for (const ProblemResults& problem : book.problems) {
    const auto count = std::ranges::count_if(problem.report.submissions, fails_only_by_labels);
    if (count > 0)
      counts.push_back(count_of(count, "student") +
                       (book.is_assignment ? " in " + abbreviate(problem.name) : ""));
  }
  if (counts.empty() || book.layout.empty()) return "";
  return fmt::format(
      "Only prompts or labels are wrong for {}; \"checker: contains\" in the problem allows those",
      join(counts, ", "));
}

std::string format_title(const Report& report) {
  const std::string limits = fmt::format("({}{}, {}{}{})", format_duration(report.limits.time),
                                         report.has_inferred_limit ? " as inferred" : "",
                                         format_size(report.limits.memory),
                                         report.is_minimised ? ", a lower score is better" : "",
                                         report.sandbox.isolation == "none" ? ", no sandbox" : "");
  return fmt::format("{}  {}\n", paint(Style::kBold, abbreviate(report.problem, 200)),
                     paint(Style::kDim, limits));
}

}  // namespace judge::report
