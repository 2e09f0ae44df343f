#include <fmt/core.h>

#include "base/text.hpp"
#include "check/function_values.hpp"
#include "evaluate/kinds.hpp"
#include "language/driver.hpp"

namespace judge::evaluate {

/// The language's driver, which was compiled in, reads the arguments and writes the result.
Evaluation run_pass(const FunctionKind& /*kind*/, execute::Action solution, Pass& pass) {
  return run_pass(BatchKind(), std::move(solution), pass);
}

CheckResult compare_output(const FunctionKind& kind, const Comparer& comparer, const Pass& pass,
                           const execute::Data& output) {
  return check::compare_values(comparer, kind.signature.returns, pass.test.answer.open(),
                               output.open());
}

std::vector<std::string> call_many(execute::Executor& executor, execute::Action function,
                                   std::span<const std::string_view> inputs) {
  std::string all;
  for (const std::string_view input : inputs) {
    all += input;
    if (!input.ends_with('\n')) all += '\n';
  }
  function.environment.push_back(fmt::format("{}={}", language::kCallsVariable, inputs.size()));
  function.input = execute::Data(std::move(all));
  const execute::Outcome outcome = executor.run(function);
  std::vector<std::string> lines = split(outcome.output.read(), '\n');
  lines.pop_back();  // what follows the last whole line
  // A limit that was noticed only at the end could be any call's fault.
  if (lines.size() > inputs.size() || (lines.size() == inputs.size() && !ended_well(outcome.run)))
    lines.clear();
  for (std::string& line : lines) line += '\n';
  return lines;
}

}  // namespace judge::evaluate
