#pragma once

// Which of the paths on the command line of `judge grade` are the students'.

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "classroom/assignment.hpp"
#include "cli/command.hpp"

namespace judge {

/// Whether a problem names this very path as its reference or as one of its submissions.
[[nodiscard]] bool is_declared(const std::filesystem::path& path, const std::vector<Exercise>& exercises);

/// The link through which a submission among the operands is reached, if a student could have made
/// it; else empty. A declared one is the setter's.
[[nodiscard]] std::filesystem::path students_link(const Arguments& arguments, std::size_t operand,
                                                  const std::vector<Exercise>& exercises);

/// The students' work and the starter code, among which nothing may be written.
class WorkPaths {
 public:
  WorkPaths(const Arguments& arguments, const std::vector<Exercise>& exercises);

  /// Throws InputError if the option's file or folder is one of them, or lies in one.
  void require_apart(const std::string& option, const std::filesystem::path& output) const;

 private:
  void add(const std::filesystem::path& path, const char* what);

  std::map<std::filesystem::path, std::string> descriptions_;  // by real path
};

}  // namespace judge
