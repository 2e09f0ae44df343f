#include "verify/checks.hpp"

#include <algorithm>

namespace judge::verify {

void CheckTarget::each_test(
    std::string_view activity, CheckReport& check,
    const std::function<void(const evaluate::PreparedTest&, evaluate::TestCase&, CheckReport&)>&
        check_test) const {
  std::mutex mutex;
  std::map<const Test*, std::vector<Finding>> found;
  evaluate::for_each_test(problem.judging, data, context, activity,
                          [&](const Group& group, const Test& test, evaluate::TestCase& own_data) {
                            CheckReport own;
                            check_test({&group, &test, &own_data}, own_data, own);
                            const std::scoped_lock lock(mutex);
                            if (!own.findings.empty()) found[&test] = std::move(own.findings);
                          });
  for (const auto& [group, test, unused] : tests()) {
    if (found.contains(test)) std::ranges::move(found[test], std::back_inserter(check.findings));
  }
}

std::vector<evaluate::PreparedTest> CheckTarget::tests() const {
  return evaluate::list_tests(problem.judging, data);
}

std::vector<evaluate::PreparedTest> CheckTarget::some_tests(
    std::size_t count, execute::Data evaluate::TestCase::*part) const {
  auto all = tests();
  std::erase_if(all, [&](const auto& test) { return (test.data->*part).size() > kMiB; });
  if (all.size() <= count) return all;
  decltype(all) some;
  for (std::size_t i = 0; i < count; ++i) some.push_back(all[i * (all.size() - 1) / (count - 1)]);
  return some;
}

}  // namespace judge::verify
