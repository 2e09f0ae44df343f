#pragma once

#include <vector>

#include "model/grading.hpp"
#include "program/program.hpp"
#include "program/runner.hpp"

namespace judge {

/// Runs an ICPC grader, which reads a line "VERDICT SCORE" for each mark and writes one. Throws
/// JudgeError if it does anything else.
[[nodiscard]] Mark run_grader(Runner& runner, const Program& grader, const RunRequest& request,
                              const std::vector<Mark>& marks);

}  // namespace judge
