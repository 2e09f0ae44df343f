#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/terminal.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostChangesShown = 20;

std::string describe_lock(const Generation& result) {
  const std::vector<LockDifference>& changes = result.changes;
  if (changes.empty()) return "is up to date\n";
  if (!result.had_lock)
    return result.only_compared ? "does not exist; run \"judge generate\" to create it\n"
                                : "is created\n";
  std::string text = fmt::format("{} in {}:\n", result.only_compared ? "differs" : "is updated",
                                 count_of(changes.size(), "test"));
  for (std::size_t i = 0; i < std::min(changes.size(), kMostChangesShown); ++i)
    text += fmt::format("  {}: {}\n", changes[i].test, changes[i].change);
  if (changes.size() > kMostChangesShown)
    text += fmt::format("  and {} more\n", changes.size() - kMostChangesShown);
  return text;
}

}  // namespace

std::string format_generation(const Generation& result) {
  std::string text =
      fmt::format("{}: built {}{}\n", result.problem, count_of(result.lock.size(), "test"),
                  result.out ? " into " + *result.out : "");
  if (!result.lock_file.empty()) text += result.lock_file.string() + ' ' + describe_lock(result);
  return printable(text);
}

}  // namespace judge::report
