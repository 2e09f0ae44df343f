#pragma once

#include "execute/executor.hpp"
#include "execute/helper_pool.hpp"

namespace judge::execute {

/// Runs each action in a new process in the sandbox.
class SandboxExecutor : public Executor {
 public:
  /// Throws SandboxUnavailable.
  explicit SandboxExecutor(const SandboxOptions& options)
      : scratch_(options.scratch), helpers_(options) {}

  Outcome run(const Action& action) override;

  /// On this process's standard streams; with `capture`, only on its input.
  Outcome run_on_terminal(const Action& action, bool capture);

  [[nodiscard]] sandbox::Isolation isolation() const override { return helpers_.isolation(); }
  [[nodiscard]] bool has_cgroup() const override { return helpers_.has_cgroup(); }

 private:
  Outcome run_alone(const Action& action);

  fs::path scratch_;
  HelperPool helpers_;
};

}  // namespace judge::execute
