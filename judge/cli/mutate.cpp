#include "mutate/mutate.hpp"

#include <unistd.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "formats/load.hpp"
#include "report/csv.hpp"
#include "report/junit.hpp"
#include "report/mutation.hpp"

namespace judge {
namespace {

MutateOptions mutate_options(const Arguments& arguments) {
  MutateOptions options{.saves = arguments.has("save")};
  try {
    if (const auto text = arguments.value("for")) options.time = parse_duration(*text);
  } catch (const InputError& error) {
    throw InputError(std::string("--for: ") + error.what());
  }
  return options;
}

ExitCode run_mutate(const Arguments& arguments) {
  Destinations destinations(arguments, Destinations::Formats::kAll);
  const MutateOptions options = mutate_options(arguments);
  Problem problem = load_problem(arguments.operands[0]);
  destinations.protect(problem);
  problem.judging.limits = limits_from(arguments, problem.judging.limits);
  if (arguments.has("time-limit")) problem.authoring.timing.is_inferred = false;
  const Languages languages(config_folder());

  ProgressLine progress;
  Context context(languages, context_options(arguments, folders_of(problem), progress));
  const MutationReport report = mutate(problem, options, context);
  progress.clear();
  print_warnings(report.about.warnings);
  destinations.deliver_all(
      {{ReportFormat::kJson, [&](const ChunkSink& sink) { sink(mutation_json(report)); }},
       {ReportFormat::kCsv, [&](const ChunkSink& sink) { sink(mutation_csv(report)); }},
       {ReportFormat::kJunit, [&](const ChunkSink& sink) { write_mutation_junit(report, sink); }},
       {ReportFormat::kHtml, [&](const ChunkSink& sink) { sink(mutation_page(report)); }}},
      format_mutation(report, painter_for(STDOUT_FILENO), arguments.has("verbose")));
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

}  // namespace judge
