#pragma once

#include "evaluate/context.hpp"
#include "model/grading.hpp"

namespace judge::evaluate {

/// Compiles the problem's grader program, if it has one. That reads a line "VERDICT SCORE" for each
/// mark and writes one; if it does anything else, the returned function throws JudgeError.
[[nodiscard]] CustomGrader compile_grader(const Judging& judging, Context& context);

}  // namespace judge::evaluate
