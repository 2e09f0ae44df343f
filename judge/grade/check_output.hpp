#pragma once

#include "check/compare.hpp"
#include "check/function_values.hpp"
#include "model/problem.hpp"

namespace judge {

/// Checks an output the way the problem asks for.
[[nodiscard]] inline CheckResult check_output(const Problem& problem, const Fd& answer,
                                              const Fd& output) {
  return problem.function
             ? compare_values(problem.comparer, problem.function->returns, answer, output)
             : compare(problem.comparer, answer, output);
}

}  // namespace judge
