#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/run_result.hpp"
#include "model/verdict.hpp"

namespace judge {

/// What a comparer made of an output.
struct CheckResult {
  bool accepted = true;
  std::string message;
  std::size_t answer_line = 1;  // of the first difference
  std::size_t output_line = 1;
};

/// What a language's runtime writes to standard error when a program fails.
struct FailureSigns {
  std::vector<std::string> out_of_memory;
  std::vector<std::string> crash;  // of a second thread, which leaves the exit code at 0
};

struct Judgement {
  Verdict verdict = Verdict::kAC;
  std::string message;
};

/// Whether the run stayed within its limits and exited with 0, so that its output counts.
[[nodiscard]] bool ended_well(const RunResult& run);

/// The one place where a run becomes a verdict. `check` matters only if the run ended well.
[[nodiscard]] Judgement classify(const RunResult& run, const RunLimits& limits,
                                 const FailureSigns& signs, const CheckResult& check = {});

/// "exit code 9", or "killed by SIGSEGV (invalid memory access)".
[[nodiscard]] std::string describe(const Exit& exit);

}  // namespace judge
