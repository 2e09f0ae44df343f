#pragma once

#include <vector>

#include "hunt/hunt.hpp"

namespace judge {

/// A few solved inputs at the description's greatest sizes, the same on every run. A short search
/// meets too few of them to make a narrow type overflow.
[[nodiscard]] std::vector<hunt::Case> draw_large_inputs(const Problem& problem,
                                                        const hunt::Hunter& hunter,
                                                        const hunt::Search& bounds);

}  // namespace judge
