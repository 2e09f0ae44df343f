#pragma once

#include <vector>

#include "grade/judge_test.hpp"
#include "grade/test_set.hpp"
#include "grade/workshop.hpp"
#include "model/report.hpp"

namespace judge {

struct Submission {
  fs::path path;
  const Language* language = nullptr;
};

/// Compiles and judges the submissions on all the workshop's jobs. The report does not depend on
/// their number, and one submission's trouble does not stop the others.
[[nodiscard]] Report grade(const Problem& problem, const TestSet& tests,
                           const std::vector<Submission>& submissions, const GradeOptions& options,
                           Workshop& workshop);

}  // namespace judge
