#include "report/set_summary.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge::report {
namespace {

/// A row of `columns` cells, the first three of which are filled in.
template <typename Entry>
Row start_row(const Entry& entry, bool has_warnings, std::size_t columns) {
  const Cell status = !entry.result           ? Cell{"ERROR", Style::kBad}
                      : entry.result->fails() ? Cell{"FAIL", Style::kBad}
                      : has_warnings          ? Cell{"warn", Style::kWarning}
                                              : Cell{"ok", Style::kGood};
  Row row{{entry.label, Style::kBold}, {abbreviate(entry.name, 32)}, status};
  row.resize(entry.result ? row.size() : columns);
  return row;
}

template <typename Result>
std::string count_problems(const SetResult<Result>& set) {
  const auto unfinished =
      std::ranges::count_if(set.problems, [](const auto& entry) { return !entry.result; });
  return count_of(set.problems.size(), "problem") +
         (unfinished > 0 ? fmt::format(", {} of them not checked", unfinished) : "");
}

Cell count_cell(std::size_t count, Style style) {
  return {count > 0 ? std::to_string(count) : "", style};
}

Row timing_cells(const Verification& verification) {
  const Report& report = verification.report;
  const TimeMargins& margins = verification.margins;
  const auto pace_cell = [](const std::optional<Pace>& pace) {
    return pace ? Cell{format_pace(*pace)} : Cell{"-", Style::kDim};
  };
  const std::size_t all = verification.declarations.size();
  const std::size_t met = std::ranges::count(verification.declarations, true, &Declaration::is_met);
  return {{fmt::format("{}/{}", met, all), met < all ? Style::kBad : Style::kPlain},
          {format_duration(report.limits.time) + (report.has_inferred_limit ? " (inferred)" : "")},
          pace_cell(margins.slowest_right),
          pace_cell(margins.fastest_too_slow),
          margins.suggested_limit ? Cell{format_duration(*margins.suggested_limit)}
          : margins.slowest_right ? Cell{"none fits", Style::kWarning}
                                  : Cell{"-", Style::kDim}};
}

}  // namespace

std::string format_pace(const Pace& pace) {
  return (pace.was_stopped ? "over " : "") + format_duration(pace.cpu);
}

SetSummary summary_of(const SetResult<Verification>& set) {
  const bool has_times = std::ranges::any_of(set.problems, [](const auto& entry) {
    return entry.result && !entry.result->declarations.empty();
  });
  SetSummary summary{{"", "problem", "", "tests", "errors", "warnings"}, "lllrrr"};
  if (has_times) {
    summary.titles.insert(summary.titles.end(), {"as declared", "limit", "slowest right",
                                                 "fastest too slow", "suggested"});
    summary.alignment += "rrrrr";
  }
  std::size_t errors = 0;
  std::size_t warnings = 0;
  for (const auto& entry : set.problems) {
    const std::size_t own_warnings =
        entry.result ? entry.result->count(Finding::Level::kWarning) : 0;
    Row& row = summary.rows.emplace_back(start_row(entry, own_warnings > 0, summary.titles.size()));
    if (!entry.result) continue;
    const std::size_t own_errors = entry.result->count(Finding::Level::kError);
    row.insert(row.end(), {{std::to_string(entry.result->tests)},
                           count_cell(own_errors, Style::kBad),
                           count_cell(own_warnings, Style::kWarning)});
    if (has_times) std::ranges::move(timing_cells(*entry.result), std::back_inserter(row));
    errors += own_errors;
    warnings += own_warnings;
  }
  summary.total = fmt::format("{}: {}, {}", count_problems(set), count_of(errors, "error"),
                              count_of(warnings, "warning"));
  return summary;
}

SetSummary summary_of(const SetResult<MutationReport>& set) {
  SetSummary summary{
      {"", "problem", "", "tests", "killed", "holes", "survived", "untried", "caught", "saved"},
      "lllrrrrrrr"};
  std::size_t holes = 0;
  for (const auto& entry : set.problems) {
    Row& row = summary.rows.emplace_back(start_row(entry, false, summary.titles.size()));
    if (!entry.result) continue;
    const MutationReport& report = *entry.result;
    const std::optional<double> score = report.score();
    row.insert(row.end(), {{std::to_string(report.tests)},
                           {std::to_string(report.count(MutantStatus::kKilled))},
                           count_cell(report.count(MutantStatus::kHole), Style::kBad),
                           count_cell(report.count(MutantStatus::kSurvived), Style::kPlain),
                           count_cell(report.untried, Style::kWarning),
                           {score ? format_decimal(std::floor(*score * 1000) / 10, 1) + '%' : "-"},
                           count_cell(report.saved.size(), Style::kGood)});
    holes += report.count(MutantStatus::kHole);
  }
  summary.total = fmt::format("{}: {}", count_problems(set), count_of(holes, "hole"));
  return summary;
}

}  // namespace judge::report
