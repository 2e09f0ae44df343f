#include "verify/verify.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "grade/time_limit.hpp"
#include "model/authoring.hpp"
#include "verify/checks.hpp"

namespace judge::verify {
namespace {

/// Why the program cannot run on this machine, if it cannot.
std::optional<std::string> why_it_cannot_run(const ProgramSource& source,
                                             evaluate::Context& context) {
  try {
    context.compiler.require_installed(language::language_of(source, context.languages));
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

/// A package that can be graded without its validators can be verified without some of them.
Verification check_package(Problem& problem, evaluate::Context& context) {
  CheckReport check{"package", problem.origin.format + " format"};
  for (const std::string& warning : problem.warnings) check.warn("package", problem.name, warning);
  problem.warnings.clear();
  const auto cannot_run = [&](const Validator& validator) {
    const auto reason =
        problem.authoring.trusts_data ? why_it_cannot_run(validator.source, context) : std::nullopt;
    if (reason) check.warn("not-checked", validator.source.path.filename(), *reason);
    return reason.has_value();
  };
  std::erase_if(problem.authoring.validators, cannot_run);
  std::erase_if(problem.authoring.answer_validators, cannot_run);
  std::size_t tests = 0;
  for (const Group& group : problem.judging.groups) tests += group.tests.size();
  return {.report = {.problem = problem.name,
                     .limits = problem.judging.limits,
                     .sandbox = context.describe_sandbox()},
          .checks = {std::move(check)},
          .tests = tests};
}

/// Adds the check of the inputs, once they are made. Returns whether all of them could be.
bool build_and_check_inputs(const CheckTarget& target, Judging& judging,
                            std::vector<CheckReport>& checks) {
  const std::optional<Finding> unbuilt = build_inputs(target, judging);
  CheckReport& check = checks.emplace_back(check_inputs(target));
  if (!unbuilt) return true;
  check.findings.insert(check.findings.begin(), *unbuilt);
  check.summary += "; others could not be drawn";
  return false;
}

/// A wrong submission may be wrong only on a test that is missing, and any score may depend on one.
void keep_right_submissions(std::vector<DeclaredSubmission>& submissions) {
  const auto demands_all_right = [](const Expectation& each) {
    return each.tests.empty() &&
           (each.verdict == Verdicts{Verdict::kAC} || each.permitted == Verdicts{Verdict::kAC});
  };
  std::erase_if(submissions, [&](const DeclaredSubmission& declared) {
    return std::ranges::none_of(declared.expectations, demands_all_right);
  });
  for (DeclaredSubmission& declared : submissions)
    declared.expectations = {
        {.permitted = {Verdict::kAC}, .speed = Expectation::Speed::kFastEnough}};
}

CheckReport left_for_later(std::string title) {
  return {std::move(title), "not checked while tests are missing", false};
}

}  // namespace

Verification validate_tests(Problem problem, evaluate::Context& context) {
  Verification verification = check_package(problem, context);
  evaluate::TestCases data;
  const CheckTarget target{problem, context, data};
  target.builder.programs().compile(
      {.reference = false, .checkers = false, .answer_validators = true});
  build_and_check_inputs(target, problem.judging, verification.checks);
  if (auto answers = check_answer_format(target))
    verification.checks.push_back(std::move(*answers));
  if (!can_validate(problem)) verification.checks.push_back(check_validators(target));
  return verification;
}

Verification validate_files(Problem problem, const std::vector<fs::path>& files,
                            const std::string& group, evaluate::Context& context) {
  std::vector<std::string> names;
  std::ranges::transform(problem.judging.groups, std::back_inserter(names), &Group::name);
  const auto model = std::ranges::find(problem.judging.groups, group, &Group::name);
  if (!group.empty() && model == problem.judging.groups.end())
    throw InputError(
        fmt::format("--group: no group is named {}; {}", quote(group), suggest(group, names)));
  Group given{.description = group.empty() ? problem.authoring.description : model->description};
  // Validators that run only where they are named check nothing else, and the last group is
  // usually the one with the fewest constraints.
  const bool has_optional =
      std::ranges::any_of(problem.authoring.validators, &Validator::is_optional);
  const TestSettings usual =
      has_optional ? problem.judging.groups.back().tests.back().settings : TestSettings();
  for (const fs::path& file : files) {
    std::ignore = open_user_file(file);
    given.add({.name = printable(file.string()),
               .input = DataFile{file},
               .place = file,
               .settings = group.empty() ? usual : model->tests[0].settings});
  }
  problem.judging.groups = {std::move(given)};
  problem.authoring.answer_validators.clear();
  return validate_tests(std::move(problem), context);
}

Verification verify(Problem problem, evaluate::Context& context) {
  Verification verification = check_package(problem, context);
  declare_reference(problem);
  const auto lacks_answers = [](const Group& group) {
    return std::ranges::any_of(group.tests, [](const Test& test) { return !test.answer; });
  };
  // Where it is only one of the accepted submissions, its faults are theirs to report.
  if (problem.authoring.reference && problem.authoring.trusts_data &&
      std::ranges::none_of(problem.judging.groups, lacks_answers)) {
    const ProgramSource& source = *problem.authoring.reference;
    if (why_it_cannot_run(source, context) ||
        !context.compiler
             .compile_for(problem.judging, source, language::language_of(source, context.languages))
             .program)
      problem.authoring.reference.reset();
  }
  // evaluate::prepare() would stop at the first fault, so the checks fill this in.
  evaluate::PreparedProblem prepared{problem.name, problem.judging};
  const CheckTarget target{problem, context, prepared.tests};
  target.builder.programs().compile({.answer_validators = true});
  const evaluate::Evaluator evaluator(problem.judging, context, target.builder.programs().cache());
  std::vector<CheckReport>& checks = verification.checks;
  const bool is_whole = build_and_check_inputs(target, problem.judging, checks);
  if (problem.judging.groups.empty()) return verification;
  if (!is_whole) {
    prepared.judging = problem.judging;
    keep_right_submissions(problem.authoring.submissions);
  }
  checks.push_back(check_answers(target, evaluator));
  checks.push_back(check_duplicates(target));
  checks.push_back(is_whole ? check_bounds(target) : left_for_later("bounds"));
  checks.push_back(check_validators(target));
  if (auto answers = check_answer_format(target)) checks.push_back(std::move(*answers));
  if (auto listed = check_samples(target, evaluator)) checks.push_back(std::move(*listed));
  if (std::ranges::any_of(target.tests(),
                          [](const auto& test) { return !test.data->answer.is_set(); })) {
    checks.push_back({"submissions", "not judged while answers are missing", false});
  } else {
    checks.push_back(check_checker(target, evaluator));
    checks.push_back(is_whole ? check_variety(target) : left_for_later("variety"));
    checks.push_back(check_sanitizers(target, evaluator));
    grade::infer_time_limit(problem, prepared, context);
    for (const std::string& warning : problem.warnings)
      checks[0].warn("package", problem.name, warning);
    check_submissions(problem, prepared, context, verification);
  }
  checks.insert(checks.begin() + 4, check_generators(target));
  return verification;
}

}  // namespace judge::verify
