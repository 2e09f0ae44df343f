#include <unistd.h>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "grade/find_submission.hpp"
#include "grade/single_run.hpp"
#include "report/json.hpp"
#include "report/table.hpp"

namespace judge::cli {
namespace {

std::string describe_run(const TestReport& test) {
  if (test.verdict == Verdict::kCE) return "CE (compile error)";
  const std::string usage =
      fmt::format("{} of CPU time, {}", format_duration(test.cpu), format_size(test.memory));
  if (test.verdict == Verdict::kAC) return "finished: " + usage;
  return fmt::format("{}: {}; {}", report::describe(test.verdict), split(test.message, '\n')[0],
                     usage);
}

ExitCode run_program(const Arguments& arguments) {
  const Destinations destinations(arguments);
  const bool wants_json = arguments.has("json");
  const fs::path path = arguments.operands[0];
  const language::Languages languages(config_folder());
  report::ProgressLine progress;
  std::vector<std::string> notes;
  const grade::SingleRun run{
      .source = path,
      .language = &grade::find_language(path, languages, language_from(arguments, languages)),
      .arguments = {arguments.operands.begin() + 1, arguments.operands.end()},
      .limits = limits_from(arguments).applied_to({}),
      .captures_output = wants_json,
      .on_compiled = [&](const language::Compilation& compiled) {
        progress.clear();
        if (!wants_json && !compiled.log.empty()) print_note(trim(compiled.log));
        notes = compiled.notes;
      }};
  evaluate::Context context(languages, context_options(arguments, {path.parent_path()}, progress));
  const RunReport report = grade::compile_and_run(run, context);

  const bool succeeded = report.test.verdict == Verdict::kAC;
  if (!wants_json && (!succeeded || isatty(STDERR_FILENO) == 1))
    print_note(describe_run(report.test));
  if (!succeeded) print_warnings(notes);
  destinations.deliver(report::json_fields(report), "");
  return succeeded ? kSuccess : kFault;
}

}  // namespace

Command run_command() {
  return {"run",
          "SOURCE [-- ARGUMENT...]",
          1,
          SIZE_MAX,
          "Compile one program and run it in the sandbox, on this terminal's streams",
          "  judge run solution.cpp < input.txt\n"
          "  judge run generator.py --time-limit 10s -- 42 100\n",
          with_common_options(with_submission_options({})),
          run_program};
}

}  // namespace judge::cli
