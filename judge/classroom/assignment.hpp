#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "classroom/contest_rules.hpp"
#include "classroom/exceptions.hpp"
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
  std::string label;   // in a contest: A, B and so on, unless the file says otherwise
  std::string colour;  // of its balloon, as #RRGGBB; may be empty
  std::string fault;   // why its problem could not be read, under kReload and kCheck
};

struct Assignment {
  std::string name;
  std::filesystem::path file;  // empty for a problem on its own
  std::vector<Exercise> exercises;
  std::optional<LateRule> late;
  std::string time_zone;  // empty for the machine's
  bool takes_best_attempt = false;
  std::filesystem::path exceptions_file;  // may be empty
  std::vector<StudentException> exceptions;
  std::string column;  // of a Canvas gradebook; empty to go by the name
  ContestRules contest;
};

/// What the cache knows a problem by, however it was named.
[[nodiscard]] std::string subject_of(const Problem& problem);

/// In place of any that it has. Throws InputError.
void set_exceptions(Assignment& assignment, const std::filesystem::path& file);

enum class Purpose {
  kGrade,
  kReload,   // the same, but a problem that cannot be read does not stop the others
  kPublish,  // so any folder of problems will do, and scores need not add up
  kCheck,    // the same, and a problem that cannot be read does not stop the others
};

/// An assignment's YAML file, a folder with an assignment.yaml or another tool's contest, or else
/// any problem as an assignment of one. Throws InputError.
[[nodiscard]] Assignment load_assignment(const std::filesystem::path& path,
                                         Purpose purpose = Purpose::kGrade);

/// Adds a file, or the text files of a folder, of at most 1 MiB each. Throws InputError.
void add_starter(Exercise& exercise, const std::filesystem::path& path);

}  // namespace judge::classroom
