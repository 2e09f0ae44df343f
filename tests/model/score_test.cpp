#include "model/score.hpp"

#include <csignal>
#include <deque>

#include "grade/schedule.hpp"
#include "model/classify.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace judge::test {
namespace {

/// A letter for each test of each group: A, W, T, or P for half credit.
using Results = std::vector<std::string>;

TestReport result_for(char letter) {
  if (letter == 'A') return {.verdict = Verdict::kAC, .credit = 1};
  if (letter == 'P') return {.verdict = Verdict::kPC, .credit = 0.5};
  return {.verdict = letter == 'W' ? Verdict::kWA : Verdict::kTLE};
}

Group group_of(std::size_t tests, double points, ScoreRule rule = ScoreRule::kAll,
               std::vector<std::size_t> needs = {}) {
  return {.points = points,
          .rule = rule,
          .needs = std::move(needs),
          .tests = std::vector<judge::Test>(tests),
          .weight = static_cast<double>(tests)};
}

/// Grades as the scheduler would with so many tests under way at once.
SubmissionReport graded(const Judging& problem, const Results& results, bool run_all = false,
                        std::size_t jobs = 1) {
  SubmissionReport report{.groups = blank_groups(problem)};
  grade::Schedule schedule(problem, run_all ? grade::ExtraTests::kAll : grade::ExtraTests::kNone);
  std::deque<grade::TestPosition> running;
  while (true) {
    while (running.size() < jobs) {
      const auto next = schedule.next();
      if (!next) break;
      running.push_back(*next);
    }
    if (running.empty()) break;
    if (jobs > 1)
      std::swap(running.front(), running[any_number(0, static_cast<int>(running.size()) - 1)]);
    const auto [group, test] = running.front();
    report.groups[group].tests[test] = result_for(results[group][test]);
    schedule.record(running.front(), report.groups[group].tests[test]);
    running.pop_front();
  }
  score(problem, run_all, report);
  return report;
}

std::string verdicts_of(const SubmissionReport& report) {
  std::string letters;
  for (const GroupReport& group : report.groups) {
    for (const TestReport& test : group.tests) letters += code_of(test.verdict)[0];
    letters += ' ';
  }
  return letters;
}

TEST(Score, PaysByTheGroupsRule) {
  const auto earned = [](ScoreRule rule, const char* tests) {
    return graded({.groups = {group_of(4, 40, rule)}}, {tests}).score;
  };
  EXPECT_EQ(earned(ScoreRule::kAll, "AAAA"), 40);
  EXPECT_EQ(earned(ScoreRule::kAll, "AAAP"), 0);
  EXPECT_EQ(earned(ScoreRule::kSum, "WAPA"), 25);
  EXPECT_EQ(earned(ScoreRule::kMin, "PAPA"), 20);
  EXPECT_EQ(earned(ScoreRule::kMin, "PAWA"), 0);
}

TEST(Score, SkipsAGroupUnlessAllThatItNeedsPassedInFull) {
  const Judging problem{.groups = {group_of(2, 10, ScoreRule::kSum),
                                   group_of(1, 20, ScoreRule::kAll, {0}),
                                   group_of(1, 30, ScoreRule::kAll, {1}), group_of(2, 40)}};
  const Results results{"TA", "A", "A", "AA"};
  EXPECT_EQ(verdicts_of(graded(problem, results)), "TA S S AA ");
  EXPECT_EQ(graded(problem, results).score, 45);
  EXPECT_EQ(verdicts_of(graded(problem, results, true)), "TA A A AA ");
  EXPECT_EQ(graded(problem, results, true).score, 45);
}

TEST(Score, AProblemWithNoPointsIsAllOrNothing) {
  Judging problem{.groups = {group_of(1, 0), group_of(2, 0, ScoreRule::kSum)}};
  make_pass_fail(problem);
  EXPECT_EQ(graded(problem, {"A", "AA"}).score, 100);
  EXPECT_EQ(graded(problem, {"A", "AW"}).score, 0);
  EXPECT_EQ(graded(problem, {"W", "AA"}, true).score, 0);
  EXPECT_EQ(graded(problem, {"W", "AA"}).max_score, 100);
}

TEST(Score, AJudgeErrorOutranksAnEarlierFailure) {
  const Judging problem{.groups = {group_of(2, 10, ScoreRule::kSum)}};
  SubmissionReport report{.groups = {{.tests = {result_for('W'), {.verdict = Verdict::kJE}}}}};
  score(problem, false, report);
  EXPECT_EQ(report.verdict, Verdict::kJE);
}

TEST(Score, NeitherJobsNorSkippingChangeTheResult) {
  check_property([] {
    Judging problem;
    Results results;
    for (int group = 0, groups = any_number(1, 5); group < groups; ++group) {
      results.push_back((any_text_of("AAAAAAWTP") + 'A').substr(0, any_number(1, 4)));
      problem.groups.push_back(group_of(results.back().size(), any_number(0, 3),
                                        static_cast<ScoreRule>(any_number(0, 2))));
      for (int earlier = 0; earlier < group; ++earlier) {
        if (any_number(0, 2) == 0) problem.groups.back().needs.push_back(earlier);
      }
    }
    const SubmissionReport one_by_one = graded(problem, results);
    const SubmissionReport parallel = graded(problem, results, false, any_number(2, 6));
    const SubmissionReport all = graded(problem, results, true);
    RC_ASSERT(verdicts_of(parallel) == verdicts_of(one_by_one));
    RC_ASSERT(parallel.score == one_by_one.score && all.score == one_by_one.score);
    RC_ASSERT(parallel.verdict == one_by_one.verdict && all.verdict == one_by_one.verdict);
    RC_ASSERT(one_by_one.verdict != Verdict::kSkip && one_by_one.score <= one_by_one.max_score);
  });
}

TEST(Classify, RepeatsOnlyWhatTheMachineMayHaveCaused) {
  const auto repeats = [](std::optional<Limit> exceeded, int signal, int waited_ms) {
    return deserves_another_run({.exit = {.signal = signal},
                                 .exceeded = exceeded,
                                 .wall = std::chrono::seconds(1),
                                 .waited = std::chrono::milliseconds(waited_ms)});
  };
  EXPECT_TRUE(repeats(Limit::kCpu, 0, 0));
  EXPECT_TRUE(repeats(Limit::kCpu, SIGKILL, 400));
  EXPECT_TRUE(repeats(Limit::kWall, SIGKILL, 400));
  EXPECT_TRUE(repeats({}, SIGKILL, 0));
  EXPECT_FALSE(repeats(Limit::kCpu, SIGKILL, 10));
  EXPECT_FALSE(repeats(Limit::kMemory, SIGKILL, 400));
  EXPECT_FALSE(repeats({}, SIGSEGV, 400));
}

}  // namespace
}  // namespace judge::test
