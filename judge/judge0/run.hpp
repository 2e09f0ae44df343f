#pragma once

#include <string>

#include "judge0/order.hpp"
#include "judge0/result.hpp"
#include "program/program.hpp"
#include "program/runner.hpp"

namespace judge::judge0 {

struct Outcome {
  Verdict verdict;
  Result result;
};

/// One run on the order's input and under its limits. `box` is that of the program's Recipe.
[[nodiscard]] Outcome run_program(const Order& order, const Program& program,
                                  const std::string& box, Runner& runner);

}  // namespace judge::judge0
