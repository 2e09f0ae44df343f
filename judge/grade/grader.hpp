#pragma once

#include <vector>

#include "evaluate/context.hpp"
#include "evaluate/prepare.hpp"
#include "grade/judge_test.hpp"
#include "model/report.hpp"

namespace judge::grade {

struct Submission {
  ProgramSource source;
  const language::Language* language = nullptr;
  std::string name;  // for reports, if the source is only a copy

  [[nodiscard]] const std::string& shown_path() const {
    return name.empty() ? source.path.native() : name;
  }
};

struct GradeOptions {
  TestOptions test;
  ExtraTests extra_tests = ExtraTests::kNone;
  /// Results are stored under this name, and taken again where nothing has changed.
  std::optional<std::string> series;
  bool is_afresh = false;  // the series' results are stored, but none is taken
  bool keeps_transcripts = false;
  bool keeps_evidence = false;  // of more failures than the first, as far as there is room
  bool keeps_samples = false;   // every sample is run, and kept in SubmissionReport::samples
  bool lends_cores = false;     // other work goes on beside a program that sleeps
  bool shares_tests = true;     // a submission's tests may run on several cores at once
  /// Is called as each test ends, one at a time. On several cores, score() may yet drop the test.
  std::function<void(TestPosition, const TestReport&)> on_test;
};

/// Compiles, judges and scores the submissions. The report does not depend on the number of cores,
/// and one submission's trouble does not stop the others.
[[nodiscard]] Report grade(const evaluate::PreparedProblem& prepared,
                           const evaluate::Evaluator& evaluator,
                           const std::vector<Submission>& submissions, const GradeOptions& options,
                           evaluate::Context& context);

/// The same, with what the report says of the problem's package.
[[nodiscard]] Report grade(const Problem& problem, const evaluate::PreparedProblem& prepared,
                           const std::vector<Submission>& submissions, const GradeOptions& options,
                           evaluate::Context& context);

/// Has cores that would idle compile the submissions, as they do while a problem's own programs
/// compile. The compiler keeps the results for grade(). The arguments must outlive the tasks.
void compile_ahead(const Judging& judging, const std::vector<Submission>& submissions,
                   evaluate::Context& context, execute::TaskGroup& tasks);

}  // namespace judge::grade
