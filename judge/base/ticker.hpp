#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace judge {

/// Calls a function again and again on a thread of its own, until it is destroyed.
class Ticker {
 public:
  /// `act` must not throw.
  Ticker(std::chrono::milliseconds pause, std::function<void()> act);
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  ~Ticker();

  /// Cuts the present pause short, or else the next.
  void hurry();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_hurried_ = false;
  bool is_over_ = false;
  std::thread thread_;
};

}  // namespace judge
