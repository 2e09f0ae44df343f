#include "server/contest/scoring.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "support/property.hpp"

namespace judge::test {
namespace {

using server::Attempt;
using server::rank_teams;
using server::ScoringMode;
using server::Standing;

constexpr std::size_t kTeams = 4;
constexpr std::size_t kProblems = 3;

Attempt attempt_at(std::size_t team, std::size_t problem, double minute,
                   std::optional<Verdict> verdict, const std::vector<double>& groups = {}) {
  Attempt attempt{team, problem, static_cast<std::int64_t>(minute * 60'000), verdict, 0,
                  100,  groups};
  for (const double score : groups) attempt.score += score;
  return attempt;
}

/// No two are at the same instant.
std::vector<Attempt> any_attempts() {
  const std::vector<std::optional<Verdict>> verdicts{Verdict::kAC, Verdict::kWA, Verdict::kTLE,
                                                     Verdict::kPC, Verdict::kCE, Verdict::kJE,
                                                     std::nullopt};
  std::vector<Attempt> attempts(any_number(0, 30));
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    const std::optional<Verdict> verdict = verdicts[any_number(0, 6)];
    std::vector<double> groups{40.0 * any_number(0, 1), 20.0 * any_number(0, 2)};
    if (verdict == Verdict::kAC) groups = {40, 60};
    if (verdict == Verdict::kCE) groups = {0, 0};
    attempts[i] = attempt_at(any_number(0, kTeams - 1), any_number(0, kProblems - 1),
                             any_number(0, 20), verdict, groups);
    attempts[i].time_ms += static_cast<std::int64_t>(i);
  }
  return attempts;
}

ScoringMode any_mode() {
  return static_cast<ScoringMode>(any_number(0, 2));
}

Standing row_of(const std::vector<Standing>& rows, std::size_t team) {
  return *std::ranges::find(rows, team, &Standing::team);
}

std::vector<Attempt> judged_in_cell(std::vector<Attempt> attempts, std::size_t team,
                                    std::size_t problem) {
  std::erase_if(attempts, [&](const Attempt& each) {
    return each.team != team || each.problem != problem || !each.verdict ||
           each.verdict == Verdict::kJE;
  });
  return attempts;
}

TEST(ContestScoring, IcpcCountsMinutesAndRejectionsBeforeTheSolution) {
  const auto rows =
      rank_teams({}, 2, 2,
                 {attempt_at(1, 0, 3, Verdict::kWA), attempt_at(1, 0, 4, Verdict::kCE),
                  attempt_at(1, 0, 5, Verdict::kJE), attempt_at(1, 0, 10.99, Verdict::kAC),
                  attempt_at(1, 0, 12, Verdict::kWA), attempt_at(1, 1, 2, Verdict::kTLE)});
  EXPECT_EQ(rows[0].team, 1);
  EXPECT_EQ(rows[0].solved, 1);
  EXPECT_EQ(rows[0].penalty, 30);
  EXPECT_EQ(rows[0].cells[0], (server::Cell{.submissions = 5,
                                            .judged = 3,
                                            .tries = 2,
                                            .pending = 1,
                                            .is_solved = true,
                                            .time_ms = 659'400}));
  EXPECT_EQ(rows[1].rank, 2);
}

TEST(ContestScoring, IcpcBreaksATieByTheLastSolutionAndElseSharesTheRank) {
  const auto rows =
      rank_teams({}, 4, 1,
                 {attempt_at(0, 0, 30, Verdict::kAC), attempt_at(1, 0, 1, Verdict::kWA),
                  attempt_at(1, 0, 10, Verdict::kAC), attempt_at(2, 0, 30.5, Verdict::kAC)});
  std::vector<std::pair<std::size_t, std::size_t>> ranks;
  ranks.reserve(rows.size());
  for (const Standing& row : rows) ranks.emplace_back(row.team, row.rank);
  EXPECT_EQ(ranks, (decltype(ranks){{1, 1}, {0, 2}, {2, 2}, {3, 4}}));
  EXPECT_TRUE(rows[0].cells[0].is_first);
  EXPECT_FALSE(rows[1].cells[0].is_first);
}

TEST(ContestScoring, IoiMergesOnlyGroupsThatMeanTheSame) {
  std::vector attempts{attempt_at(0, 0, 1, Verdict::kWA, {40, 0}),
                       attempt_at(0, 0, 2, Verdict::kWA, {0, 60})};
  EXPECT_EQ(rank_teams({ScoringMode::kIoi}, 1, 1, attempts)[0].score, 100);
  EXPECT_EQ(rank_teams({ScoringMode::kIoi}, 1, 1, attempts)[0].solved, 1);
  EXPECT_EQ(rank_teams({ScoringMode::kPoints}, 1, 1, attempts)[0].score, 60);
  attempts[1].grouping = "after the groups were changed";
  EXPECT_EQ(rank_teams({ScoringMode::kIoi}, 1, 1, attempts)[0].score, 60);
}

TEST(ContestScoring, IcpcAgreesWithItsDefinition) {
  check_property([] {
    const std::vector<Attempt> attempts = any_attempts();
    const int penalty = any_number(0, 30);
    for (const Standing& row :
         rank_teams({ScoringMode::kIcpc, penalty}, kTeams, kProblems, attempts)) {
      std::size_t solved = 0;
      std::int64_t minutes = 0;
      for (std::size_t problem = 0; problem < kProblems; ++problem) {
        const std::vector<Attempt> own = judged_in_cell(attempts, row.team, problem);
        std::int64_t first = INT64_MAX;
        for (const Attempt& each : own)
          first = each.verdict == Verdict::kAC ? std::min(first, each.time_ms) : first;
        if (first == INT64_MAX) continue;
        ++solved;
        minutes += first / 60'000 + penalty * std::ranges::count_if(own, [&](const Attempt& each) {
                                      return each.time_ms < first && each.verdict != Verdict::kCE;
                                    });
      }
      RC_ASSERT(row.solved == solved);
      RC_ASSERT(row.penalty == minutes);
    }
  });
}

TEST(ContestScoring, PointsAgreeWithTheirDefinitions) {
  check_property([] {
    const std::vector<Attempt> attempts = any_attempts();
    const auto merged = rank_teams({ScoringMode::kIoi}, kTeams, kProblems, attempts);
    for (const Standing& row : rank_teams({ScoringMode::kPoints}, kTeams, kProblems, attempts)) {
      double whole = 0;
      double by_group = 0;
      for (std::size_t problem = 0; problem < kProblems; ++problem) {
        std::array<double, 3> best{};
        for (const Attempt& each : judged_in_cell(attempts, row.team, problem))
          best = {std::max(best[0], each.score), std::max(best[1], each.groups[0]),
                  std::max(best[2], each.groups[1])};
        whole += best[0];
        by_group += best[1] + best[2];
      }
      RC_ASSERT(row.score == whole);
      RC_ASSERT(row_of(merged, row.team).score == by_group);
    }
  });
}

TEST(ContestScoring, ARankIsOneMoreThanTheTeamsThatAreBetter) {
  check_property([] {
    const ScoringMode mode = any_mode();
    const auto rows = rank_teams({mode}, kTeams, kProblems, any_attempts());
    const auto is_better = [&](const Standing& one, const Standing& other) {
      if (mode != ScoringMode::kIcpc) return one.score > other.score;
      if (one.solved != other.solved) return one.solved > other.solved;
      return one.penalty != other.penalty ? one.penalty < other.penalty
                                          : one.last_minute < other.last_minute;
    };
    RC_ASSERT(std::ranges::is_sorted(rows, {}, &Standing::rank));
    for (const Standing& row : rows) {
      const std::size_t better =
          std::ranges::count_if(rows, [&](const Standing& other) { return is_better(other, row); });
      RC_ASSERT(row.rank == 1 + better);
    }
  });
}

TEST(ContestScoring, TheOrderOfJudgingPlaysNoPart) {
  check_property([] {
    const ScoringMode mode = any_mode();
    std::vector<Attempt> attempts = any_attempts();
    const auto rows = rank_teams({mode}, kTeams, kProblems, attempts);
    std::shuffle(attempts.begin(), attempts.end(), std::mt19937(any_number(0, 1000)));
    RC_ASSERT(rank_teams({mode}, kTeams, kProblems, attempts) == rows);
  });
}

TEST(ContestScoring, ALaterAttemptNeverTakesAnythingAway) {
  check_property([] {
    const ScoringMode mode = any_mode();
    std::vector<Attempt> attempts = any_attempts();
    RC_PRE(!attempts.empty());
    std::ranges::sort(attempts, {}, &Attempt::time_ms);
    const std::size_t team = attempts.back().team;
    const Standing after = row_of(rank_teams({mode}, kTeams, kProblems, attempts), team);
    attempts.pop_back();
    const Standing before = row_of(rank_teams({mode}, kTeams, kProblems, attempts), team);
    RC_ASSERT(after.rank <= before.rank);
    RC_ASSERT(after.score >= before.score);
    RC_ASSERT(after.solved > before.solved || after.penalty == before.penalty);
  });
}

}  // namespace
}  // namespace judge::test
