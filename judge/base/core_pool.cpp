#include "base/core_pool.hpp"

#include <system_error>

namespace judge {

CorePool::Share::Share(CorePool& pool) : pool_(pool) {
  std::unique_lock lock(pool_.mutex_);
  ++pool_.waiting_;
  pool_.freed_.wait(lock, [this] { return pool_.free_ > 0; });
  --pool_.waiting_;
  --pool_.free_;
}

CorePool::Share::~Share() {
  const std::scoped_lock lock(pool_.mutex_);
  pool_.free_ += held_;
  pool_.freed_.notify_all();
}

bool CorePool::Share::grow() {
  const std::scoped_lock lock(pool_.mutex_);
  if (pool_.free_ <= pool_.waiting_) return false;
  --pool_.free_;
  ++held_;
  return true;
}

void CorePool::Share::shrink() {
  const std::scoped_lock lock(pool_.mutex_);
  if (held_ == 1) return;
  --held_;
  ++pool_.free_;
  pool_.freed_.notify_all();
}

bool CorePool::Share::should_shrink() const {
  const std::scoped_lock lock(pool_.mutex_);
  return pool_.waiting_ > pool_.free_;
}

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
