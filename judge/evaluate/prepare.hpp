#pragma once

#include <functional>
#include <vector>

#include "base/file_writer.hpp"
#include "evaluate/context.hpp"
#include "evaluate/evaluator.hpp"
#include "model/lock.hpp"
#include "model/problem.hpp"

namespace judge {

using DataByGroup = std::vector<std::vector<TestData>>;  // in the problem's order

struct TestSet {
  DataByGroup groups;
  Referee referee;
  CustomGrader grader;
};

/// Calls `step` for each test on all jobs, first making room for its data. Errors get its name.
void for_each_test(const Problem& problem, DataByGroup& data, Context& context,
                   std::string_view activity,
                   const std::function<void(const Group&, const Test&, TestData&)>& step);

/// Makes every input and answer and, unless the problem trusts its data, checks them. With
/// `afresh`, the problem's programs run even where their results are cached. Throws InputError for
/// the first test that is not sound.
[[nodiscard]] TestSet build_test_set(const Problem& problem, Context& context, bool afresh = false);

[[nodiscard]] Lock lock_of(const Problem& problem, const TestSet& tests);

/// GROUP/NAME.in and .ans for each test.
[[nodiscard]] std::vector<OutputFile> files_of(const Problem& problem, const TestSet& tests,
                                               const Store& store);

}  // namespace judge
