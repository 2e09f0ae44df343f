#pragma once

#include <chrono>
#include <string>
#include <unordered_map>

namespace judge::server {

/// Lets each client make `rate` requests a second, and save up for a burst of twice as many. For
/// one thread.
class RateLimiter {
 public:
  using Clock = std::chrono::steady_clock;

  explicit RateLimiter(std::size_t rate);

  [[nodiscard]] bool allows(const std::string& client, Clock::time_point now);

 private:
  Clock::duration interval_;
  std::unordered_map<std::string, Clock::time_point> next_allowed_;
  Clock::time_point last_swept_;
};

}  // namespace judge::server
