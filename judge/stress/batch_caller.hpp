#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <span>

#include "evaluate/test_case.hpp"
#include "execute/executor.hpp"
#include "language/program.hpp"
#include "stress/case.hpp"

namespace judge::stress {

/// Calls functions on many cases in one process, for as long as that gives what separate processes
/// would. Thread-safe.
class BatchCaller {
 public:
  /// Gets a case's place, and the result unless the case must be run alone. Returns whether to go
  /// on.
  using Visit = std::function<bool(std::size_t, std::optional<std::string>)>;

  explicit BatchCaller(execute::Executor& executor) : executor_(executor) {}

  /// Visits the cases in order. Returns false if the visitor or the deadline ended that.
  bool call(const language::Program& program, const Limits& limits, const evaluate::TestCase& model,
            std::span<const Case> cases, const Search& search, const Visit& visit) const;

  /// Has every later case of this program run alone.
  void stop_batching(const language::Program& program) const;

 private:
  [[nodiscard]] bool can_batch(const language::Program& program) const;
  [[nodiscard]] std::vector<std::string> call_once(const language::Program& program,
                                                   const Limits& limits,
                                                   const evaluate::TestCase& model,
                                                   std::span<const Case> cases) const;

  execute::Executor& executor_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> stateful_;  // programs in which one call affects the next
};

}  // namespace judge::stress
