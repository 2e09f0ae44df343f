#include "base/borrowed_threads.hpp"

#include <system_error>

namespace judge {

void BorrowedThreads::start(std::size_t most) {
  for (std::future<void>& thread : threads_) {
    if (thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready) thread.get();
  }
  threads_.remove_if([](const std::future<void>& thread) { return !thread.valid(); });
  try {
    for (; most > 0 && share_.grow(); --most)
      threads_.push_back(std::async(std::launch::async, [this] { work(); }));
  } catch (const std::system_error&) {
    share_.shrink();  // no thread can be had, and the caller's own will do the work
  }
}

void BorrowedThreads::join() {
  share_.shrink();
  for (std::future<void>& thread : threads_) thread.get();
  threads_.clear();
}

// After an exception the core stays with the share until that ends.
void BorrowedThreads::work() {
  while (!share_.should_shrink() && step_()) {
  }
  share_.shrink();
}

}  // namespace judge
