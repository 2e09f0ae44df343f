#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "model/problem.hpp"
#include "model/report.hpp"

namespace judge::grade {

/// Which of the tests that cannot change the result are run all the same.
enum class ExtraTests {
  kNone,
  kUntilTimeout,  // those of a group in which no test has timed out
  kAll,
};

struct TestPosition {
  std::size_t group = 0;
  std::size_t test = 0;

  auto operator<=>(const TestPosition&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Hands out one submission's tests in order, passing over those that the results so far have
/// made needless. It does not wait for results, so it may hand out a few that score() drops.
class Schedule {
 public:
  Schedule(const Judging& judging, ExtraTests extra_tests, bool runs_all_samples = false);

  [[nodiscard]] std::optional<TestPosition> next();
  /// `was_stopped` tells a run that timed out from one that was only let go on past the limit.
  void record(TestPosition position, const TestReport& result, bool was_stopped = true);

 private:
  struct GroupState {
    bool has_failed = false;  // itself, or a group that it needs
    bool is_settled = false;
    bool has_timed_out = false;
  };

  const Judging& judging_;
  ExtraTests extra_tests_;
  bool runs_all_samples_;
  std::vector<GroupState> groups_;
  TestPosition next_;
};

}  // namespace judge::grade
