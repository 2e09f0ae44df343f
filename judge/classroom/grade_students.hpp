#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "classroom/assignment.hpp"
#include "classroom/match_roster.hpp"
#include "classroom/unpacker.hpp"
#include "grade/grader.hpp"
#include "grade/limit_overrides.hpp"

namespace judge {

struct GradebookOptions {
  GradeOptions grading;  // but for its limits
  LimitOverrides limits;
  /// Is called before any grading, and may refuse the students by throwing.
  std::function<void(const std::vector<Student>&)> on_students = [](const auto&) {};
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
[[nodiscard]] std::vector<Sheet> grade_members(Assignment& assignment,
                                               const std::vector<ClassMember>& members,
                                               Unpacker& unpacker, const GradebookOptions& options,
                                               Context& context);

}  // namespace judge
