#include "model/score.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "model/grading_tree.hpp"

namespace judge {
namespace {

/// So that three thirds of 100 are 100.
double round_score(double score) {
  return std::round(score * 1e6) / 1e6;
}

void drop_needless_results(const Group& group, bool is_blocked, std::vector<TestReport>& tests) {
  bool is_settled = is_blocked;
  for (TestReport& test : tests) {
    if (is_settled) test = {.name = test.name};
    is_settled = is_settled || settles_group(group, test);
  }
}

Verdict group_verdict(const std::vector<TestReport>& tests) {
  const auto failed = std::ranges::find_if(
      tests, [](const TestReport& test) { return test.verdict != Verdict::kAC; });
  return failed == tests.end() ? Verdict::kAC : failed->verdict;
}

double share_earned(const Group& group, const std::vector<TestReport>& tests) {
  double sum = 0;
  double least = 1;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    sum += tests[i].credit * group.tests[i].weight;
    least = std::min(least, tests[i].credit);
  }
  if (group.rule == ScoreRule::kSum) return group.weight > 0 ? sum / group.weight : 0;
  return group.rule == ScoreRule::kMin ? least : std::floor(least);
}

void score_by_grading(const Problem& problem, bool keep_all, SubmissionReport& submission,
                      const CustomGrader& grader) {
  submission.score = 0;
  submission.max_score =
      problem.is_minimised ? kUnbounded : best_score(problem, problem.grading.value());
  if (submission.verdict == Verdict::kCE || submission.verdict == Verdict::kJE) return;
  try {
    const Mark mark = apply_grading(problem.grading.value(), keep_all, submission.groups, grader);
    if (mark.verdict == Verdict::kAC) submission.score = mark.score;
  } catch (const JudgeError& error) {
    submission.verdict = Verdict::kJE;
    submission.message = error.what();
  }
}

}  // namespace

std::vector<GroupReport> blank_groups(const Problem& problem) {
  std::vector<GroupReport> groups;
  for (const Group& group : problem.groups) {
    groups.push_back({.name = group.name, .max_score = group.points});
    for (const Test& test : group.tests) groups.back().tests.push_back({.name = test.name});
  }
  return groups;
}

bool settles_group(const Group& group, const TestReport& test) {
  if (test.verdict == Verdict::kAC || test.verdict == Verdict::kSkip) return false;
  if (group.graded) return group.graded->stops_at_rejection && !is_accepted(test.verdict);
  if (group.points == 0 || group.rule == ScoreRule::kAll) return true;
  return group.rule == ScoreRule::kMin && test.credit == 0;
}

void score(const Problem& problem, bool keep_all, SubmissionReport& submission,
           const CustomGrader& grader) {
  std::vector<bool> passed;
  submission.score = submission.max_score = 0;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    const Group& group = problem.groups[i];
    GroupReport& report = submission.groups[i];
    const auto unmet =
        std::ranges::find_if(group.needs, [&](std::size_t need) { return !passed[need]; });
    report.is_blocked = unmet != group.needs.end();
    if (!keep_all) drop_needless_results(group, report.is_blocked, report.tests);
    if (report.is_blocked && !problem.pass_fail)
      report.message = "needs " + problem.groups[*unmet].name;
    passed.push_back(!report.is_blocked && group_verdict(report.tests) == Verdict::kAC);
    report.score =
        report.is_blocked || group.graded ? 0 : group.points * share_earned(group, report.tests);
    submission.score += report.score;
    submission.max_score += group.points;
  }
  if (problem.grading) score_by_grading(problem, keep_all, submission, grader);
  for (GroupReport& report : submission.groups) {
    report.verdict = group_verdict(report.tests);
    report.score = round_score(report.score);
  }
  submission.score = round_score(submission.score);
  submission.max_score = round_score(submission.max_score);
  if (submission.verdict == Verdict::kJE) return;
  if (const TestReport* test = deciding_test(submission)) {
    submission.verdict = test->verdict;
  } else if (std::ranges::count(passed, false) == 0) {
    const bool lost_points =
        submission.score < submission.max_score && submission.max_score != kUnbounded;
    submission.verdict = lost_points ? Verdict::kPC : Verdict::kAC;
  }
}

}  // namespace judge
