#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "model/progress.hpp"

namespace judge::report {

/// One line of live progress on standard error, if that is a terminal. Thread-safe.
class ProgressLine {
 public:
  ~ProgressLine() { clear(); }

  void show(const Progress& progress);
  void clear();

 private:
  std::mutex mutex_;
  std::string activity_;  // empty while nothing is on the screen
  std::chrono::steady_clock::time_point drawn_;
};

}  // namespace judge::report
