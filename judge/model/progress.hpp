#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace judge {

struct Progress {
  std::string_view activity;
  std::size_t done = 0;
  std::size_t total = 0;
  std::string_view subject;
};

/// Called from any thread.
using ProgressListener = std::function<void(const Progress&)>;

}  // namespace judge
