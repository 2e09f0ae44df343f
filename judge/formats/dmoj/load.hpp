#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/package.hpp"

namespace judge::formats {

// The parts of the loader of DMOJ's packages. A case inherits the keys of its batch and of the
// whole file, so it is given as the list of those maps.

/// The value in the last of these maps that has the key, unless that leaves it empty. Words in a
/// key may be joined by hyphens too.
[[nodiscard]] std::optional<Yaml> dmoj_setting(const std::vector<Yaml>& maps,
                                               const std::string& key);

/// As Python prints the value that DMOJ reads from a scalar.
[[nodiscard]] std::string python_text(const Yaml& scalar);

/// A file of the package, or else of its archive, which is `unpacked` if there is one.
[[nodiscard]] fs::path dmoj_file(const Problem& problem, const fs::path& unpacked,
                                 const Yaml& name);

/// A program from `files` and `lang`. Throws InputError for compiler `flags` that could matter.
[[nodiscard]] ProgramSource dmoj_program(const Problem& problem, const Yaml& files,
                                         const std::vector<Yaml>& settings);

/// Reads `interactive`, `signature_grader`, `unbuffered` and `file_io`.
void read_dmoj_mode(const Yaml& root, const fs::path& unpacked, Problem& problem);

/// What DMOJ tells a checker of a case.
struct DmojCase {
  std::size_t position;
  std::size_t batch;  // 0 outside one
  double points;
  bool is_binary;
};

/// Reads each case's checker into it and into the problem.
class DmojCheckers {
 public:
  explicit DmojCheckers(Problem& problem) : problem_(problem) {}

  void read(const std::vector<Yaml>& settings, const DmojCase& facts, Test& test);

 private:
  void use(const std::string& identity, const std::string& place);

  Problem& problem_;
  std::optional<std::string> identity_;  // of the program that all cases must share
  std::set<std::string> seen_;           // the places of the arguments that have been checked
};

/// The `test_cases` that DMOJ makes of the names in an archive. Adds to `strays` the names that
/// only look like a case's.
[[nodiscard]] Yaml match_dmoj_cases(const Yaml& root, const std::vector<std::string>& names,
                                    std::vector<std::string>& strays);

}  // namespace judge::formats
