#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace judge::server {

/// Takes a line for the operator, from any thread.
using Log = std::function<void(std::string_view)>;

/// Something that is tried again until it works. Logs when it fails and when it recovers, and not
/// each time. Thread-safe.
class Outage {
 public:
  Outage(Log log, std::string recovered) : log_(std::move(log)), recovered_(std::move(recovered)) {}

  void begin(const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    if (reason != reason_) log_(reason + "; trying again");
    reason_ = reason;
  }

  void end() {
    const std::scoped_lock lock(mutex_);
    if (!reason_.empty()) log_(recovered_);
    reason_.clear();
  }

  /// Empty while all is well.
  [[nodiscard]] std::string reason() const {
    const std::scoped_lock lock(mutex_);
    return reason_;
  }

 private:
  Log log_;
  std::string recovered_;
  mutable std::mutex mutex_;
  std::string reason_;
};

}  // namespace judge::server
