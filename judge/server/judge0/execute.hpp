#pragma once

#include "evaluate/context.hpp"
#include "model/verdict.hpp"
#include "server/judge0/result.hpp"

namespace judge::server::judge0 {

struct Execution {
  Verdict verdict;  // the nearest of ours
  Result result;
};

/// Compiles and runs one of Judge0's submissions. Throws JudgeError if the judge is at fault.
[[nodiscard]] Execution execute(const Payload& payload, evaluate::Context& context);

}  // namespace judge::server::judge0
