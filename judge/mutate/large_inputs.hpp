#pragma once

#include <vector>

#include "stress/tester.hpp"

namespace judge::mutate {

/// A few solved inputs at the description's greatest sizes, the same on every run. A short search
/// meets too few of them to make a narrow type overflow.
[[nodiscard]] std::vector<stress::Case> draw_large_inputs(const Problem& problem,
                                                          const stress::Tester& tester,
                                                          const stress::Search& bounds);

}  // namespace judge::mutate
