#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "grade/grader.hpp"

namespace judge {

/// Compiles submissions in the background, since building a problem's tests begins with a few long
/// compiles that leave cores idle. The compiler keeps the results for grade().
class HeadStart {
 public:
  /// All the arguments must outlive it. With one job it does nothing.
  HeadStart(const Problem& problem, const std::vector<Submission>& submissions, Context& context);
  HeadStart(const HeadStart&) = delete;
  HeadStart& operator=(const HeadStart&) = delete;
  ~HeadStart() { finish(); }

  /// Begins no further compile.
  void stop() { is_stopped_ = true; }

  /// Also waits for those that have begun.
  void finish();

 private:
  std::atomic<bool> is_stopped_ = false;
  std::atomic<std::size_t> next_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace judge
