#include "verify/verify.hpp"

#include <unistd.h>

#include "base/error.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/job.hpp"
#include "report/csv.hpp"
#include "report/gradebook_page.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/verification.hpp"

namespace judge::cli {
namespace {

template <typename Check>
ExitCode run_checks(const Arguments& arguments, const Check& check) {
  Destinations destinations(arguments, Destinations::Formats::kAll);
  Problem problem = open_problem_with_limits(arguments, destinations);
  const Verification result = run_job(arguments, problem, [&](evaluate::Context& context) {
    return check(std::move(problem), context);
  });

  destinations.deliver_all(
      {{ReportFormat::kJson,
        [&](const ChunkSink& sink) { sink(report::verification_json(result)); }},
       {ReportFormat::kCsv, [&](const ChunkSink& sink) { sink(report::verification_csv(result)); }},
       {ReportFormat::kJunit,
        [&](const ChunkSink& sink) {
          report::write_verification_junit(result, arguments.has("strict"), sink);
        }},
       {ReportFormat::kHtml,
        [&](const ChunkSink& sink) { report::write_verification_page(result, sink); }}},
      report::format_verification(result, report::painter_for(STDOUT_FILENO),
                                  arguments.has("verbose")));
  const std::size_t warnings = arguments.has("strict") ? result.count(Finding::Level::kWarning) : 0;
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

ExitCode run_verify(const Arguments& arguments) {
  return run_checks(arguments, verify::verify);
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
      run_verify};
}

}  // namespace judge::cli
