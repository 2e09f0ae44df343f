#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "classroom/assignment.hpp"
#include "classroom/match_roster.hpp"
#include "classroom/unpacker.hpp"
#include "grade/grader.hpp"
#include "grade/limit_overrides.hpp"

namespace judge::classroom {

struct GradebookOptions {
  grade::GradeOptions grading;  // but for its limits
  grade::LimitOverrides limits;
  /// Is called before any grading, and may refuse the students by throwing.
  std::function<void(const std::vector<Student>&)> on_students = [](const auto&) {};
  const language::Language* language = nullptr;  // of all students
  bool compares = false;                         // looks for similar works
  bool keeps_sources = false;
  std::optional<Duration> explain_for;
};

struct NamedSubmission {
  grade::Submission submission;
  std::string fault;  // why it must not be read; then it has only a path
};

/// Builds the tests and grades submissions that were named one by one.
[[nodiscard]] Sheet grade_named(Exercise& exercise, const std::vector<NamedSubmission>& submissions,
                                const GradebookOptions& options, evaluate::Context& context);

/// Finds each student's program for each problem and grades it, so that every student has a result
/// on every sheet.
[[nodiscard]] std::vector<Sheet> grade_members(Assignment& assignment,
                                               const std::vector<ClassMember>& members,
                                               Unpacker& unpacker, const GradebookOptions& options,
                                               evaluate::Context& context);

}  // namespace judge::classroom
