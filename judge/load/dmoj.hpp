#pragma once

#include <string>
#include <vector>

#include "load/package.hpp"

namespace judge {

// The parts of the loader of DMOJ's packages. A case inherits the keys of its batch and of the
// whole file, so it is given as the list of those maps.

/// A program from `files` and `lang`. Throws InputError for compiler `flags` that could matter.
[[nodiscard]] ProgramSource dmoj_program(const Problem& problem, const Yaml& files,
                                         const std::vector<Yaml>& settings);

/// Reads `interactive`, `signature_grader`, `unbuffered` and `file_io`.
void read_dmoj_mode(const Yaml& root, Problem& problem);

/// Reads each case's checker into it and into the problem.
class DmojCheckers {
 public:
  explicit DmojCheckers(Problem& problem) : problem_(problem) {}

  void read(const std::vector<Yaml>& settings, Test& test);

 private:
  void use(const std::string& identity, const std::string& place);

  Problem& problem_;
  std::optional<std::string> identity_;  // of the program that all cases must share
};

/// The `test_cases` that DMOJ makes of the names in an archive.
[[nodiscard]] Yaml match_dmoj_cases(const Yaml& root, const std::vector<std::string>& names);

}  // namespace judge
