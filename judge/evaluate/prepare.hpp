#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/file_writer.hpp"
#include "evaluate/context.hpp"
#include "evaluate/test_case.hpp"
#include "model/lock.hpp"
#include "model/problem.hpp"

namespace judge::evaluate {

using TestCases = std::vector<std::vector<TestCase>>;  // by group, in the problem's order

/// All that judging a submission takes. Its data is in the store and its programs are loaded, so it
/// needs neither the package nor the sources of the tests in `judging`.
struct PreparedProblem {
  std::string name;
  Judging judging;
  TestCases tests;
};

/// Makes every input and answer and, unless the problem trusts its data, checks them. With
/// `is_afresh`, the problem's programs run even where their outcomes are cached. Throws InputError
/// for the first test that is not sound.
[[nodiscard]] PreparedProblem prepare(const Problem& problem, Context& context,
                                      bool is_afresh = false);

/// Calls `step` for each test on all cores, first making room for its data. Errors get its name.
void for_each_test(const Judging& judging, TestCases& data, Context& context,
                   std::string_view activity,
                   const std::function<void(const Group&, const Test&, TestCase&)>& step);

struct PreparedTest {
  const Group* group;
  const Test* test;
  const TestCase* data;
};

/// In the problem's order.
[[nodiscard]] std::vector<PreparedTest> list_tests(const Judging& judging, const TestCases& data);

[[nodiscard]] Lock lock_of(const PreparedProblem& problem);

/// GROUP/NAME.in and .ans for each test.
[[nodiscard]] std::vector<OutputFile> files_of(const PreparedProblem& problem);

}  // namespace judge::evaluate
