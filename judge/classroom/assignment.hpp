#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/gradebook.hpp"
#include "model/problem.hpp"

namespace judge::classroom {

/// One problem of an assignment.
struct Exercise {
  std::string name;
  Problem problem;
  std::optional<double> weight;
  std::vector<std::string> patterns;  // of students' files; empty for all
  std::vector<SourceFile> starter;
  std::vector<std::filesystem::path> starter_paths;
  std::string place;
  bool only_prefers_patterns = false;  // so a student with no such file is graded on the others
};

struct Assignment {
  std::string name;
  std::filesystem::path file;  // empty for a problem on its own
  std::vector<Exercise> exercises;
};

/// An assignment's YAML file or a folder with an assignment.yaml, or else any problem as an
/// assignment of one. Throws InputError.
[[nodiscard]] Assignment load_assignment(const std::filesystem::path& path);

/// Adds a file, or the text files of a folder, of at most 1 MiB each. Throws InputError.
void add_starter(Exercise& exercise, const std::filesystem::path& path);

}  // namespace judge::classroom
