#pragma once

#include <functional>
#include <vector>

#include "classroom/similarity/windows.hpp"

namespace judge::classroom {

/// The longest stretches that the two have in common, in the left one's order. Each is made of
/// windows that `counts` accepts, and no window is in two.
[[nodiscard]] std::vector<Passage> find_passages(const std::vector<Window>& left,
                                                 const std::vector<Window>& right,
                                                 const std::function<bool(std::uint64_t)>& counts);

}  // namespace judge::classroom
