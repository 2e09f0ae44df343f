#include "model/grading_tree.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace judge {
namespace {

double test_points(const Grading& node) {
  return node.checker_scores ? kUnbounded : node.accept_score.value_or(kUnbounded);
}

void mark_groups(Judging& judging, const Grading& node) {
  for (const Grading& part : node.parts) {
    if (!part.group) {
      mark_groups(judging, part);
      continue;
    }
    Group& group = judging.groups[*part.group];
    group.graded = {node.stops_at_rejection, test_points(node), node.checker_may_score};
    group.points = node.parts.size() == 1
                       ? best_score(judging, node)
                       : test_points(node) * static_cast<double>(group.tests.size());
    if (judging.is_minimised) group.points = kUnbounded;
  }
}

class Walk {
 public:
  Walk(bool keep_all, std::vector<GroupReport>& groups, const CustomGrader& grader)
      : keep_all_(keep_all), groups_(groups), grader_(grader) {}

  Mark grade(const Grading& node) {
    std::vector<Mark> marks;
    for (const Grading& part : node.parts) {
      if (has_stopped(node, marks)) {
        drop(part);
      } else if (part.group) {
        add_tests(node, groups_[*part.group], marks);
      } else {
        marks.push_back(grade(part));
      }
    }
    const Mark mark =
        node.is_custom ? grader_(node.flags, marks) : combine(read_grader_flags(node.flags), marks);
    if (node.parts.size() == 1 && node.parts[0].group)
      groups_[node.parts[0].group.value()].score = mark.score;
    return mark;
  }

 private:
  static bool has_stopped(const Grading& node, const std::vector<Mark>& marks) {
    return node.stops_at_rejection && !marks.empty() && marks.back().verdict != Verdict::kAC;
  }

  static Mark mark_of(const Grading& node, const TestReport& test) {
    if (test.verdict == Verdict::kWA && test.score && node.checker_may_score)
      return {Verdict::kWA, *test.score};
    if (!is_accepted(test.verdict)) {
      return {test.verdict == Verdict::kSkip || test.verdict == Verdict::kJE ? Verdict::kWA
                                                                             : test.verdict,
              node.reject_score};
    }
    if (test.score && node.worst && *test.score < *node.worst) {
      throw JudgeError(fmt::format("the checker gave {} the score {}, but the least is {}",
                                   test.name, *test.score, *node.worst));
    }
    if (node.is_pass_fail && test.credit < 1) {
      throw JudgeError(
          fmt::format("the checker gave {} partial credit, but its group pays all or nothing; "
                      "score that group by sum or min",
                      test.name));
    }
    if (test.score) return {Verdict::kAC, *test.score};
    if (!node.accept_score)
      throw JudgeError(fmt::format("the checker accepted {} but gave it no score", test.name));
    return {Verdict::kAC, *node.accept_score * test.credit};
  }

  void add_tests(const Grading& node, GroupReport& group, std::vector<Mark>& marks) const {
    for (TestReport& test : group.tests) {
      if (!has_stopped(node, marks)) {
        marks.push_back(group.is_blocked ? Mark{Verdict::kWA, 0} : mark_of(node, test));
        group.score += marks.back().score;
        if (test.score && node.checker_may_score) group.max_score = node.best.value_or(kUnbounded);
      } else if (!keep_all_) {
        test = {.name = test.name};
      }
    }
  }

  void drop(const Grading& part) {
    for (const Grading& inner : part.parts) drop(inner);
    if (keep_all_ || !part.group) return;
    for (TestReport& test : groups_[*part.group].tests) test = {.name = test.name};
  }

  bool keep_all_;
  std::vector<GroupReport>& groups_;
  const CustomGrader& grader_;
};

}  // namespace

void set_grading(Judging& judging, Grading grading) {
  judging.pass_fail = false;
  mark_groups(judging, judging.grading.emplace(std::move(grading)));
}

double best_score(const Judging& judging, const Grading& part, bool is_scored) {
  std::vector<Mark> marks;
  for (const Grading& inner : part.parts) {
    if (inner.group) {
      marks.insert(
          marks.end(), judging.groups[*inner.group].tests.size(),
          {Verdict::kAC, is_scored && part.checker_may_score ? kUnbounded : test_points(part)});
    } else {
      marks.push_back({Verdict::kAC, best_score(judging, inner, is_scored)});
    }
  }
  // A stated range may be wider than what can be reached.
  const double reachable =
      part.is_custom ? kUnbounded : combine(read_grader_flags(part.flags), marks).score;
  return std::min(reachable, part.best.value_or(kUnbounded));
}

Mark apply_grading(const Grading& grading, bool keep_all, std::vector<GroupReport>& groups,
                   const CustomGrader& grader) {
  return Walk(keep_all, groups, grader).grade(grading);
}

}  // namespace judge
