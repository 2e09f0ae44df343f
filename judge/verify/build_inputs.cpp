// Makes the inputs, and goes on without the random tests that a validator will not let be drawn.

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "verify/checks.hpp"

namespace judge::verify {
namespace {

/// A compiled validator gets through all the draws of a test in this time.
constexpr evaluate::DrawEffort kFirstEffort{100, std::chrono::seconds(3)};

/// There is a finding by then, so the draws only serve to keep the tests that come easily.
evaluate::DrawEffort effort_after(std::size_t failures) {
  constexpr unsigned kDraws = 32;
  constexpr std::size_t kMostHalvings = 4;
  return failures == 0 ? kFirstEffort
                       : evaluate::DrawEffort{kDraws >> std::min(failures, kMostHalvings)};
}

/// Leaves out the tests that have no input, and the groups that then have no test.
void drop_unbuilt_tests(Judging& judging, evaluate::TestCases& data) {
  std::vector<Group> groups;
  evaluate::TestCases kept;
  for (std::size_t i = 0; i < data.size(); ++i) {
    Group group = std::move(judging.groups[i]);
    std::vector<Test> tests = std::exchange(group.tests, {});
    std::vector<evaluate::TestCase> own;
    group.weight = 0;
    group.needs.clear();
    for (std::size_t j = 0; j < tests.size(); ++j) {
      if (!data[i][j].input.is_set()) continue;
      group.add(std::move(tests[j]));
      own.push_back(std::move(data[i][j]));
    }
    if (own.empty()) continue;
    groups.push_back(std::move(group));
    kept.push_back(std::move(own));
  }
  // A grading tree names its groups by their places.
  if (groups.size() < judging.groups.size()) {
    judging.grading.reset();
    for (Group& group : groups) group.graded.reset();
  }
  judging.groups = std::move(groups);
  data = std::move(kept);
}

}  // namespace

std::optional<Finding> build_inputs(const CheckTarget& target, Judging& judging) {
  std::mutex mutex;
  std::map<const Test*, std::string> failures;
  evaluate::for_each_test(judging, target.data, target.context, "building tests",
                          [&](const Group& group, const Test& test, evaluate::TestCase& data) {
                            std::unique_lock lock(mutex);
                            const evaluate::DrawEffort effort = effort_after(failures.size());
                            lock.unlock();
                            try {
                              data = target.builder.gather(group, test, effort);
                            } catch (const evaluate::NoValidDraw& error) {
                              lock.lock();
                              failures[&test] = error.what();
                            }
                          });
  // Tests start in order, so the first that failed had the full effort.
  for (const auto& [group, test, data] : target.tests()) {
    if (!failures.contains(test)) continue;
    Finding finding{Finding::Level::kError, "rarely-valid", test->name,
                    fmt::format("{}: {}\nThe checks went on without {}.", test->place,
                                failures.at(test), count_of(failures.size(), "random test"))};
    drop_unbuilt_tests(judging, target.data);
    return finding;
  }
  return std::nullopt;
}

}  // namespace judge::verify
