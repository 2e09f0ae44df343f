#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/run_result.hpp"
#include "model/verdict.hpp"

namespace judge {

/// What a comparer, checker or interactor made of an output.
struct CheckResult {
  bool accepted = true;
  std::string message;
  std::size_t answer_line = 1;  // of the first difference
  std::size_t output_line = 1;
  std::uint64_t answer_offset = 0;  // of the same, from the start of the file
  std::uint64_t output_offset = 0;
  double credit = 1;            // if it is accepted
  std::optional<double> score;  // in place of the credit, where there is no full mark
  bool is_fault = false;        // the checker or interactor itself failed
  bool is_interactive = false;
  bool came_first = false;     // the interactor ended while the submission was still running
  double rejected_credit = 0;  // what a group that adds up its tests pays despite a rejection
  std::string whole_message;   // of which `message` is the start
};

/// What a language's runtime writes to standard error when a program fails.
struct FailureSigns {
  std::vector<std::string> out_of_memory;
  std::vector<std::string> crash;         // of a second thread, which leaves the exit code at 0
  std::vector<std::string> uncaught;      // an exception, whose exit code could pass for a verdict
  int uncaught_code = 1;                  // that exit code
  std::vector<std::string> cannot_start;  // a library or the entry point is missing
};

struct Judgement {
  Verdict verdict = Verdict::kAC;
  std::string message;
};

/// Whether the run stayed within its limits and exited with 0, so that its output counts.
[[nodiscard]] bool ended_well(const RunResult& run);

/// Whether the machine may have made it fail: it finished just too late, or was too slow while
/// cores were short, or was killed within its limits.
[[nodiscard]] bool deserves_another_run(const RunResult& run);

/// The one place where a run becomes a verdict. `check` matters only if the run ended well, or it
/// is a fault, or a rejection that came first.
[[nodiscard]] Judgement classify(const RunResult& run, const RunLimits& limits,
                                 const FailureSigns& signs, const CheckResult& check = {});

/// "exit code 9", or "killed by SIGSEGV (invalid memory access)".
[[nodiscard]] std::string describe(const Exit& exit);

}  // namespace judge
