#include "check/compare.hpp"
#include "evaluate/kinds.hpp"
#include "execute/output_files.hpp"

namespace judge::evaluate {

std::string misplaced_output_note(const BatchKind& kind) {
  return "[the output belongs in " + kind.output_file + ", not on standard output]\n";
}

Evaluation run_pass(const BatchKind& kind, execute::Action solution, Pass& pass) {
  (kind.input_file.empty() ? solution.input : solution.files[kind.input_file]) = pass.test.input;
  if (!kind.output_file.empty()) {
    solution.limits.files += solution.limits.output;
    solution.output_files = {execute::literal_pattern(kind.output_file)};
  }
  execute::Outcome outcome = pass.executor.run(solution);
  Evaluation evaluation{
      .run = std::move(outcome.run), .output = outcome.output, .errors = outcome.errors};
  if (kind.output_file.empty()) return evaluation;
  evaluation.output = outcome.files.try_emplace(kind.output_file, std::string()).first->second;
  if (evaluation.output.size() > solution.limits.output) evaluation.run.exceeded = Limit::kOutput;
  if (evaluation.output.size() == 0 && outcome.output.size() > 0)
    evaluation.run.error_tail += misplaced_output_note(kind);
  return evaluation;
}

CheckResult compare_output(const BatchKind& /*kind*/, const Comparer& comparer, const Pass& pass,
                           const execute::Data& output) {
  return check::compare(comparer, pass.test.answer.open(), output.open());
}

}  // namespace judge::evaluate
