#pragma once

#include <cstddef>
#include <functional>

namespace judge {

/// Calls `work` with each index below `count`, on up to `jobs` threads. After an exception no new
/// index is started, and the one from the lowest index is thrown again, whatever `jobs` is.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace judge
