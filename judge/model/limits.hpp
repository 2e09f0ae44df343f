#pragma once

#include <chrono>
#include <optional>

#include "base/run_result.hpp"
#include "base/units.hpp"

namespace judge {

/// The limits on a submission, as a problem states them.
struct Limits {
  Duration time = std::chrono::seconds(2);
  Bytes memory = 256 * kMiB;
  Bytes output = 64 * kMiB;
  Bytes files = 64 * kMiB;
  unsigned threads = 64;
  std::optional<Duration> wall;          // else twice the time limit and a second
  std::optional<Bytes> stack;            // else the memory limit
  std::optional<Bytes> code;             // of all its sources
  std::optional<Duration> compile_time;  // else the language's
  std::optional<Bytes> compile_memory;
  std::optional<Duration> setter_time;  // for the problem's own programs
};

/// What a language gets on top of a problem's limits.
struct Allowance {
  double time_factor = 1;
  Duration extra_time{};
  double memory_factor = 1;
  Bytes extra_memory = 0;
};

[[nodiscard]] RunLimits run_limits(const Limits& limits, const Allowance& allowance = {});

/// For the problem's own programs. Generous: whether the reference is fast enough is another
/// question than what the answers are.
[[nodiscard]] Limits setter_limits(const Limits& problem);

/// How the time limit should stand to the declared submissions.
struct Timing {
  double accepted_margin = 2;    // the limit over the slowest that must be fast enough
  double too_slow_margin = 1.5;  // the fastest that must be too slow, over the limit
  Duration resolution = std::chrono::seconds(1);
  bool is_inferred = false;  // the problem states no limit, so they must be measured
};

/// The least multiple of the resolution that leaves the margin above `slowest_accepted`.
[[nodiscard]] Duration time_limit_for(Duration slowest_accepted, const Timing& timing);

}  // namespace judge
