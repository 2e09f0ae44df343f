#pragma once

#include <optional>
#include <vector>

#include "base/core_pool.hpp"
#include "evaluate/context.hpp"
#include "evaluate/prepare.hpp"
#include "grade/excerpts.hpp"
#include "grade/schedule.hpp"
#include "model/report.hpp"

namespace judge {

struct TestOutcome {
  TestReport report;  // but for its name and evidence
  // Of a failure or a sample:
  Excerpt output;
  std::string error_tail;
  ExcerptStart answer_start;  // that goes with the output
};

struct GradeOptions {
  Limits limits;
  Extent extent = Extent::kNone;
  bool keep_transcripts = false;
  /// grade() stores results under this name, and takes them again where nothing has changed.
  std::optional<std::string> series;
  /// Lets runs go on to the margin above the limit, and repeats those that end near a threshold.
  std::optional<Timing> margins;
  bool is_afresh = false;         // the series' results are stored, but none is taken
  bool keeps_evidence = false;    // of more failures than the first, as far as there is room
  bool keeps_samples = false;     // every sample is run, and kept in SubmissionReport::samples
  bool fills_idle_cores = false;  // a run that sleeps does not count against the jobs
  /// For a context with one job: tests also run on the idle cores that this can borrow.
  CorePool::Share* cores = nullptr;
  /// Is called as each test ends, one at a time. On several cores, score() may yet drop the test.
  std::function<void(TestPosition, const TestReport&)> on_test;
  /// Each joins a test's message if the checker said it in the part that was cut off. Stored
  /// results depend on them, so `series` must name them.
  std::vector<std::string> expected_messages;

  [[nodiscard]] bool wants_transcript(bool is_sample) const {
    return keep_transcripts || (is_sample && keeps_samples);
  }
};

/// Runs a program on one test and checks its output. A fault of the judge gives JE.
[[nodiscard]] TestOutcome judge_test(const Referee& referee, const GradeOptions& options,
                                     const Program& program, const TestData& data, Context& context,
                                     bool is_sample = false);

}  // namespace judge
