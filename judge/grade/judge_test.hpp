#pragma once

#include <optional>
#include <vector>

#include "evaluate/evaluator.hpp"
#include "grade/excerpts.hpp"
#include "grade/schedule.hpp"
#include "model/report.hpp"

namespace judge::grade {

/// All of the options that a test's result can depend on.
struct TestOptions {
  Limits limits;
  /// Lets runs go on to the margin above the limit, and repeats those that end near a threshold.
  std::optional<Timing> margins;
  /// Each joins a test's message if the checker said it in the part that was cut off.
  std::vector<std::string> expected_messages;
};

/// How much of a run is kept for a person to read.
struct Detail {
  bool is_sample = false;  // so its output is kept even if it is right
  bool has_transcript = false;
};

struct TestOutcome {
  TestReport report;  // but for its name and evidence
  // Of a failure or a sample:
  Excerpt output;
  std::string error_tail;
  ExcerptStart answer_start;  // that goes with the output
};

/// Evaluates a program on one test, for a report. A fault of the judge gives JE.
[[nodiscard]] TestOutcome judge_test(const evaluate::Evaluator& evaluator,
                                     const language::Program& program,
                                     const evaluate::TestCase& test, const TestOptions& options,
                                     Detail detail = {});

}  // namespace judge::grade
