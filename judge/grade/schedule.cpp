#include "grade/schedule.hpp"

#include <algorithm>
#include <utility>

#include "model/score.hpp"

namespace judge::grade {

Schedule::Schedule(const Judging& judging, ExtraTests extra_tests, bool runs_all_samples)
    : judging_(judging),
      extra_tests_(extra_tests),
      runs_all_samples_(runs_all_samples),
      groups_(judging.groups.size()) {}

std::optional<TestPosition> Schedule::next() {
  for (; next_.group < groups_.size(); next_ = {next_.group + 1, 0}) {
    const GroupState& group = groups_[next_.group];
    const bool is_needed = !group.is_settled || extra_tests_ == ExtraTests::kAll ||
                           (extra_tests_ == ExtraTests::kUntilTimeout && !group.has_timed_out) ||
                           (runs_all_samples_ && judging_.groups[next_.group].sample);
    if (is_needed && next_.test < judging_.groups[next_.group].tests.size()) {
      return TestPosition{next_.group, next_.test++};
    }
  }
  return std::nullopt;
}

void Schedule::record(TestPosition position, const TestReport& result, bool was_stopped) {
  if (passes(judging_, result)) return;
  GroupState& own = groups_[position.group];
  own.has_timed_out |= result.verdict == Verdict::kTLE && was_stopped;
  own.is_settled |= settles_group(judging_, judging_.groups[position.group], result);
  if (std::exchange(own.has_failed, true)) return;
  for (std::size_t later = position.group + 1; later < groups_.size(); ++later) {
    const auto has_failed = [&](std::size_t need) { return groups_[need].has_failed; };
    if (std::ranges::any_of(judging_.groups[later].needs, has_failed))
      groups_[later].has_failed = groups_[later].is_settled = true;
  }
}

}  // namespace judge::grade
