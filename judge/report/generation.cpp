#include "report/generation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostChangesShown = 20;

std::string list_lock_changes(const std::vector<LockDifference>& changes) {
  std::string text;
  for (std::size_t i = 0; i < std::min(changes.size(), kMostChangesShown); ++i) {
    text += fmt::format("  {}: {}\n", changes[i].test, changes[i].change);
  }
  if (changes.size() > kMostChangesShown)
    text += fmt::format("  and {} more\n", changes.size() - kMostChangesShown);
  return text;
}

std::string describe_lock(bool is_check, bool existed, const std::vector<LockDifference>& changes) {
  if (changes.empty()) return "is up to date\n";
  if (!existed)
    return is_check ? "does not exist; run \"judge generate\" to create it\n" : "is created\n";
  return fmt::format("{} in {}:\n{}", is_check ? "differs" : "is updated",
                     count_of(changes.size(), "test"), list_lock_changes(changes));
}

}  // namespace

std::string format_generation(const Generation& result) {
  std::string text =
      fmt::format("{}: built {}{}\n", result.problem, count_of(result.lock.size(), "test"),
                  result.out ? " into " + *result.out : "");
  if (!result.lock_file.empty())
    text += result.lock_file.string() + ' ' +
            describe_lock(result.only_compared, result.had_lock, result.changes);
  return printable(text);
}

}  // namespace judge::report
