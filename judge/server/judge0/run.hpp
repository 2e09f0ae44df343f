#pragma once

#include <string>

#include "evaluate/context.hpp"
#include "language/program.hpp"
#include "server/judge0/payload.hpp"
#include "server/judge0/result.hpp"

namespace judge::judge0 {

struct RunStatus {
  Verdict verdict;
  Result result;
};

/// One run on the payload's input and under its limits. `box` is that of the program's Recipe.
[[nodiscard]] RunStatus run_program(const Payload& payload, const Program& program,
                                    const std::string& box, Context& context);

}  // namespace judge::judge0
