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

void drop_needless_results(const Judging& judging, const Group& group, bool is_blocked,
                           std::vector<TestReport>& tests) {
  bool is_settled = is_blocked;
  for (TestReport& test : tests) {
    if (is_settled) test = {.name = test.name};
    is_settled = is_settled || settles_group(judging, group, test);
  }
}

/// That of the first test that does not pass, else of the first with partial credit.
Verdict verdict_of(const Judging& judging, const std::vector<TestReport>& tests) {
  Verdict verdict = Verdict::kAC;
  for (const TestReport& test : tests) {
    if (!passes(judging, test)) return test.verdict;
    if (test.verdict == Verdict::kPC) verdict = Verdict::kPC;
  }
  return verdict;
}

double least_credit(const std::vector<TestReport>& tests, double cap) {
  for (const TestReport& test : tests)
    cap = is_accepted(test.verdict) ? std::min(cap, test.credit) : 0;
  return cap;
}

/// No test earns more credit than `cap`.
double share_earned(const Group& group, const std::vector<TestReport>& tests, double cap) {
  if (group.rule == ScoreRule::kMin) return least_credit(tests, cap);
  if (group.rule == ScoreRule::kAll) return std::floor(least_credit(tests, cap));
  double sum = 0;
  for (std::size_t i = 0; i < tests.size(); ++i)
    sum += std::min(tests[i].credit, cap) * group.tests[i].weight;
  return group.weight > 0 ? sum / group.weight : 0;
}

const TestReport* first_that_fails(const Judging& judging, const SubmissionReport& submission) {
  for (const GroupReport& group : submission.groups) {
    for (const TestReport& test : group.tests) {
      if (test.has_failed() && !passes(judging, test)) return &test;
    }
  }
  return nullptr;
}

/// Whether a checker that need not give scores gave one.
bool has_optional_scores(const Judging& judging, const SubmissionReport& submission) {
  for (std::size_t i = 0; i < judging.groups.size(); ++i) {
    const auto& graded = judging.groups[i].graded;
    if (graded && graded->checker_may_score &&
        std::ranges::any_of(submission.groups[i].tests,
                            [](const TestReport& test) { return test.score.has_value(); }))
      return true;
  }
  return false;
}

void score_by_grading(const Judging& judging, bool keep_all, SubmissionReport& submission,
                      const CustomGrader& grader) {
  submission.score = 0;
  submission.max_score =
      judging.is_minimised ? kUnbounded : best_score(judging, judging.grading.value());
  if (submission.verdict == Verdict::kCE || submission.verdict == Verdict::kJE) return;
  try {
    const Mark mark = apply_grading(judging.grading.value(), keep_all, submission.groups, grader);
    // Only DOMjudge takes such scores, and it keeps those of a rejected submission.
    const bool is_scored = has_optional_scores(judging, submission);
    if (mark.verdict == Verdict::kAC || is_scored) submission.score = mark.score;
    if (is_scored && !judging.is_minimised)
      submission.max_score = best_score(judging, judging.grading.value(), true);
  } catch (const JudgeError& error) {
    submission.verdict = Verdict::kJE;
    submission.message = error.what();
  }
}

}  // namespace

std::vector<GroupReport> blank_groups(const Judging& judging) {
  std::vector<GroupReport> groups;
  for (const Group& group : judging.groups) {
    groups.push_back({.name = group.name, .max_score = group.points});
    for (const Test& test : group.tests) groups.back().tests.push_back({.name = test.name});
  }
  return groups;
}

bool passes(const Judging& judging, const TestReport& test) {
  const bool needs_full_credit =
      judging.pass_fail || judging.partial_credit == PartialCredit::kFails;
  return needs_full_credit ? test.verdict == Verdict::kAC : is_accepted(test.verdict);
}

bool settles_group(const Judging& judging, const Group& group, const TestReport& test) {
  if (passes(judging, test) || test.verdict == Verdict::kSkip) return false;
  if (group.graded) return group.graded->stops_at_rejection && !is_accepted(test.verdict);
  if (group.points == 0 || group.rule == ScoreRule::kAll) return true;
  return group.rule == ScoreRule::kMin && (test.credit == 0 || !is_accepted(test.verdict));
}

void review_partial_credit(const Judging& judging, const Group& group, const Test& test,
                           TestReport& result) {
  if (judging.partial_credit != PartialCredit::kPasses || result.verdict != Verdict::kPC) return;
  if (points_of(judging, group, test) == 0) {
    result.verdict = Verdict::kAC;
    result.credit = 1;
  } else if (group.rule == ScoreRule::kAll && !group.graded) {
    result.verdict = Verdict::kJE;
    result.credit = 0;
    result.message = "the checker gave partial credit in " + group.name +
                     ", which pays all or nothing; score that group by sum or min";
  }
}

void score(const Judging& judging, bool keep_all, SubmissionReport& submission,
           const CustomGrader& grader) {
  std::vector<bool> passed;
  std::vector<double> least_credits;  // of each group and all that it needs
  submission.score = submission.max_score = 0;
  for (std::size_t i = 0; i < judging.groups.size(); ++i) {
    const Group& group = judging.groups[i];
    GroupReport& report = submission.groups[i];
    const auto unmet =
        std::ranges::find_if(group.needs, [&](std::size_t need) { return !passed[need]; });
    report.is_blocked = unmet != group.needs.end();
    if (!keep_all) drop_needless_results(judging, group, report.is_blocked, report.tests);
    if (report.is_blocked && !judging.pass_fail)
      report.message = "needs " + judging.groups[*unmet].name;
    passed.push_back(!report.is_blocked &&
                     std::ranges::all_of(report.tests, [&](const TestReport& test) {
                       return passes(judging, test);
                     }));
    double cap = 1;
    if (judging.partial_credit == PartialCredit::kCaps) {
      for (const std::size_t need : group.needs) cap = std::min(cap, least_credits[need]);
    }
    least_credits.push_back(least_credit(report.tests, cap));
    report.score = report.is_blocked || group.graded
                       ? 0
                       : group.points * share_earned(group, report.tests, cap);
    submission.score += report.score;
    submission.max_score += group.points;
  }
  if (judging.grading) score_by_grading(judging, keep_all, submission, grader);
  for (GroupReport& report : submission.groups) {
    report.verdict = verdict_of(judging, report.tests);
    report.score = round_score(report.score);
  }
  submission.score = round_score(submission.score);
  submission.max_score = round_score(submission.max_score);
  if (submission.verdict == Verdict::kJE) return;
  if (const TestReport* test = first_that_fails(judging, submission))
    submission.verdict = test->verdict;
  if (const TestReport* test = deciding_test(submission)) {
    submission.verdict = test->verdict;
  } else if (std::ranges::count(passed, false) == 0) {
    const bool lost_points =
        submission.score < submission.max_score && submission.max_score != kUnbounded;
    submission.verdict = lost_points ? Verdict::kPC : Verdict::kAC;
  }
}

}  // namespace judge
