#pragma once

// Which paths on the command line of `judge grade` are the students', and the two ways in which it
// fills a gradebook.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/grade_students.hpp"

namespace judge::classroom {

/// The paths as the user typed them.
struct GivenPaths {
  std::vector<std::string> submissions;
  std::optional<std::string> class_files;  // in place of those
  std::optional<std::string> roster;
  std::vector<std::string> starter;
  std::vector<std::string> outputs;  // where files for the students are written
};

/// Whether a problem names this very path as its reference or as one of its submissions.
[[nodiscard]] bool is_declared(const fs::path& path, const std::vector<Exercise>& exercises);

/// The link through which the submission at `index` is reached, if a student could have made
/// it; else empty. A declared one is the setter's.
[[nodiscard]] fs::path students_link(const GivenPaths& paths, std::size_t index,
                                     const std::vector<Exercise>& exercises);

/// The students' work and the starter code, among which nothing may be written: a description of
/// each, by its real path.
using WorkPaths = std::map<fs::path, std::string>;
[[nodiscard]] WorkPaths work_paths(const GivenPaths& paths, const std::vector<Exercise>& exercises);

/// The folders that no submission may see: those of the problems and of the students' files.
[[nodiscard]] std::vector<fs::path> folders_to_hide(const GivenPaths& paths,
                                                    const Assignment& assignment, bool is_class);

/// Grades files and folders that are each one program, on one problem.
[[nodiscard]] Gradebook grade_submissions(const GivenPaths& paths, Assignment& assignment,
                                          const GradebookOptions& options,
                                          evaluate::Context& context);

/// The program of each student in a class's download, for the assignment's first problem. They last
/// as long as `unpacker`.
[[nodiscard]] std::vector<NamedSubmission> programs_of_class(const GivenPaths& paths,
                                                             const Assignment& assignment,
                                                             Unpacker& unpacker,
                                                             const language::Language* language,
                                                             evaluate::Context& context);

/// Grades a class's download, or takes each submission as all that one student handed in.
[[nodiscard]] Gradebook grade_class(const GivenPaths& paths, Assignment& assignment,
                                    const GradebookOptions& options, evaluate::Context& context);

}  // namespace judge::classroom
