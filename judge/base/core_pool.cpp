#include "base/core_pool.hpp"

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

}  // namespace judge
