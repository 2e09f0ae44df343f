#include <utility>

#include "evaluate/kinds.hpp"
#include "language/outputs.hpp"

namespace judge::evaluate {

Evaluation run_pass(const OutputOnlyKind& kind, execute::Action solution, Pass& pass) {
  if (!solution.program.digest.empty()) return run_pass(kind.program, std::move(solution), pass);
  // Outputs that were handed in make a program with nothing to run, and a file for each test.
  const auto file = solution.files.find(pass.test.output_name);
  if (file == solution.files.end()) {
    // The statement shows a sample's answer, so nobody is asked to copy it.
    if (pass.test.is_output_optional) return {.output = pass.test.answer};
    return {.check = {.accepted = false,
                      .message = "no output was handed in for this test; name its file " +
                                 language::output_file_name(pass.test.output_name)},
            .output = execute::Data(std::string())};
  }
  Evaluation evaluation{.output = file->second};
  if (file->second.size() > solution.limits.output) evaluation.run.exceeded = Limit::kOutput;
  return evaluation;
}

CheckResult compare_output(const OutputOnlyKind& kind, const Comparer& comparer, const Pass& pass,
                           const execute::Data& output) {
  return compare_output(kind.program, comparer, pass, output);
}

}  // namespace judge::evaluate
