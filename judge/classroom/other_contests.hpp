#pragma once

// The files in which other tools list a contest's problems.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/yaml.hpp"
#include "classroom/contest_rules.hpp"

namespace judge::classroom {

struct ListedProblem {
  std::filesystem::path path;
  std::string place;
  std::string label;  // these two may be empty
  std::string colour;
};

struct OtherContest {
  std::filesystem::path file;  // the folder, if no file lists the problems
  std::string name;            // may be empty
  ContestRules rules;
  std::vector<ListedProblem> problems;
};

/// Whether a YAML file's top is another tool's, though it has a list of "problems".
[[nodiscard]] bool is_other_contest(const Yaml& root);

/// Reads the contest.yaml and problems.yaml of BAPCtools and DOMjudge, the contest.yaml of CMS, or
/// the contest.xml of Polygon. `path` is that file or its folder. With `takes_any_folder`, a folder
/// of packages will do without one. Throws InputError.
[[nodiscard]] std::optional<OtherContest> read_other_contest(const std::filesystem::path& path,
                                                             bool takes_any_folder);

}  // namespace judge::classroom
