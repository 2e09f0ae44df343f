#pragma once

#include <optional>

#include "grade/test_set.hpp"
#include "grade/workshop.hpp"
#include "model/report.hpp"

namespace judge {

struct TestOutcome {
  TestReport report;                 // but for its name
  std::optional<Evidence> evidence;  // of a failure
};

struct GradeOptions {
  Limits limits;
  bool run_all = false;  // also tests that cannot change the result
  bool keep_transcripts = false;
};

/// Runs a program on one test and checks its output. A fault of the judge gives JE.
[[nodiscard]] TestOutcome judge_test(const Referee& referee, const GradeOptions& options,
                                     const Program& program, const TestData& data,
                                     Workshop& workshop);

}  // namespace judge
