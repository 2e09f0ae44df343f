#include "verify/checks.hpp"

#include <algorithm>

namespace judge {

void Examination::each_test(
    std::string_view activity, CheckReport& check,
    const std::function<void(const Test&, TestData&, CheckReport&)>& examine) const {
  std::mutex mutex;
  std::map<const Test*, std::vector<Finding>> found;
  for_each_test(problem, data, context, activity,
                [&](const Group&, const Test& test, TestData& own_data) {
                  CheckReport own;
                  examine(test, own_data, own);
                  const std::scoped_lock lock(mutex);
                  if (!own.findings.empty()) found[&test] = std::move(own.findings);
                });
  for (const auto& [test, unused] : tests()) {
    if (found.contains(test)) std::ranges::move(found[test], std::back_inserter(check.findings));
  }
}

std::vector<std::pair<const Test*, const TestData*>> Examination::tests() const {
  std::vector<std::pair<const Test*, const TestData*>> all;
  for (std::size_t group = 0; group < data.size(); ++group) {
    for (std::size_t i = 0; i < data[group].size(); ++i)
      all.emplace_back(&problem.judging.groups[group].tests[i], &data[group][i]);
  }
  return all;
}

std::vector<std::pair<const Test*, const TestData*>> Examination::some_tests(
    std::size_t count, Blob TestData::*part) const {
  auto all = tests();
  std::erase_if(all, [&](const auto& test) { return (test.second->*part).size > kMiB; });
  if (all.size() <= count) return all;
  decltype(all) some;
  for (std::size_t i = 0; i < count; ++i) some.push_back(all[i * (all.size() - 1) / (count - 1)]);
  return some;
}

bool can_validate(const Problem& problem) {
  return problem.authoring.description || !problem.authoring.validators.empty();
}

}  // namespace judge
