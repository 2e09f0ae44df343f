#include "verify/checks.hpp"

#include <algorithm>

namespace judge {

void CheckTarget::each_test(
    std::string_view activity, CheckReport& check,
    const std::function<void(const PreparedTest&, TestCase&, CheckReport&)>& check_test) const {
  std::mutex mutex;
  std::map<const Test*, std::vector<Finding>> found;
  for_each_test(problem.judging, data, context, activity,
                [&](const Group& group, const Test& test, TestCase& own_data) {
                  CheckReport own;
                  check_test({&group, &test, &own_data}, own_data, own);
                  const std::scoped_lock lock(mutex);
                  if (!own.findings.empty()) found[&test] = std::move(own.findings);
                });
  for (const auto& [group, test, unused] : tests()) {
    if (found.contains(test)) std::ranges::move(found[test], std::back_inserter(check.findings));
  }
}

std::vector<PreparedTest> CheckTarget::tests() const {
  return list_tests(problem.judging, data);
}

std::vector<PreparedTest> CheckTarget::some_tests(std::size_t count, Data TestCase::*part) const {
  auto all = tests();
  std::erase_if(all, [&](const auto& test) { return (test.data->*part).size() > kMiB; });
  if (all.size() <= count) return all;
  decltype(all) some;
  for (std::size_t i = 0; i < count; ++i) some.push_back(all[i * (all.size() - 1) / (count - 1)]);
  return some;
}

}  // namespace judge
