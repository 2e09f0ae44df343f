#pragma once

#include <chrono>
#include <optional>

#include "base/yaml.hpp"
#include "classroom/dates.hpp"

namespace judge::classroom {

enum class Scoring { kIcpc, kIoi };

/// When an assignment is open as a contest or an exam, and how it is ranked.
struct ContestRules {
  std::optional<ClockTime> start;
  std::optional<ClockTime> end;
  std::optional<std::chrono::seconds> duration;  // in place of the end
  std::chrono::seconds freeze{};                 // before the end
  std::optional<Scoring> scoring;
  std::chrono::minutes penalty{20};  // for each rejected attempt under ICPC scoring
};

/// Reads those keys of an assignment.
[[nodiscard]] ContestRules read_contest_rules(const Yaml& root);

}  // namespace judge::classroom
