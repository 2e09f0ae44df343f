#include "server/api/rate_limiter.hpp"

#include <algorithm>

namespace judge {
namespace {

constexpr std::chrono::seconds kBurstTime{2};

}  // namespace

RateLimiter::RateLimiter(std::size_t rate)
    : cost_(Clock::duration(std::chrono::seconds(1)) / static_cast<Clock::rep>(rate)) {}

bool RateLimiter::allows(const std::string& client, Clock::time_point now) {
  if (now - last_swept_ > kBurstTime) {
    std::erase_if(paid_until_, [&](const auto& entry) { return entry.second < now; });
    last_swept_ = now;
  }
  Clock::time_point& paid = paid_until_[client];
  const Clock::time_point owed = std::max(paid, now) + cost_;
  if (owed > now + kBurstTime) return false;
  paid = owed;
  return true;
}

}  // namespace judge
