#pragma once

#include <vector>

#include "evaluate/context.hpp"
#include "evaluate/prepare.hpp"
#include "grade/judge_test.hpp"
#include "model/report.hpp"

namespace judge {

struct Submission {
  ProgramSource source;
  const Language* language = nullptr;
  std::string name;  // for reports, if the source is only a copy

  [[nodiscard]] const std::string& shown_path() const {
    return name.empty() ? source.path.native() : name;
  }
};

/// Compiles and judges the submissions on all the context's jobs. The report does not depend on
/// their number, and one submission's trouble does not stop the others.
[[nodiscard]] Report grade(const Problem& problem, const TestSet& tests,
                           const std::vector<Submission>& submissions, const GradeOptions& options,
                           Context& context);

using Runnable = std::vector<std::pair<const DeclaredSubmission*, Submission>>;

[[nodiscard]] std::vector<Submission> submissions_of(const Runnable& runnable);

/// The declared submissions that `wanted` picks and that can run here. For each other one that it
/// picks, `skip` is called with the reason.
[[nodiscard]] Runnable runnable_submissions(
    const Problem& problem, Context& context,
    const std::function<bool(const DeclaredSubmission&)>& wanted,
    const std::function<void(const DeclaredSubmission&, const std::string&)>& skip);

}  // namespace judge
