#pragma once

#include "grade/workshop.hpp"
#include "model/problem.hpp"

namespace judge {

/// Runs a solution on an input, through the standard streams or the files that the problem names.
[[nodiscard]] Capture run_on_input(const Problem& problem, RunRequest request, const Blob& input,
                                   Workshop& workshop);

}  // namespace judge
