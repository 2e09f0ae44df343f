#pragma once

#include <string>

#include "evaluate/context.hpp"
#include "language/program.hpp"
#include "server/judge0/payload.hpp"
#include "server/judge0/result.hpp"

namespace judge::server::judge0 {

struct RunStatus {
  Verdict verdict;
  Result result;
};

/// One run on the payload's input and under its limits. `box` is that of the program's Recipe.
[[nodiscard]] RunStatus run_program(const Payload& payload, const language::Program& program,
                                    const std::string& box, evaluate::Context& context);

}  // namespace judge::server::judge0
