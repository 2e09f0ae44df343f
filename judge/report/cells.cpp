#include "report/cells.hpp"

#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"

namespace judge::report {

Cell verdict_cell(Verdict verdict) {
  const Style style = verdict == Verdict::kAC     ? Style::kGood
                      : verdict == Verdict::kSkip ? Style::kDim
                      : verdict == Verdict::kJE   ? Style::kWarning
                                                  : Style::kBad;
  return {std::string(code_of(verdict)), style};
}

std::string_view mark_of(Verdict verdict) {
  if (verdict == Verdict::kAC) return "✓";
  return verdict == Verdict::kSkip ? "·" : code_of(verdict).substr(0, 1);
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

std::string verbose_hint(const std::string& left_out, const Painter& paint) {
  return paint(Style::kDim, left_out + "; --verbose shows all") + '\n';
}

std::pair<std::size_t, std::size_t> count_runs(const Gradebook& book) {
  std::pair<std::size_t, std::size_t> counts;
  for (const Sheet& sheet : book.sheets) {
    counts.first += sheet.report.runs;
    counts.second += sheet.report.reused;
  }
  return counts;
}

std::string format_title(const Report& report, const Painter& paint) {
  const std::string limits = fmt::format("({}{}, {}{}{})", format_duration(report.limits.time),
                                         report.has_inferred_limit ? " as inferred" : "",
                                         format_size(report.limits.memory),
                                         report.is_minimised ? ", a lower score is better" : "",
                                         report.sandbox.isolation == "none" ? ", no sandbox" : "");
  return fmt::format("{}  {}\n", paint(Style::kBold, abbreviate(report.problem, 200)),
                     paint(Style::kDim, limits));
}

}  // namespace judge::report
