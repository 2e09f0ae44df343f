#include "mutate/mutate.hpp"

#include "cli/common_options.hpp"
#include "cli/job.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

ExitCode run_mutate(const Arguments& arguments) {
  Destinations destinations(arguments, Destinations::Formats::kAll);
  mutate::MutateOptions options{.saves = arguments.has("save")};
  read_option(arguments, "for", parse_duration, options.time);
  const Problem problem = open_problem_with_limits(arguments, destinations);
  const MutationReport report = run_job(arguments, problem, [&](evaluate::Context& context) {
    return mutate::mutate(problem, options, context);
  });

  print_warnings(report.about.warnings);
  destinations.deliver_all(report, report::format_mutation(report, arguments.has("verbose")));
  return report.count(MutantStatus::kHole) > 0 || report.reference_failure ? kFault : kSuccess;
}

}  // namespace

Command mutate_command() {
  return {"mutate",
          "PROBLEM",
          1,
          1,
          "Measure how many small bugs in the reference the tests would let through",
          "  judge mutate testdata/move-logs\n"
          "  judge mutate problem --for 2m --save\n",
          with_common_options(with_limit_options(
              {{"for", "TIME", "stop after this long (default: try every mutant)"},
               {"save", "", "add few tests to the problem that close all the holes"},
               {"verbose,v", "", "list every mutant"}})),
          run_mutate};
}

}  // namespace judge::cli
