#include "server/api/rate_limiter.hpp"

#include <algorithm>

namespace judge::server {
namespace {

constexpr std::chrono::seconds kBurstTime{2};

}  // namespace

RateLimiter::RateLimiter(std::size_t rate)
    : interval_(Clock::duration(std::chrono::seconds(1)) / static_cast<Clock::rep>(rate)) {}

bool RateLimiter::allows(const std::string& client, Clock::time_point now) {
  if (now - last_swept_ > kBurstTime) {
    std::erase_if(next_allowed_, [&](const auto& entry) { return entry.second < now; });
    last_swept_ = now;
  }
  Clock::time_point& next_allowed = next_allowed_[client];
  const Clock::time_point after_this = std::max(next_allowed, now) + interval_;
  if (after_this > now + kBurstTime) return false;
  next_allowed = after_this;
  return true;
}

}  // namespace judge::server
