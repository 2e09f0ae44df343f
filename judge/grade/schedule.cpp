#include "grade/schedule.hpp"

#include <algorithm>
#include <utility>

#include "model/score.hpp"

namespace judge {

Schedule::Schedule(const Problem& problem, bool run_all)
    : problem_(problem), run_all_(run_all), groups_(problem.groups.size()) {}

std::optional<TestPosition> Schedule::next() {
  for (; next_.group < groups_.size(); next_ = {next_.group + 1, 0}) {
    const bool is_needed = run_all_ || !groups_[next_.group].is_settled;
    if (is_needed && next_.test < problem_.groups[next_.group].tests.size()) {
      return TestPosition{next_.group, next_.test++};
    }
  }
  return std::nullopt;
}

void Schedule::record(TestPosition position, const TestReport& result) {
  if (result.verdict == Verdict::kAC) return;
  GroupState& own = groups_[position.group];
  own.is_settled |= settles_group(problem_.groups[position.group], result);
  if (std::exchange(own.has_failed, true)) return;
  for (std::size_t later = position.group + 1; later < groups_.size(); ++later) {
    const auto has_failed = [&](std::size_t need) { return groups_[need].has_failed; };
    if (std::ranges::any_of(problem_.groups[later].needs, has_failed))
      groups_[later] = {true, true};
  }
}

}  // namespace judge
