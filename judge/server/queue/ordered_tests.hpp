#pragma once

#include <map>
#include <optional>

#include "grade/schedule.hpp"
#include "server/queue/job.hpp"

namespace judge::server {

/// Tells of a submission's tests as if one core had run them: in their order, and none that the
/// result will show as skipped.
class OrderedTests {
 public:
  OrderedTests(const Judging& judging, const TestListener& listener)
      : judging_(judging),
        listener_(listener),
        schedule_(judging, grade::ExtraTests::kNone),
        due_(schedule_.next()) {}

  void add(grade::TestPosition position, const TestReport& test);

 private:
  const Judging& judging_;
  const TestListener& listener_;
  grade::Schedule schedule_;
  std::optional<grade::TestPosition> due_;
  std::map<grade::TestPosition, TestReport> early_;
};

}  // namespace judge::server
