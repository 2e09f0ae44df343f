#pragma once

#include <string>

#include "execute/sandbox_executor.hpp"
#include "language/program.hpp"
#include "server/judge0/order.hpp"
#include "server/judge0/result.hpp"

namespace judge::judge0 {

struct Outcome {
  Verdict verdict;
  Result result;
};

/// One run on the order's input and under its limits. `box` is that of the program's Recipe.
[[nodiscard]] Outcome run_program(const Order& order, const Program& program,
                                  const std::string& box, Runner& runner);

}  // namespace judge::judge0
