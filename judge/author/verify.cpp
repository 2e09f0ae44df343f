#include "author/verify.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "author/checks.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "grade/time_limit.hpp"

namespace judge {
namespace {

/// Why the program cannot run on this machine, if it cannot.
std::optional<std::string> find_obstacle(const ProgramSource& source, Workshop& workshop) {
  try {
    workshop.compiler.require_installed(language_of(source, workshop.languages));
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

/// A package that can be graded without its validators can be verified without some of them.
CheckReport check_package(Problem& problem, Workshop& workshop) {
  CheckReport check{"package", problem.format + " format"};
  for (const std::string& warning : problem.warnings) check.warn("package", problem.name, warning);
  problem.warnings.clear();
  std::erase_if(problem.validators, [&](const Validator& validator) {
    const auto obstacle =
        problem.trusts_data ? find_obstacle(validator.source, workshop) : std::nullopt;
    if (obstacle) check.warn("not-checked", validator.source.path.filename(), *obstacle);
    return obstacle.has_value();
  });
  return check;
}

Verification start(const Problem& problem, const Workshop& workshop, CheckReport package) {
  return {.report = {.problem = problem.name,
                     .limits = problem.limits,
                     .sandbox = workshop.describe_sandbox()},
          .checks = {std::move(package)}};
}

}  // namespace

void declare_reference(Problem& problem) {
  if (!problem.reference) return;
  std::error_code ignored;
  const auto is_reference = [&](const DeclaredSubmission& declared) {
    return fs::equivalent(declared.source.path, problem.reference->path, ignored);
  };
  if (std::ranges::any_of(problem.submissions, is_reference)) return;
  problem.submissions.insert(problem.submissions.begin(),
                             {printable(problem.reference->path.filename().string()),
                              *problem.reference,
                              {expect_verdict({Verdict::kAC})}});
}

Verification validate_tests(Problem problem, Workshop& workshop) {
  Verification verification = start(problem, workshop, check_package(problem, workshop));
  const TestBuilder builder(problem, workshop, false);
  builder.programs().prepare({.reference = false, .arbiters = false});
  DataByGroup data;
  const Examination exam{problem, workshop, builder, data};
  verification.checks.push_back(check_inputs(exam));
  if (!can_validate(problem)) verification.checks.push_back(check_validators(exam));
  return verification;
}

Verification validate_files(Problem problem, const std::vector<fs::path>& files,
                            const std::string& group, Workshop& workshop) {
  std::vector<std::string> names;
  std::ranges::transform(problem.groups, std::back_inserter(names), &Group::name);
  const auto model = std::ranges::find(problem.groups, group, &Group::name);
  if (!group.empty() && model == problem.groups.end())
    throw InputError(
        fmt::format("--group: no group is named {}; {}", quote(group), suggest(group, names)));
  Group given{.description = group.empty() ? problem.description : model->description};
  for (const fs::path& file : files) {
    std::ignore = open_user_file(file);
    given.add({.name = printable(file.string()),
               .input = DataFile{file},
               .place = file,
               .settings = group.empty() ? TestSettings() : model->tests[0].settings});
  }
  problem.groups = {std::move(given)};
  return validate_tests(std::move(problem), workshop);
}

Verification verify(Problem problem, Workshop& workshop) {
  Verification verification = start(problem, workshop, check_package(problem, workshop));
  declare_reference(problem);
  const auto lacks_answers = [](const Group& group) {
    return std::ranges::any_of(group.tests, [](const Test& test) { return !test.answer; });
  };
  // Where it is only one of the accepted submissions, its faults are theirs to report.
  if (problem.reference && problem.trusts_data &&
      std::ranges::none_of(problem.groups, lacks_answers)) {
    const ProgramSource& source = *problem.reference;
    if (find_obstacle(source, workshop) ||
        !workshop.compiler.compile_for(problem, source, language_of(source, workshop.languages))
             .program)
      problem.reference.reset();
  }
  const TestBuilder builder(problem, workshop, false);
  builder.programs().prepare({});
  TestSet tests{.referee = builder.programs().referee(), .grader = builder.programs().grader()};
  const Examination exam{problem, workshop, builder, tests.groups};
  std::vector<CheckReport>& checks = verification.checks;
  checks.push_back(check_inputs(exam));
  checks.push_back(check_answers(exam, tests.referee));
  checks.push_back(check_duplicates(exam));
  checks.push_back(check_bounds(exam));
  checks.push_back(check_validators(exam));
  if (std::ranges::any_of(exam.tests(),
                          [](const auto& test) { return test.second->answer.hash.empty(); })) {
    checks.push_back({"submissions", "not judged while answers are missing", false});
  } else {
    checks.push_back(check_checker(exam, tests.referee));
    checks.push_back(check_sanitizers(exam, tests.referee));
    infer_time_limit(problem, tests, workshop);
    for (const std::string& warning : problem.warnings)
      checks[0].warn("package", problem.name, warning);
    check_submissions(problem, tests, workshop, verification);
  }
  checks.insert(checks.begin() + 4, check_generators(exam));
  return verification;
}

}  // namespace judge
