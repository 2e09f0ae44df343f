#include <unistd.h>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "report/json.hpp"

namespace judge {
namespace {

std::string describe_run(const RunReport& report) {
  const TestReport& test = report.test;
  if (test.verdict == Verdict::kCE) return "CE (compile error)";
  const std::string usage =
      fmt::format("{} of CPU time, {}", format_duration(test.cpu), format_size(test.memory));
  if (test.verdict == Verdict::kAC) return "finished: " + usage;
  return fmt::format("{} ({}): {}; {}", code_of(test.verdict), meaning_of(test.verdict),
                     split(test.message, '\n')[0], usage);
}

ExitCode run_program(const Arguments& arguments) {
  const Destinations destinations(arguments);
  const bool wants_json = arguments.has("json");
  const fs::path path = arguments.operands[0];
  const Languages languages(config_folder());
  const Language& language = language_from(arguments, path, languages);
  const Limits limits = limits_from(arguments, {});

  ProgressLine progress;
  Context context(languages, context_options(arguments, {path.parent_path()}, progress));
  context.progress({"compiling", 0, 1, path.native()});
  const Compilation compiled =
      context.compiler.compile({.path = path, .author = Author::kContestant}, language);
  const std::optional<Program>& program = compiled.program;
  progress.clear();
  if (!wants_json && !compiled.log.empty()) print_note(trim(compiled.log));

  RunReport report{
      path, language.id, context.describe_sandbox(), compiled.log, {.verdict = Verdict::kCE}};
  if (program) {
    const Action action =
        program->action(limits, {arguments.operands.begin() + 1, arguments.operands.end()});
    const Outcome outcome = context.sandbox.value().run_on_terminal(action, /*capture=*/wants_json);
    const RunResult& result = outcome.run;
    auto [verdict, message] = program->judge_unchecked(action.limits, result);
    if (verdict == Verdict::kRE) context.compiler.require_working(language);
    report.test = {"", verdict, 0, result.cpu, result.wall, result.peak_memory, std::move(message)};
    report.exit = result.exit;
    report.error_tail = result.error_tail;
    if (wants_json) report.output = outcome.output.read(limits.output);
  }
  const bool succeeded = report.test.verdict == Verdict::kAC;
  if (!wants_json && (!succeeded || isatty(STDERR_FILENO) == 1)) print_note(describe_run(report));
  if (!succeeded) print_warnings(compiled.notes);
  destinations.deliver([&] { return run_json(report); }, "");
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

}  // namespace judge
