#pragma once

#include <vector>

#include "grade/referee.hpp"
#include "grade/workshop.hpp"
#include "model/lock.hpp"
#include "model/problem.hpp"

namespace judge {

struct TestSet {
  std::vector<std::vector<TestData>> groups;  // in the problem's order
  Referee referee;
};

/// Makes every input, validates it and gets its answer. With `afresh`, the problem's programs run
/// even where their results are cached. Throws InputError for the first test that is not sound.
[[nodiscard]] TestSet build_test_set(const Problem& problem, Workshop& workshop,
                                     bool afresh = false);

[[nodiscard]] Lock lock_of(const Problem& problem, const TestSet& tests);

/// Writes FOLDER/GROUP/NAME.in and .ans.
void write_test_set(const Problem& problem, const TestSet& tests, const Store& store,
                    const fs::path& folder);

}  // namespace judge
