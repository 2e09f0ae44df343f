#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "execute/executor.hpp"

namespace judge::test {

/// Starts no process. By default an action succeeds at once, and prints its input.
class FakeExecutor : public execute::Executor {
 public:
  execute::Outcome run(const execute::Action& action) override {
    {
      const std::scoped_lock lock(mutex_);
      actions_.push_back(action);
    }
    return respond(action);
  }

  [[nodiscard]] sandbox::Isolation isolation() const override {
    return sandbox::Isolation::kNamespaces;
  }
  [[nodiscard]] bool has_cgroup() const override { return false; }

  /// In the order in which they began.
  [[nodiscard]] std::vector<execute::Action> actions() const {
    const std::scoped_lock lock(mutex_);
    return actions_;
  }

  std::function<execute::Outcome(const execute::Action&)> respond =
      [](const execute::Action& action) {
        return execute::Outcome{.output = action.input,
                                .peer = std::vector<execute::Outcome>(action.peer.size())};
      };

 private:
  mutable std::mutex mutex_;
  std::vector<execute::Action> actions_;
};

}  // namespace judge::test
