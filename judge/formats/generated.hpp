#pragma once

// What the formats share that list commands for their tests, and may also hold what those wrote.

#include <string>
#include <vector>

#include "base/files.hpp"
#include "model/problem.hpp"

namespace judge::formats {

/// testlib's generators take their seed from all their arguments, so one more gives a new test.
[[nodiscard]] std::vector<std::string> with_testlib_seed(std::vector<std::string> arguments);

/// Gives the call the files below `folder` that its arguments name.
void add_named_files(const Problem& problem, const fs::path& folder, GeneratorCall& call);

/// Takes the files that the package's own tool has written for a test, if they are there. An input
/// that the package spells out or copies goes before such a file that differs.
void use_built_files(const Problem& problem, Test& test, const fs::path& input,
                     const fs::path& answer);

/// One line of a list of tests.
struct ListedLine {
  std::string text;  // trimmed
  std::string place;
  std::size_t number = 0;  // from 1
};

/// Those that are not blank, of a file of at most 16 MiB.
[[nodiscard]] std::vector<ListedLine> read_listed_lines(const Problem& problem,
                                                        const fs::path& file);

/// The file's bytes with `line` after the line of that number, in the file's own line ends.
[[nodiscard]] std::string with_line_after(const fs::path& file, std::size_t number,
                                          const std::string& line);

}  // namespace judge::formats
