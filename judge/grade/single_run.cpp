#include "grade/single_run.hpp"

#include <utility>

namespace judge::grade {

RunReport compile_and_run(const SingleRun& run, evaluate::Context& context) {
  context.progress({"compiling", 0, 1, run.source.native()});
  const language::Compilation compiled =
      context.compiler.compile({.path = run.source, .author = Author::kContestant}, *run.language);
  run.on_compiled(compiled);
  RunReport report{run.source,
                   run.language->id,
                   context.describe_sandbox(),
                   compiled.log,
                   {.verdict = Verdict::kCE}};
  if (!compiled.program) return report;

  const execute::Action action = compiled.program->action(run.limits, run.arguments);
  const execute::Outcome outcome =
      context.sandbox.value().run_on_terminal(action, run.captures_output);
  const RunResult& result = outcome.run;
  auto [verdict, message] = compiled.program->judge_unchecked(action.limits, result);
  if (verdict == Verdict::kRE) context.compiler.require_working(*run.language);
  report.test = {"", verdict, 0, result.cpu, result.wall, result.peak_memory, std::move(message)};
  report.exit = result.exit;
  report.error_tail = result.error_tail;
  if (run.captures_output) report.output = outcome.output.read(run.limits.output);
  return report;
}

}  // namespace judge::grade
