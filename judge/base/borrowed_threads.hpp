#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <list>

#include "base/core_pool.hpp"

namespace judge {

/// Threads on idle cores. Each repeats a step until that returns false or the core is wanted.
/// For the thread that owns the share; the destructor waits for them.
class BorrowedThreads {
 public:
  BorrowedThreads(CorePool::Share& share, std::function<bool()> step)
      : share_(share), step_(std::move(step)) {}

  /// Starts up to `most` more. Throws what the step of one that has ended threw.
  void start(std::size_t most);

  /// Waits for them all, and meanwhile frees the caller's core. Throws what a step threw.
  void join();

 private:
  void work();

  CorePool::Share& share_;
  std::function<bool()> step_;
  std::list<std::future<void>> threads_;
};

}  // namespace judge
