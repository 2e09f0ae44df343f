#include "mutate/mutate.hpp"

#include <algorithm>
#include <chrono>

#include "cli/common_options.hpp"
#include "cli/set_job.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

/// One problem after the other, since each fills the cores. They share the time.
SetResult<MutationReport> mutate_set(const Arguments& arguments, classroom::Assignment& assignment,
                                     const mutate::MutateOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const auto mutate_one = [&](const classroom::Exercise& exercise, evaluate::Context& context) {
    mutate::MutateOptions own = options;
    if (options.time) {
      const auto spent = std::chrono::floor<Duration>(std::chrono::steady_clock::now() - start);
      const long left = &assignment.exercises.back() - &exercise + 1;
      own.time = std::max((*options.time - spent) / left,
                          *options.time / (2 * std::ssize(assignment.exercises)));
    }
    return mutate::mutate(exercise.problem, own, context);
  };
  return run_on_set<MutationReport>(arguments, assignment, mutate_one, /*width=*/1);
}

ExitCode run_mutate(const Arguments& arguments) {
  Destinations destinations(arguments, Destinations::Formats::kAll);
  mutate::MutateOptions options{.saves = arguments.has("save")};
  read_option(arguments, "for", parse_duration, options.time);
  classroom::Assignment assignment =
      open_assignment(arguments, destinations, classroom::Purpose::kCheck);
  if (!assignment.file.empty()) {
    const SetResult<MutationReport> set = mutate_set(arguments, assignment, options);
    for (const auto& entry : set.problems) {
      if (entry.result) print_warnings(entry.result->about.warnings);
    }
    destinations.deliver_all(set, report::format_set(set, arguments.has("verbose")));
    return exit_code_of(set);
  }
  const Problem& problem = assignment.exercises[0].problem;
  const MutationReport report = run_job(arguments, problem, [&](evaluate::Context& context) {
    return mutate::mutate(problem, options, context);
  });

  print_warnings(report.about.warnings);
  destinations.deliver_all(report, report::format_mutation(report, arguments.has("verbose")));
  return report.fails() ? kFault : kSuccess;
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
              {{"for", "TIME",
                "stop after this long, which a set's problems share (default: try every mutant)"},
               {"save", "", "add few tests to the problem that close all the holes"},
               {"verbose,v", "", "list every mutant"}})),
          run_mutate};
}

}  // namespace judge::cli
