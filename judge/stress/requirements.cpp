#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "stress/tester.hpp"

namespace judge::stress {
namespace {

bool has_seeded_test(const Group& group) {
  return std::ranges::any_of(group.tests, [](const Test& test) {
    const auto* call = std::get_if<GeneratorCall>(&test.input);
    return call != nullptr && !call->unseeded.empty();
  });
}

}  // namespace

void require_searchable(const Problem& problem) {
  const bool is_ours = problem.origin.format == "judge";
  if (!problem.authoring.reference) {
    throw InputError(fmt::format("{} has no reference to compare with; {}", problem.name,
                                 is_ours ? "name a right solution under \"reference\" in judge.yaml"
                                 : problem.origin.format.starts_with("icpc")
                                     ? "put a right solution into submissions/accepted"
                                     : "write a judge.yaml that names one under \"reference\""));
  }
  if (problem.judging.passes > 1) {
    throw InputError(fmt::format(
        "{} takes several passes, which a search does not support; add tests and grade them",
        problem.name));
  }
  if (!problem.authoring.description && problem.authoring.validators.empty() &&
      std::ranges::none_of(problem.judging.groups, has_seeded_test)) {
    throw InputError(fmt::format(
        "{} has no source of new inputs; {}", problem.name,
        is_ours ? "describe them under \"input\", add a test that runs a generator with {seed}, or "
                  "add a \"validator\" so that the tests can be varied"
                : "add an input validator, so that the tests can be varied"));
  }
}

}  // namespace judge::stress
