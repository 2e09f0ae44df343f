#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostSurvivorsShown = 20;
constexpr std::size_t kMostProofLines = 12;
constexpr std::size_t kLongestChange = 160;

/// The first lines of `text` under a title.
std::string format_proof_part(std::string_view title, std::string_view text) {
  const std::vector<std::string> lines = lines_of_text(text);
  std::string result;
  const auto add = [&](const std::string& line) {
    result += fmt::format(
        "    {}{}\n", paint(Style::kDim, fmt::format("{:8}", result.empty() ? title : "")), line);
  };
  for (std::size_t i = 0; i < std::min(lines.size(), kMostProofLines); ++i)
    add(abbreviate(lines[i], 200));
  if (lines.size() > kMostProofLines)
    add(paint(Style::kDim, fmt::format("and {}; --json has all",
                                       count_of(lines.size() - kMostProofLines, "more line"))));
  return result;
}

std::string format_mutant_place(const MutationReport& report, const MutantReport& mutant) {
  return fmt::format("{}:{}:{}", abbreviate(report.reference), mutant.line, mutant.column);
}

/// Holes that one input shows are listed together, above it.
std::string format_holes(const MutationReport& report) {
  std::vector<std::vector<const MutantReport*>> groups;
  for (const MutantReport& mutant : report.mutants) {
    if (!mutant.proof) continue;
    const auto group = std::ranges::find_if(
        groups, [&](const auto& others) { return others[0]->proof->input == mutant.proof->input; });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(&mutant);
  }
  std::string text;
  for (const auto& group : groups) {
    text += '\n';
    for (const MutantReport* hole : group) {
      text += fmt::format(
          "{} {}  {}\n    {}\n", paint(Style::kBad, "hole"), format_mutant_place(report, *hole),
          paint(Style::kBold, abbreviate(hole->change, kLongestChange)),
          paint(Style::kDim, fmt::format("{}: {}", code_of(hole->proof->verdict),
                                         abbreviate(split(hole->proof->message, '\n')[0], 120))));
    }
    text += format_proof_part("input", group[0]->proof->input);
    text += format_proof_part("answer", group[0]->proof->answer);
  }
  return text;
}

std::string format_other_mutants(const MutationReport& report, bool verbose) {
  std::vector<Row> rows;
  for (const MutantReport& mutant : report.mutants) {
    const bool survived = mutant.status == MutantStatus::kSurvived;
    if (mutant.proof || (!verbose && (!survived || rows.size() == kMostSurvivorsShown))) continue;
    const bool is_killed = mutant.status == MutantStatus::kKilled;
    const std::string killer =
        fmt::format("  ({} on {})", code_of(mutant.verdict), abbreviate(mutant.test));
    rows.push_back({survived    ? Cell{"survived", Style::kWarning}
                    : is_killed ? Cell{"killed", Style::kGood}
                                : Cell{"invalid", Style::kDim},
                    {format_mutant_place(report, mutant)},
                    {abbreviate(mutant.change, kLongestChange) + (is_killed ? killer : "")}});
  }
  if (rows.empty()) return "";
  const std::size_t survivors = report.count(MutantStatus::kSurvived);
  const std::string rest = survivors > rows.size()
                               ? verbose_hint(fmt::format("and {} more", survivors - rows.size()))
                               : "";
  return '\n' + format_table(rows, "lll", "") + rest;
}

std::string format_mutant_counts(const MutationReport& report) {
  std::vector<Row> rows;
  const auto add = [&](std::size_t count, Cell title, std::string meaning) {
    rows.push_back({{std::to_string(count)}, std::move(title), {std::move(meaning), Style::kDim}});
  };
  std::size_t least_cases = SIZE_MAX;
  for (const MutantReport& mutant : report.mutants) {
    if (mutant.status == MutantStatus::kSurvived) least_cases = std::min(least_cases, mutant.cases);
  }
  const std::size_t holes = report.count(MutantStatus::kHole);
  add(report.count(MutantStatus::kKilled), {"killed"}, "by " + count_of(report.tests, "test"));
  add(holes, {holes == 1 ? "hole" : "holes", holes > 0 ? Style::kBad : Style::kPlain},
      "wrong, yet accepted");
  add(report.count(MutantStatus::kSurvived), {"survived"},
      least_cases == SIZE_MAX ? ""
      : least_cases == 0      ? "accepted; not all were searched, so they may be wrong"
                         : fmt::format("accepted, and right on at least {} each; may be harmless",
                                       count_of(least_cases, "more input")));
  add(report.count(MutantStatus::kInvalid), {"invalid"}, "do not compile");
  if (report.untried > 0)
    add(report.untried, {"not tried", Style::kWarning},
        "or not to the end; another run goes on with them");
  const std::string resumed =
      report.resumed == 0 ? ""
                          : paint(Style::kDim, fmt::format("  {} of these come from an earlier run",
                                                           report.resumed)) +
                                '\n';
  return '\n' + format_table(rows, "rll", "  ") + resumed;
}

std::string why_there_is_no_score(const MutationReport& report) {
  if (report.untried > 0)
    return fmt::format("only {} of {} tried so far", report.mutants.size(),
                       count_of(report.mutants.size() + report.untried, "mutant"));
  if (report.unsearched() > 0)
    return count_of(report.unsearched(), "survivor") + " not searched for holes";
  return "no mutant is known to be wrong";
}

std::string format_mutation_score(const MutationReport& report) {
  const std::size_t killed = report.count(MutantStatus::kKilled);
  const std::size_t holes = report.count(MutantStatus::kHole);
  std::string text = fmt::format("\nno score: {}\n", why_there_is_no_score(report));
  if (const std::optional<double> score = report.score()) {
    // Rounded down, so that only a set with no holes gets 100%.
    const std::string percent = format_decimal(std::floor(*score * 1000) / 10, 1);
    text = fmt::format(
        "\n{}: the tests kill {} of the {} known to be wrong\n",
        paint(holes > 0 ? Style::kBad : Style::kGood, fmt::format("score {}%", percent)), killed,
        count_of(killed + holes, "mutant"));
  }
  if (!report.saved.empty()) {
    text += fmt::format("saved {} to close the holes: {}\n", count_of(report.saved.size(), "test"),
                        printable(join(report.saved, ", ")));
  } else if (holes > 0) {
    text += "--save adds tests that close the holes\n";
  }
  return text;
}

}  // namespace

std::string format_mutation(const MutationReport& report, bool verbose) {
  std::string text =
      format_title(report.about) + format_other_mutants(report, verbose) + format_holes(report);
  if (const auto& failure = report.reference_failure) {
    text +=
        fmt::format("\n{} on a valid input, which ended the search\n    {}: {}\n{}",
                    paint(Style::kBad, "the reference itself fails"), code_of(failure->verdict),
                    abbreviate(failure->message, 200), format_proof_part("input", failure->input));
  }
  return text + format_mutant_counts(report) + format_mutation_score(report);
}

}  // namespace judge::report
