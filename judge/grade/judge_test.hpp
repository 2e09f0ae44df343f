#pragma once

#include <optional>

#include "grade/schedule.hpp"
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
  Extent extent = Extent::kNone;
  bool keep_transcripts = false;
  /// Results are stored under this name, and taken again where nothing has changed. They come
  /// without evidence.
  std::optional<std::string> series;
  /// Lets runs go on to the margin above the limit, and repeats those that end near a threshold.
  std::optional<Timing> margins;
};

/// Runs a program on one test and checks its output. A fault of the judge gives JE.
[[nodiscard]] TestOutcome judge_test(const Referee& referee, const GradeOptions& options,
                                     const Program& program, const TestData& data,
                                     Workshop& workshop);

}  // namespace judge
