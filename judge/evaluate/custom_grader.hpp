#pragma once

#include <vector>

#include "execute/sandbox_executor.hpp"
#include "language/program.hpp"
#include "model/grading.hpp"

namespace judge {

/// Runs an ICPC grader, which reads a line "VERDICT SCORE" for each mark and writes one. Throws
/// JudgeError if it does anything else.
[[nodiscard]] Mark run_grader(Runner& runner, const Program& grader, const RunRequest& request,
                              const std::vector<Mark>& marks);

}  // namespace judge
