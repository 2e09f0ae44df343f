#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "classroom/assignment.hpp"
#include "classroom/match_roster.hpp"
#include "classroom/unpacker.hpp"
#include "grade/grader.hpp"

namespace judge {

struct GradebookOptions {
  GradeOptions grading;  // but for its limits
  /// Gives the limits to grade with, from the problem's own.
  std::function<Limits(const Limits&)> limits = [](const Limits& own) { return own; };
  /// Is called when a problem's tests are built, and may add to its warnings.
  std::function<void(Problem&, const PreparedProblem&)> on_tests = [](Problem&,
                                                                      const PreparedProblem&) {};
  const Language* language = nullptr;  // of all students
  bool compares = false;               // looks for similar works
  bool keeps_sources = false;
  std::optional<Duration> explain_for;
};

struct NamedSubmission {
  Submission submission;
  std::string fault;  // why it must not be read; then it has only a path
};

/// Builds the tests and grades submissions that were named one by one.
[[nodiscard]] Sheet grade_named(Exercise& exercise, const std::vector<NamedSubmission>& submissions,
                                     const GradebookOptions& options, Context& context);

/// Finds each student's program for each problem and grades it, so that every student has a result
/// on every sheet.
[[nodiscard]] std::vector<Sheet> grade_members(Assignment& assignment, const std::vector<ClassMember>& members,
                                            Unpacker& unpacker, const GradebookOptions& options,
                                            Context& context);

}  // namespace judge
