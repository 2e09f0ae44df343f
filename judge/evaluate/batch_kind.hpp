#pragma once

#include "evaluate/context.hpp"
#include "model/problem.hpp"

namespace judge {

/// Ends standard error where a run printed something, and wrote nothing to the named file.
[[nodiscard]] std::string misplaced_output_note(const Problem& problem);

/// Runs a solution on an input, through the standard streams or the files that the problem names.
[[nodiscard]] Capture run_on_input(const Problem& problem, RunRequest request, const Blob& input,
                                   Context& context);

/// The same for a request that has its input already, or with `input` as its standard input.
[[nodiscard]] Capture capture_output(const Problem& problem, RunRequest request, const Fd& input,
                                     Runner& runner);

}  // namespace judge
