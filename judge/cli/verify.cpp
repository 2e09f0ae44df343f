#include "verify/verify.hpp"

#include "base/error.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/set_job.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

template <typename Check>
ExitCode run_checks(const Arguments& arguments, const Check& check) {
  Destinations destinations(arguments, Destinations::Formats::kAll);
  classroom::Assignment assignment =
      open_assignment(arguments, destinations, classroom::Purpose::kCheck);
  const auto check_one = [&](classroom::Exercise& exercise, evaluate::Context& context) {
    Verification result = check(std::move(exercise.problem), context);
    result.is_strict = arguments.has("strict");
    return result;
  };
  if (assignment.file.empty()) {
    classroom::Exercise& only = assignment.exercises[0];
    const Verification result = run_job(arguments, only.problem, [&](evaluate::Context& context) {
      return check_one(only, context);
    });
    destinations.deliver_all(result, report::format_verification(result, arguments.has("verbose")));
    return result.fails() ? kFault : kSuccess;
  }
  if (arguments.operands.size() > 1)
    throw InputError(arguments.operands[0] +
                     " holds several problems; name the one that the inputs are for");
  const auto set = run_on_set<Verification>(arguments, assignment, check_one);
  destinations.deliver_all(set, report::format_set(set, arguments.has("verbose")));
  return exit_code_of(set);
}

ExitCode run_validate(const Arguments& arguments) {
  const std::vector<fs::path> files(arguments.operands.begin() + 1, arguments.operands.end());
  if (files.empty() && arguments.has("group"))
    throw InputError(
        "--group says what given files are checked against; name some after the problem");
  return run_checks(arguments, [&](Problem problem, evaluate::Context& context) {
    return files.empty() ? verify::validate_tests(std::move(problem), context)
                         : verify::validate_files(std::move(problem), files,
                                                  arguments.value("group").value_or(""), context);
  });
}

const Option kVerbose{"verbose,v", "", "show every finding"};

}  // namespace

Command validate_command() {
  return {"validate",
          "PROBLEM [INPUT...]",
          1,
          SIZE_MAX,
          "Check the inputs of a problem or a set, or the given files, against the constraints",
          "  judge validate testdata/move-logs\n"
          "  judge validate problem new-test.in --group small\n",
          with_common_options(
              {{"group", "NAME", "hold the given files to this group's constraints"}, kVerbose}),
          run_validate};
}

Command verify_command() {
  return {
      "verify",
      "PROBLEM",
      1,
      1,
      "Check a problem or a whole set: data, programs, declared submissions and time margins",
      "  judge verify testdata/move-logs --strict\n"
      "  judge verify contest/assignment.yaml --report contest.html\n"
      "  judge verify package.zip --time-limit 3s\n",
      with_common_options(with_limit_options({{"strict", "", "make warnings fail too"}, kVerbose})),
      [](const Arguments& arguments) { return run_checks(arguments, verify::verify); }};
}

}  // namespace judge::cli
