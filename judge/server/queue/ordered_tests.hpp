#pragma once

#include <map>
#include <optional>

#include "grade/schedule.hpp"
#include "server/queue/job.hpp"

namespace judge {

/// Tells of a submission's tests as if one core had run them: in their order, and none that the
/// result will show as skipped.
class OrderedTests {
 public:
  OrderedTests(const Problem& problem, const TestListener& listener)
      : problem_(problem),
        listener_(listener),
        schedule_(problem.judging, ExtraTests::kNone),
        due_(schedule_.next()) {}

  void add(TestPosition position, const TestReport& test);

 private:
  const Problem& problem_;
  const TestListener& listener_;
  Schedule schedule_;
  std::optional<TestPosition> due_;
  std::map<TestPosition, TestReport> early_;
};

}  // namespace judge
