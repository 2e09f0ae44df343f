#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/verdict.hpp"

// How a contest is ranked. These are pure functions, and know nothing of a freeze: an attempt that
// is frozen comes to them without its verdict.

namespace judge::server {

enum class ScoringMode {
  kIcpc,    // problems solved, then penalty minutes, then the time of the last solution
  kIoi,     // the sum of each group's best score
  kPoints,  // the sum of each problem's best submission
};

struct ScoringRules {
  ScoringMode mode = ScoringMode::kIcpc;
  std::int64_t penalty_minutes = 20;
};

struct Attempt {
  std::size_t team = 0;
  std::size_t problem = 0;
  std::int64_t time_ms = 0;        // since the start
  std::optional<Verdict> verdict;  // nothing while it is pending
  double score = 0;
  double max_score = 0;
  std::vector<double> groups;  // empty unless their scores add up to the whole
  std::string grouping;        // equal for attempts whose groups mean the same
};

/// One team's best score on each group of one problem.
class BestGroups {
 public:
  /// Returns the sum of the best so far, or the attempt's own score if it has no groups.
  double add(const Attempt& attempt);

 private:
  std::map<std::string, std::vector<double>> by_grouping_;
};

/// One team on one problem.
struct Cell {
  std::size_t submissions = 0;
  // Under ICPC scoring these three stop at the attempt that solves it.
  std::size_t judged = 0;
  std::size_t tries = 0;    // the judged ones that compiled
  std::size_t pending = 0;  // with those that the judge failed on
  bool is_solved = false;
  bool is_first = false;  // nobody solved it earlier, or may yet turn out to have
  double score = 0;
  std::optional<std::int64_t> time_ms;  // of solving it or, with points, of the last gain

  bool operator==(const Cell&) const = default;
};

struct Standing {
  std::size_t team = 0;
  std::size_t rank = 0;  // from 1, and shared in a tie
  std::size_t solved = 0;
  std::int64_t penalty = 0;  // in minutes
  double score = 0;
  std::optional<std::int64_t> last_minute;  // of its cells' times
  std::vector<Cell> cells;                  // by problem

  bool operator==(const Standing&) const = default;
};

/// So that sums in another order still tie.
[[nodiscard]] double rounded_score(double score);

[[nodiscard]] constexpr std::int64_t minute_of(std::int64_t time_ms) {
  return time_ms / 60'000;
}

/// A row for every team, the best first, and a tie in the teams' own order. Attempts at the same
/// instant count in the order given.
[[nodiscard]] std::vector<Standing> rank_teams(const ScoringRules& rules, std::size_t teams,
                                               std::size_t problems, std::vector<Attempt> attempts);

}  // namespace judge::server
