#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/function_inputs.hpp"
#include "check/function_values.hpp"
#include "evaluate/kinds.hpp"
#include "language/driver.hpp"

namespace judge::evaluate {

constexpr Bytes kLongestReason = 200;

/// The language's driver, which was compiled in, reads the arguments and writes the result.
Evaluation run_pass(const FunctionKind& /*kind*/, execute::Action solution, Pass& pass) {
  Evaluation evaluation = run_pass(BatchKind(), std::move(solution), pass);
  const std::string mark = ended_well(evaluation.run) ? evaluation.output.read(1) : "";
  if (mark == language::kFaultMark) {
    const std::string reason = evaluation.output.read(kLongestReason).substr(1);
    evaluation.check = {false, abbreviate(trim(reason), kLongestReason)};
  } else if (mark == language::kUnsizedMark && pass.test.answer.size() == 0) {
    evaluation.check = {false, "with no answer to compare, it must return its array's length too"};
  } else if (mark == language::kUnsizedMark) {
    evaluation.output = execute::Data(
        check::cut_to_answer(evaluation.output.read().substr(1), pass.test.answer.open()));
  }
  return evaluation;
}

CheckResult compare_output(const FunctionKind& kind, const Comparer& comparer, const Pass& pass,
                           const execute::Data& output) {
  return check::compare_values(comparer, check::answer_type(kind.signature, pass.test.input.open()),
                               pass.test.answer.open(), output.open());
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
  // A marked result is judged in a run of its own.
  lines.erase(std::ranges::find_if(lines,
                                   [](const std::string& line) {
                                     return line.starts_with(language::kFaultMark) ||
                                            line.starts_with(language::kUnsizedMark);
                                   }),
              lines.end());
  for (std::string& line : lines) line += '\n';
  return lines;
}

}  // namespace judge::evaluate
