#pragma once

#include "evaluate/prepare.hpp"

namespace judge {

/// Where a problem states no time limit, sets it from the times of the declared submissions that
/// must be fast enough. Those times are stored, so the limit stays the same from run to run.
void infer_time_limit(Problem& problem, PreparedProblem& prepared, Context& context);

/// prepare(), and then that.
[[nodiscard]] PreparedProblem prepare_with_time_limit(Problem& problem, Context& context);

}  // namespace judge
