#include "model/problem.hpp"

#include <algorithm>
#include <set>

namespace judge {

void Group::add(Test test) {
  weight += test.weight;
  tests.push_back(std::move(test));
}

const BatchKind& Judging::named_files() const {
  static const BatchKind kStandardStreams;
  if (const auto* outputs = std::get_if<OutputOnlyKind>(&kind)) return outputs->program;
  const auto* own = std::get_if<BatchKind>(&kind);
  return own != nullptr ? *own : kStandardStreams;
}

const Checker* Judging::output_validator() const {
  return interactor() == nullptr && checker ? &*checker : interactor();
}

const Signature* Judging::function() const {
  const auto* own = std::get_if<FunctionKind>(&kind);
  return own != nullptr ? &own->signature : nullptr;
}

const Checker* Judging::interactor() const {
  const auto* own = std::get_if<InteractiveKind>(&kind);
  return own != nullptr ? &own->interactor : nullptr;
}

void make_pass_fail(Judging& judging) {
  judging.pass_fail = true;
  for (std::size_t i = 0; i < judging.groups.size(); ++i) {
    Group& group = judging.groups[i];
    group.rule = ScoreRule::kAll;
    group.points = i + 1 == judging.groups.size() ? 100 : 0;
    if (i > 0) group.needs = {i - 1};
  }
}

double points_of(const Judging& judging, const Group& group, const Test& test) {
  if (judging.pass_fail) return 0;
  if (group.graded) return group.graded->checker_may_score ? kUnbounded : group.graded->test_points;
  return group.rule == ScoreRule::kSum && group.weight > 0
             ? group.points * test.weight / group.weight
             : group.points;
}

void for_each_program(Judging& judging, const std::function<void(ProgramSource&)>& visit) {
  if (judging.checker) visit(judging.checker->source);
  if (auto* kind = std::get_if<InteractiveKind>(&judging.kind)) visit(kind->interactor.source);
  if (judging.grader) visit(*judging.grader);
}

void for_each_program(Problem& problem, const std::function<void(ProgramSource&)>& visit) {
  for_each_program(problem.judging, visit);
  if (problem.authoring.reference) visit(*problem.authoring.reference);
  for (Validator& validator : problem.authoring.validators) visit(validator.source);
  for (Validator& validator : problem.authoring.answer_validators) visit(validator.source);
  for (auto& generator : problem.authoring.generators) visit(generator.second);
  for (DeclaredSubmission& submission : problem.authoring.submissions) visit(submission.source);
}

std::vector<std::filesystem::path> folders_of(const Problem& problem) {
  std::set<std::filesystem::path> folders{problem.origin.folder};
  if (problem.authoring.reference) folders.insert(problem.authoring.reference->path.parent_path());
  for (const Group& group : problem.judging.groups) {
    for (const Test& test : group.tests) {
      if (const auto* file = std::get_if<DataFile>(&test.input)) {
        folders.insert(file->path.parent_path());
      }
    }
  }
  return {folders.begin(), folders.end()};
}

}  // namespace judge
