#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "cli/job.hpp"
#include "formats/lock_file.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

ExitCode run_generate(const Arguments& arguments) {
  Destinations destinations(arguments);
  const bool is_check = arguments.has("check");
  const auto out = arguments.value("out");
  if (is_check && out) throw InputError("--check writes nothing, so it does not go with --out");
  if (out && (out->empty() || (fs::exists(*out) && !fs::is_directory(*out)))) {
    throw InputError(
        fmt::format("--out {} is not a folder; give a folder or a new name", quote(*out)));
  }
  const Problem problem = open_problem(arguments, destinations);
  print_warnings(problem.warnings);
  const Generation result = run_job(arguments, problem, [&](evaluate::Context& context) {
    return formats::generate_tests(problem, is_check, out, destinations.writer(), context);
  });

  destinations.deliver(report::json_fields(result), report::format_generation(result));
  return result.only_compared && !result.changes.empty() ? kFault : kSuccess;
}

}  // namespace

Command generate_command() {
  return {"generate",
          "PROBLEM",
          1,
          1,
          "Build a problem's inputs and answers, and record their hashes in judge.lock",
          "  judge generate testdata/move-logs\n"
          "  judge generate testdata/move-logs --out tests\n"
          "  judge generate testdata/move-logs --check\n",
          with_common_options(
              {{"out", "DIR", "also write DIR/GROUP/NAME.in and .ans"},
               {"check", "", "build afresh, write nothing, and fail if judge.lock differs"}}),
          run_generate};
}

}  // namespace judge::cli
