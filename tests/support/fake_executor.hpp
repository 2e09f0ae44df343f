#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "execute/executor.hpp"

namespace judge::test {

/// Starts no process. By default an action succeeds at once, and prints its input.
class FakeExecutor : public Executor {
 public:
  Outcome run(const Action& action) override {
    {
      const std::scoped_lock lock(mutex_);
      actions_.push_back(action);
    }
    return respond(action);
  }

  [[nodiscard]] Isolation isolation() const override { return Isolation::kNamespaces; }
  [[nodiscard]] bool has_cgroup() const override { return false; }

  /// In the order in which they began.
  [[nodiscard]] std::vector<Action> actions() const {
    const std::scoped_lock lock(mutex_);
    return actions_;
  }

  std::function<Outcome(const Action&)> respond = [](const Action& action) {
    return Outcome{.output = action.input, .peer = std::vector<Outcome>(action.peer.size())};
  };

 private:
  mutable std::mutex mutex_;
  std::vector<Action> actions_;
};

}  // namespace judge::test
