#pragma once

// The two ways in which `judge grade` fills a gradebook.

#include <vector>

#include "classroom/grade_students.hpp"
#include "classroom/student_paths.hpp"

namespace judge::classroom {

/// The folders that no submission may see: those of the problems and of the students' files.
[[nodiscard]] std::vector<fs::path> folders_to_hide(const GivenPaths& paths,
                                                    const Assignment& assignment, bool is_class);

/// Grades files and folders that are each one program, on one problem.
[[nodiscard]] Gradebook grade_submissions(const GivenPaths& paths, Assignment& assignment,
                                          const GradebookOptions& options,
                                          evaluate::Context& context);

/// Grades a class's download, or takes each submission as all that one student handed in.
[[nodiscard]] Gradebook grade_class(const GivenPaths& paths, Assignment& assignment,
                                    const GradebookOptions& options, evaluate::Context& context);

}  // namespace judge::classroom
