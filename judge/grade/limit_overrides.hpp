#pragma once

#include <optional>

#include "model/limits.hpp"

namespace judge::grade {

/// Limits that the user gives in place of a problem's own.
struct LimitOverrides {
  std::optional<Duration> time;
  std::optional<Bytes> memory;

  [[nodiscard]] Limits applied_to(Limits limits) const {
    // The problem's own wall limit was chosen for its own time limit.
    if (time) limits.wall.reset();
    limits.time = time.value_or(limits.time);
    limits.memory = memory.value_or(limits.memory);
    return limits;
  }
};

}  // namespace judge::grade
