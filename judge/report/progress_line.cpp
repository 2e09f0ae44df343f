#include "report/progress_line.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

#include "base/fd.hpp"
#include "base/text.hpp"
#include "report/table.hpp"

namespace judge::report {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{50};
constexpr std::size_t kBarWidth = 20;

}  // namespace

void ProgressLine::show(const Progress& progress) {
  static const bool is_enabled = is_smart_terminal(STDERR_FILENO);
  if (!is_enabled) return;
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (progress.activity == activity_ && now < drawn_ + kRedrawInterval) return;
  activity_ = progress.activity;
  drawn_ = now;
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  const std::size_t filled = kBarWidth * progress.done / std::max<std::size_t>(progress.total, 1);
  const std::string line =
      fmt::format("[{:<{}}] {}/{} {} {}", std::string(filled, '#'), kBarWidth, progress.done,
                  progress.total, progress.activity, abbreviate(progress.subject, 400));
  // A line that wraps could not be erased.
  try_write(STDERR_FILENO,
            fmt::format("\r{}\x1b[K", fit(line, window.ws_col > 0 ? window.ws_col - 1 : 79)));
}

void ProgressLine::clear() {
  const std::scoped_lock lock(mutex_);
  if (!activity_.empty()) try_write(STDERR_FILENO, "\r\x1b[K");
  activity_.clear();
}

}  // namespace judge::report
