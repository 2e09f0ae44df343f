#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "evaluate/evaluator.hpp"

namespace judge::evaluate {

// What differs among the kinds of problem. Each has these two functions, in a file of its own:
//
//   run_pass()        runs the solution once, and says what its output is
//   compare_output()  checks that output where the problem has no checker program

/// One run of a solution on a test, with the runs that check it.
struct Pass {
  const Evaluator::Rules& rules;
  execute::Executor& executor;
  TestCase test;  // with the input of this pass
  std::map<std::string, execute::Data>
      kept;  // what the checker or interactor left in the pass before
  std::map<std::string, execute::Data> feedback;  // and in this one
  execute::Data output_before_prompt;  // set if the output ends in a closing "Press Enter"
};

[[nodiscard]] Evaluation run_pass(const BatchKind& kind, execute::Action solution, Pass& pass);
[[nodiscard]] CheckResult compare_output(const BatchKind& kind, const Comparer& comparer,
                                         const Pass& pass, const execute::Data& output);

/// Ends standard error where a run printed something, and wrote nothing to the named file.
[[nodiscard]] std::string misplaced_output_note(const BatchKind& kind);

[[nodiscard]] Evaluation run_pass(const FunctionKind& kind, execute::Action solution, Pass& pass);
[[nodiscard]] CheckResult compare_output(const FunctionKind& kind, const Comparer& comparer,
                                         const Pass& pass, const execute::Data& output);

/// Calls a function on each input in one process. Returns a line for each call that returned,
/// which is fewer if the process crashed or met a limit.
[[nodiscard]] std::vector<std::string> call_many(execute::Executor& executor,
                                                 execute::Action function,
                                                 std::span<const std::string_view> inputs);

[[nodiscard]] Evaluation run_pass(const InteractiveKind& kind, execute::Action solution,
                                  Pass& pass);
[[nodiscard]] CheckResult compare_output(const InteractiveKind& kind, const Comparer& comparer,
                                         const Pass& pass, const execute::Data& output);

[[nodiscard]] Evaluation run_pass(const OutputOnlyKind& kind, execute::Action solution, Pass& pass);
[[nodiscard]] CheckResult compare_output(const OutputOnlyKind& kind, const Comparer& comparer,
                                         const Pass& pass, const execute::Data& output);

}  // namespace judge::evaluate
