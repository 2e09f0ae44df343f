#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace judge {

/// Calls `act` again and again until the returned thread is destroyed. `act` must not throw.
[[nodiscard]] inline std::jthread call_every(std::chrono::milliseconds pause,
                                             std::function<void()> act) {
  return std::jthread([pause, tick = std::move(act)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    while (!sleeper.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) tick();
  });
}

}  // namespace judge
