#pragma once

// Which of the paths on the command line of `judge grade` are the students'.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/assignment.hpp"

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
[[nodiscard]] bool is_declared(const std::filesystem::path& path,
                               const std::vector<Exercise>& exercises);

/// The link through which the submission at `index` is reached, if a student could have made
/// it; else empty. A declared one is the setter's.
[[nodiscard]] std::filesystem::path students_link(const GivenPaths& paths, std::size_t index,
                                                  const std::vector<Exercise>& exercises);

/// The students' work and the starter code, among which nothing may be written.
class WorkPaths {
 public:
  WorkPaths(const GivenPaths& paths, const std::vector<Exercise>& exercises);

  /// Throws InputError if the option's file or folder is one of them, or lies in one.
  void require_apart(const std::string& option, const std::filesystem::path& output) const;

 private:
  void add(const std::filesystem::path& path, const char* what);

  std::map<std::filesystem::path, std::string> descriptions_;  // by real path
};

}  // namespace judge::classroom
