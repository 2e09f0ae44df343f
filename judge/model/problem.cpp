#include "model/problem.hpp"

#include <algorithm>
#include <set>

namespace judge {

void Group::add(Test test) {
  weight += test.weight;
  tests.push_back(std::move(test));
}

void make_pass_fail(Problem& problem) {
  problem.pass_fail = true;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    Group& group = problem.groups[i];
    group.rule = ScoreRule::kAll;
    group.points = i + 1 == problem.groups.size() ? 100 : 0;
    if (i > 0) group.needs = {i - 1};
  }
}

double points_of(const Problem& problem, const Group& group, const Test& test) {
  if (problem.pass_fail) return 0;
  if (group.graded) return group.graded->checker_may_score ? kUnbounded : group.graded->test_points;
  return group.rule == ScoreRule::kSum && group.weight > 0
             ? group.points * test.weight / group.weight
             : group.points;
}

void for_each_program(Problem& problem, const std::function<void(ProgramSource&)>& visit) {
  if (problem.checker) visit(problem.checker->source);
  if (problem.interactor) visit(problem.interactor->source);
  if (problem.reference) visit(*problem.reference);
  if (problem.grader) visit(*problem.grader);
  for (Validator& validator : problem.validators) visit(validator.source);
  for (auto& generator : problem.generators) visit(generator.second);
  for (DeclaredSubmission& submission : problem.submissions) visit(submission.source);
}

std::vector<std::filesystem::path> folders_of(const Problem& problem) {
  std::set<std::filesystem::path> folders{problem.folder};
  if (problem.reference) folders.insert(problem.reference->path.parent_path());
  for (const Group& group : problem.groups) {
    for (const Test& test : group.tests) {
      if (const auto* file = std::get_if<DataFile>(&test.input)) {
        folders.insert(file->path.parent_path());
      }
    }
  }
  return {folders.begin(), folders.end()};
}

}  // namespace judge
