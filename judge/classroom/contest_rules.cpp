#include "classroom/contest_rules.hpp"

#include <cmath>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "language/pattern.hpp"

namespace judge::classroom {
namespace {

constexpr std::size_t kLongestTimeSpan = 100;
constexpr long kMostPenaltyMinutes = 24 * 60;

std::optional<double> seconds_in_unit(std::string_view unit) {
  if (is_one_of(unit, "s sec secs second seconds")) return 1;
  if (is_one_of(unit, "m min mins minute minutes")) return 60;
  if (is_one_of(unit, "h hr hrs hour hours")) return 3600;
  if (is_one_of(unit, "d day days")) return 24 * 3600;
  if (is_one_of(unit, "w week weeks")) return 7 * 24 * 3600;
  return std::nullopt;
}

/// `text` is in lower case and has no spaces.
std::optional<double> seconds_in_span(const std::string& text) {
  static const language::Pattern kClock(R"(^(\d+):([0-5]\d)(?::([0-5]\d))?$)", "a duration");
  static const language::Pattern kPart(R"((\d+(?:\.\d+)?)([a-z]+))", "a duration");
  const auto value_of = [](std::string_view digits) { return parse_decimal(digits).value_or(0); };
  if (text == "0") return 0;
  if (text.empty() || text.size() > kLongestTimeSpan) return std::nullopt;
  if (const auto clock = kClock.match_whole(text); !clock.empty())
    return value_of(clock[0][1]) * 3600 + value_of(clock[0][2]) * 60 + value_of(clock[0][3]);
  double total = 0;
  std::size_t used = 0;
  for (const std::vector<std::string_view>& part : kPart.match_whole(text)) {
    const std::optional<double> unit = seconds_in_unit(part[2]);
    if (!unit) return std::nullopt;
    total += value_of(part[1]) * *unit;
    used += part[0].size();
  }
  return used == text.size() ? std::optional(total) : std::nullopt;
}

/// A day without a time counts whole.
void read_contest_times(const Yaml& root, ContestRules& rules) {
  std::optional<std::chrono::seconds> length;
  if (const auto start = root.find("start")) {
    ClockTime& time = rules.start.emplace(start->parse(require_clock_time));
    if (!time.has_time_of_day) time.reading = std::chrono::floor<std::chrono::days>(time.reading);
  }
  if (const auto end = root.find("end")) {
    ClockTime& time = rules.end.emplace(end->parse(require_clock_time));
    if (!time.has_time_of_day) time.reading += std::chrono::minutes(1);
    // Else it takes the time zone, which is not in force yet.
    if (rules.start && rules.start->is_utc == time.is_utc) {
      length = time.reading + time.seconds - (rules.start->reading + rules.start->seconds);
      if (length->count() <= 0) end->fail("the end must come after the start");
    }
  }
  if (const auto duration = root.find("duration")) {
    if (rules.end) duration->fail(R"(give either "end" or "duration", not both)");
    length = rules.duration = duration->parse(parse_time_span);
    if (length == std::chrono::seconds(0)) duration->fail("the duration must be more than 0");
  }
  if (const auto freeze = root.find("freeze")) {
    rules.freeze = freeze->parse(parse_time_span);
    if (length && rules.freeze > *length)
      freeze->fail("the freeze is longer than the contest; give the time before the end, as in 1h");
  }
}

/// As in the ICPC's own files, a bare number is minutes.
std::chrono::minutes read_penalty(const Yaml& node) {
  if (parse_number(node.text())) return std::chrono::minutes(node.integer(0, kMostPenaltyMinutes));
  const std::chrono::seconds span = node.parse(parse_time_span);
  if (span.count() % 60 != 0 || span.count() / 60 > kMostPenaltyMinutes)
    node.fail("the penalty must be whole minutes, and at most a day");
  return std::chrono::floor<std::chrono::minutes>(span);
}

}  // namespace

std::optional<std::chrono::sys_seconds> ContestRules::starts_at() const {
  if (!start) return std::nullopt;
  return start->exact_instant();
}

std::optional<std::chrono::sys_seconds> ContestRules::ends_at() const {
  if (end) return end->exact_instant();
  const auto begins = starts_at();
  if (!begins || !duration) return std::nullopt;
  return *begins + *duration;
}

std::vector<std::string> with_contest_keys(std::vector<std::string> others) {
  others.insert(others.end(), {"start", "end", "duration", "freeze", "scoring", "penalty",
                               "scoreboard", "results", "extra_time"});
  return others;
}

ContestRules read_contest_rules(const Yaml& root) {
  ContestRules rules;
  read_contest_times(root, rules);
  if (const auto scoring = root.find("scoring")) {
    const std::size_t choice = scoring->choice("scoring", {"icpc", "ioi", "points"});
    rules.scoring = choice == 0 ? Scoring::kIcpc : Scoring::kIoi;
    rules.merges_groups = choice == 1;
  }
  if (const auto penalty = root.find("penalty")) {
    rules.penalty = read_penalty(*penalty);
    if (rules.scoring == Scoring::kIoi) penalty->fail("only \"scoring: icpc\" has a penalty");
  }
  const auto is_hidden = [&](const char* key, bool usual) {
    const auto node = root.find(key);
    return node ? node->choice(key, {"shown", "hidden"}) == 1 : usual;
  };
  rules.hides_results = is_hidden("results", false);
  rules.hides_scoreboard = is_hidden("scoreboard", rules.hides_results);
  if (const auto attempt = root.find("attempt")) rules.grades_latest = attempt->text() == "latest";
  if (const auto extra = root.find("extra_time")) {
    for (const auto& [name, span] : extra->entries())
      rules.extra_time[name.text()] = span.parse(parse_time_span);
  }
  return rules;
}

std::chrono::seconds parse_time_span(const std::string& text) {
  const std::optional<double> span = seconds_in_span(replace_all(lower_case(trim(text)), " ", ""));
  if (!span) {
    throw InputError(
        fmt::format("cannot tell how long {} is; write it with a unit, like 90m, 1h 30m or 2 days",
                    quote(text)));
  }
  if (std::chrono::duration<double>(*span) > kLongestContest)
    throw InputError(fmt::format("{} is over {} days", quote(text), kLongestContest.count()));
  return std::chrono::seconds(std::llround(*span));
}

}  // namespace judge::classroom
