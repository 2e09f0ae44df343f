#pragma once

#include "evaluate/prepare.hpp"

namespace judge::grade {

/// Where a problem states no time limit, sets it from the times of the declared submissions that
/// must be fast enough. Those times are stored, so the limit stays the same from run to run.
void infer_time_limit(Problem& problem, evaluate::PreparedProblem& prepared,
                      evaluate::Context& context);

/// prepare(), and then that.
[[nodiscard]] evaluate::PreparedProblem prepare_with_time_limit(Problem& problem,
                                                                evaluate::Context& context);

}  // namespace judge::grade
