#pragma once

#include "execute/action.hpp"

namespace judge::execute {

/// Runs actions: in the sandbox, through the cache, or as a fake in tests. Thread-safe.
class Executor {
 public:
  virtual ~Executor() = default;

  /// A program's failure is an outcome. The judge's own throws JudgeError.
  virtual Outcome run(const Action& action) = 0;

  [[nodiscard]] virtual sandbox::Isolation isolation() const = 0;
  [[nodiscard]] virtual bool has_cgroup() const = 0;
};

}  // namespace judge::execute
