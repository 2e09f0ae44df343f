#pragma once

#include "evaluate/prepare.hpp"

namespace judge::formats {

/// Adds a warning to the problem if its data is not what its lock, or its package, records.
void warn_of_stale_lock(Problem& problem, const evaluate::PreparedProblem& prepared);

}  // namespace judge::formats
