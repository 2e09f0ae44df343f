#include "server/contest/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>
#include <tuple>

namespace judge::server {
namespace {

bool is_pending(const Attempt& attempt) {
  return !attempt.verdict || attempt.verdict == Verdict::kJE;
}

/// Returns whether it has a verdict that counts.
bool count_attempt(const Attempt& attempt, Cell& cell) {
  if (is_pending(attempt)) {
    ++cell.pending;
    return false;
  }
  ++cell.judged;
  if (attempt.verdict != Verdict::kCE) ++cell.tries;
  return true;
}

Cell icpc_cell(std::span<const Attempt> attempts) {
  Cell cell{.submissions = attempts.size()};
  for (const Attempt& attempt : attempts) {
    if (!count_attempt(attempt, cell)) continue;
    cell.score = std::max(cell.score, rounded_score(attempt.score));
    if (attempt.verdict != Verdict::kAC) continue;
    cell.is_solved = true;
    cell.time_ms = attempt.time_ms;
    break;
  }
  return cell;
}

Cell points_cell(std::span<const Attempt> attempts, bool merges_groups) {
  Cell cell{.submissions = attempts.size()};
  BestGroups best_groups;
  for (const Attempt& attempt : attempts) {
    if (!count_attempt(attempt, cell)) continue;
    const double score = rounded_score(merges_groups ? best_groups.add(attempt) : attempt.score);
    if (score > cell.score) {
      cell.score = score;
      cell.time_ms = attempt.time_ms;
    }
    cell.is_solved |=
        attempt.verdict == Verdict::kAC || (score > 0 && score >= rounded_score(attempt.max_score));
  }
  return cell;
}

void add_up(const ScoringRules& rules, Standing& row) {
  for (const Cell& cell : row.cells) {
    row.score = rounded_score(row.score + cell.score);
    if (cell.is_solved) ++row.solved;
    if (!cell.time_ms) continue;
    row.last_minute = std::max(row.last_minute.value_or(0), minute_of(*cell.time_ms));
    if (rules.mode == ScoringMode::kIcpc)
      row.penalty += minute_of(*cell.time_ms) +
                     rules.penalty_minutes * static_cast<std::int64_t>(cell.tries - 1);
  }
}

/// `attempts` are in the order of their times.
void mark_first_solutions(const std::vector<Attempt>& attempts, std::vector<Standing>& rows) {
  std::map<std::size_t, std::int64_t> earliest;  // by problem: a solution, or what may become one
  for (const Attempt& attempt : attempts) {
    if (!is_pending(attempt) && attempt.verdict != Verdict::kAC) continue;
    const std::int64_t first = earliest.try_emplace(attempt.problem, attempt.time_ms).first->second;
    if (attempt.verdict == Verdict::kAC && attempt.time_ms == first)
      rows[attempt.team].cells[attempt.problem].is_first = true;
  }
}

}  // namespace

double BestGroups::add(const Attempt& attempt) {
  if (attempt.groups.empty()) return attempt.score;
  std::vector<double>& best = by_grouping_[attempt.grouping];
  best.resize(attempt.groups.size());
  for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::max(best[i], attempt.groups[i]);
  return std::accumulate(best.begin(), best.end(), 0.0);
}

double rounded_score(double score) {
  return std::round(score * 1e6) / 1e6;
}

std::vector<Standing> rank_teams(const ScoringRules& rules, std::size_t teams, std::size_t problems,
                                 std::vector<Attempt> attempts) {
  std::vector<Standing> rows(teams, {.cells = std::vector<Cell>(problems)});
  const auto cell_key = [](const Attempt& attempt) {
    return std::pair(attempt.team, attempt.problem);
  };
  std::ranges::stable_sort(attempts, {}, &Attempt::time_ms);
  std::vector<Attempt> by_cell = attempts;
  std::ranges::stable_sort(by_cell, {}, cell_key);
  for (auto first = by_cell.begin(); first != by_cell.end();) {
    const auto last =
        std::ranges::upper_bound(first, by_cell.end(), cell_key(*first), {}, cell_key);
    rows[first->team].cells[first->problem] =
        rules.mode == ScoringMode::kIcpc
            ? icpc_cell({first, last})
            : points_cell({first, last}, rules.mode == ScoringMode::kIoi);
    first = last;
  }
  mark_first_solutions(attempts, rows);
  for (std::size_t team = 0; team < teams; ++team) {
    rows[team].team = team;
    add_up(rules, rows[team]);
  }

  const auto merit = [&](const Standing& row) {
    return rules.mode == ScoringMode::kIcpc
               ? std::tuple(-static_cast<double>(row.solved), row.penalty,
                            row.last_minute.value_or(0))
               : std::tuple(-row.score, std::int64_t{0}, std::int64_t{0});
  };
  std::ranges::stable_sort(rows, {}, merit);
  for (std::size_t i = 0; i < teams; ++i)
    rows[i].rank = i > 0 && merit(rows[i]) == merit(rows[i - 1]) ? rows[i - 1].rank : i + 1;
  return rows;
}

}  // namespace judge::server
