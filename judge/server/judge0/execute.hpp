#pragma once

#include <string>

#include "evaluate/context.hpp"
#include "model/verdict.hpp"

namespace judge::server::judge0 {

struct Execution {
  Verdict verdict;     // the nearest of ours
  std::string result;  // JSON, as it is stored
};

/// Compiles and runs one of Judge0's submissions. Throws JudgeError if the judge is at fault.
[[nodiscard]] Execution execute(const std::string& payload, evaluate::Context& context);

/// The stored result of an Internal Error.
[[nodiscard]] std::string failure(const std::string& message);

}  // namespace judge::server::judge0
