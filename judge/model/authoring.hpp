#pragma once

#include "model/problem.hpp"

namespace judge {

/// Whether anything says what a valid input is.
[[nodiscard]] bool can_validate(const Problem& problem);

/// Makes the reference the first of the declared submissions, unless it is one already.
void declare_reference(Problem& problem);

}  // namespace judge
