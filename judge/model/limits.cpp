#include "model/limits.hpp"

#include <algorithm>
#include <cmath>

namespace judge {

RunLimits run_limits(const Limits& limits, const Allowance& allowance) {
  const auto allow_time = [&](Duration time) {
    return std::chrono::round<Duration>(time * allowance.time_factor) + allowance.extra_time;
  };
  const Duration cpu = allow_time(limits.time);
  const auto memory = static_cast<double>(limits.memory) * allowance.memory_factor;
  return {.cpu = cpu,
          .wall = limits.wall ? allow_time(*limits.wall) : 2 * cpu + std::chrono::seconds(1),
          .memory = static_cast<Bytes>(memory) + allowance.extra_memory,
          .stack = limits.stack.value_or(limits.memory),
          .output = limits.output,
          .files = limits.files,
          .threads = limits.threads};
}

Limits setter_limits(const Limits& problem) {
  return {.time = problem.setter_time.value_or(
              std::max<Duration>(5 * problem.time, std::chrono::seconds(10))),
          .memory = std::max(2 * problem.memory, 2 * kGiB),
          .output = 2 * kGiB,
          .files = std::max(problem.files, 256 * kMiB),
          .threads = std::max(problem.threads, Limits().threads)};
}

Duration time_limit_for(Duration slowest_accepted, const Timing& timing) {
  const double steps = std::ceil(slowest_accepted * timing.accepted_margin / timing.resolution);
  return std::max(static_cast<long>(steps), 1L) * timing.resolution;
}

}  // namespace judge
