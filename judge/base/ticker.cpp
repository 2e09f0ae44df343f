#include "base/ticker.hpp"

namespace judge {

Ticker::Ticker(std::chrono::milliseconds pause, std::function<void()> act)
    : thread_([this, pause, tick = std::move(act)] {
        std::unique_lock lock(mutex_);
        while (true) {
          changed_.wait_for(lock, pause, [this] { return is_over_ || is_hurried_; });
          if (is_over_) return;
          is_hurried_ = false;
          lock.unlock();
          tick();
          lock.lock();
        }
      }) {}

Ticker::~Ticker() {
  {
    const std::scoped_lock lock(mutex_);
    is_over_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Ticker::hurry() {
  const std::scoped_lock lock(mutex_);
  is_hurried_ = true;
  changed_.notify_one();
}

}  // namespace judge
