#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "server/storage/record.hpp"

namespace judge::server {

/// What the server has done since it started. Thread-safe.
class Metrics {
 public:
  void count_response(int status) { add(responses_, std::to_string(status)); }
  void count_submission(JobKind kind) { add(submissions_, std::string(name_of(kind))); }
  void count_restart() { ++restarts_; }
  void count_dropped_result() { ++dropped_results_; }
  void count_result(Verdict verdict, double judging_seconds, std::optional<double> total_seconds);

  struct Gauges {
    std::size_t queued;
    std::size_t running;
    std::size_t without_language;
    bool is_queue_up;
  };

  // In Prometheus's text format.
  [[nodiscard]] static std::string text_of(const Gauges& gauges);
  [[nodiscard]] std::string counters_text() const;

 private:
  struct Histogram {
    static constexpr std::array kBounds{0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0};

    std::array<std::uint64_t, kBounds.size()> at_most{};
    std::uint64_t count = 0;
    double sum = 0;

    void add(double value);
    [[nodiscard]] std::string text(std::string_view name, std::string_view help) const;
  };

  using Counts = std::map<std::string, std::uint64_t>;

  void add(Counts& counts, const std::string& label) {
    const std::scoped_lock lock(mutex_);
    ++counts[label];
  }

  mutable std::mutex mutex_;
  Counts responses_;
  // An alert on a rise needs the series to exist before its first event.
  Counts submissions_{{"grade", 0}, {"judge0", 0}};
  Counts results_{{"JE", 0}};
  std::atomic<std::uint64_t> restarts_ = 0;
  std::atomic<std::uint64_t> dropped_results_ = 0;
  Histogram judging_;
  Histogram turnaround_;
};

}  // namespace judge::server
