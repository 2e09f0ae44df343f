#include "model/score.hpp"

#include <algorithm>
#include <cmath>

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

double share_earned(ScoreRule rule, const std::vector<TestReport>& tests) {
  double sum = 0;
  double least = 1;
  for (const TestReport& test : tests) {
    sum += test.credit;
    least = std::min(least, test.credit);
  }
  if (rule == ScoreRule::kSum) return sum / static_cast<double>(tests.size());
  return rule == ScoreRule::kMin ? least : std::floor(least);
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
  if (group.points == 0 || group.rule == ScoreRule::kAll) return true;
  return group.rule == ScoreRule::kMin && test.credit == 0;
}

void score(const Problem& problem, bool keep_all, SubmissionReport& submission) {
  std::vector<bool> passed;
  double total = 0;
  double most = 0;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    const Group& group = problem.groups[i];
    GroupReport& report = submission.groups[i];
    const auto unmet =
        std::ranges::find_if(group.needs, [&](std::size_t need) { return !passed[need]; });
    const bool is_blocked = unmet != group.needs.end();
    if (!keep_all) drop_needless_results(group, is_blocked, report.tests);
    if (is_blocked && !problem.pass_fail) report.message = "needs " + problem.groups[*unmet].name;
    report.verdict = group_verdict(report.tests);
    const double earned = is_blocked ? 0 : group.points * share_earned(group.rule, report.tests);
    report.score = round_score(earned);
    passed.push_back(!is_blocked && report.verdict == Verdict::kAC);
    total += earned;
    most += group.points;
  }
  submission.score = round_score(total);
  submission.max_score = round_score(most);
  if (const TestReport* test = deciding_test(submission)) {
    submission.verdict = test->verdict;
  } else if (std::ranges::count(passed, false) == 0) {
    submission.verdict = Verdict::kAC;
  }
}

}  // namespace judge
