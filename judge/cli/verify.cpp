#include "verify/verify.hpp"

#include "base/error.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/job.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

template <typename Check>
ExitCode run_checks(const Arguments& arguments, const Check& check) {
  Destinations destinations(arguments, Destinations::Formats::kAll);
  Problem problem = open_problem_with_limits(arguments, destinations);
  Verification result = run_job(arguments, problem, [&](evaluate::Context& context) {
    return check(std::move(problem), context);
  });

  result.is_strict = arguments.has("strict");
  destinations.deliver_all(result, report::format_verification(result, arguments.has("verbose")));
  const std::size_t warnings = result.is_strict ? result.count(Finding::Level::kWarning) : 0;
  return result.count(Finding::Level::kError) + warnings > 0 ? kFault : kSuccess;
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
          "Check a problem's inputs, or the given files, against its constraints",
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
      "Check a whole problem: data, programs, declared submissions and time margins",
      "  judge verify testdata/move-logs --strict\n"
      "  judge verify package.zip --time-limit 3s\n",
      with_common_options(with_limit_options({{"strict", "", "make warnings fail too"}, kVerbose})),
      [](const Arguments& arguments) { return run_checks(arguments, verify::verify); }};
}

}  // namespace judge::cli
