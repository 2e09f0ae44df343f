#include <string>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/set_summary.hpp"
#include "report/terminal.hpp"

namespace judge::report {
namespace {

template <typename Entry>
std::string format_set_error(const Entry& entry) {
  return fmt::format("\n{}\n    {}\n",
                     paint(Style::kBad, entry.is_judge_error ? "judge error" : "error"),
                     replace_all(printable(trim(entry.error)), "\n", "\n    "));
}

/// The details come first, so that the table is what stays on the screen.
template <typename Result, typename Details>
std::string format_whole_set(const SetResult<Result>& set, const Details& details_of) {
  std::string text;
  for (const auto& entry : set.problems) {
    const std::string details = entry.result ? details_of(*entry.result) : format_set_error(entry);
    if (!details.empty())
      text +=
          paint(Style::kBold, fmt::format("== {}  {}", entry.label, abbreviate(entry.name, 200))) +
          details + '\n';
  }
  SetSummary summary = summary_of(set);
  summary.rows.insert(summary.rows.begin(), heading(summary.titles));
  return fmt::format("{}{}\n{}\n{}\n", text, paint(Style::kBold, abbreviate(set.name, 200)),
                     format_table(summary.rows, summary.alignment, "  "), summary.total);
}

}  // namespace

std::string format_set(const SetResult<Verification>& set, bool verbose) {
  return format_whole_set(set, [&](const Verification& each) {
    return verbose ? '\n' + format_verification(each, true) : format_findings(each, false);
  });
}

std::string format_set(const SetResult<MutationReport>& set, bool verbose) {
  return format_whole_set(set, [&](const MutationReport& each) {
    return verbose || each.fails() ? '\n' + format_mutation(each, verbose) : "";
  });
}

std::string format_set(const SetResult<Generation>& set) {
  std::string text;
  std::size_t tests = 0;
  std::size_t built = 0;
  for (const auto& entry : set.problems) {
    text += entry.label + "  ";
    text += entry.result ? replace_all(trim(format_generation(*entry.result)), "\n", "\n   ") + '\n'
                         : abbreviate(entry.name, 200) + ": " + format_set_error(entry).substr(1);
    tests += entry.result ? entry.result->lock.size() : 0;
    built += entry.result ? 1 : 0;
  }
  return fmt::format("{}\n{}: built {} for {} of {}\n", text, abbreviate(set.name, 200),
                     count_of(tests, "test"), built, count_of(set.problems.size(), "problem"));
}

}  // namespace judge::report
