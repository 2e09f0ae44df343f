#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/yaml.hpp"
#include "classroom/dates.hpp"

namespace judge::classroom {

enum class Scoring { kIcpc, kIoi };

inline constexpr std::chrono::days kLongestContest{366};

/// When an assignment is open as a contest or an exam, and how it is ranked.
struct ContestRules {
  std::optional<ClockTime> start;
  std::optional<ClockTime> end;
  std::optional<std::chrono::seconds> duration;  // in place of the end
  std::chrono::seconds freeze{};                 // before the end
  std::optional<Scoring> scoring;
  bool merges_groups = true;         // under kIoi, each group's best may be another submission's
  std::chrono::minutes penalty{20};  // for each rejected attempt under ICPC scoring
  bool hides_scoreboard = false;
  bool hides_results = false;                              // of all but the samples, until the thaw
  bool grades_latest = false;                              // submission, and not the best
  std::map<std::string, std::chrono::seconds> extra_time;  // by the name of the student's token

  // These go by the process's time zone.
  [[nodiscard]] std::optional<std::chrono::sys_seconds> starts_at() const;
  [[nodiscard]] std::optional<std::chrono::sys_seconds> ends_at() const;
};

/// Those of an assignment's keys that only a contest has.
[[nodiscard]] std::vector<std::string> with_contest_keys(std::vector<std::string> others);

/// Reads those keys of an assignment.
[[nodiscard]] ContestRules read_contest_rules(const Yaml& root);

/// 90m, 1h 30m, 2 days or 1:30:00, up to kLongestContest. Throws InputError, which does not name
/// the place.
[[nodiscard]] std::chrono::seconds parse_time_span(const std::string& text);

}  // namespace judge::classroom
