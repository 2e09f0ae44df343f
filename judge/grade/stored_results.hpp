#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/store.hpp"
#include "grade/judge_test.hpp"

namespace judge::grade {

/// One program's results on a problem's tests, in one file of the cache. Each is appended as soon
/// as it is known, which survives a kill, and costs a test far less than the CachingExecutor's
/// files would. Thread-safe.
class ResultLog {
 public:
  /// With `is_afresh` it starts empty.
  ResultLog(Store& store, const std::string& key, bool is_afresh);

  /// Among the results that were there when it was opened.
  [[nodiscard]] std::optional<TestOutcome> recall(const std::string& test_key) const;

  /// Keeps any result but JE and those that a busy machine could cause. If the disk is full, the
  /// result is only not kept.
  void remember(const std::string& test_key, const TestOutcome& outcome) const;

 private:
  [[nodiscard]] std::optional<std::string> record_at(std::uint64_t offset) const;

  Fd file_;
  std::uint64_t size_ = 0;
  std::map<std::string, std::uint64_t> offsets_;
};

}  // namespace judge::grade
