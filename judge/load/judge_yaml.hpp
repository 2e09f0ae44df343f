#pragma once

#include <filesystem>

#include "base/yaml.hpp"
#include "model/problem.hpp"

namespace judge {

[[nodiscard]] Problem load_judge_yaml(const std::filesystem::path& file);

/// Fails on a key of the format that this release cannot honour.
void refuse_unsupported(const Yaml& map, const std::vector<std::string>& keys);

[[nodiscard]] ProgramSource read_program(const Yaml& node, const std::filesystem::path& folder);

/// Whether the value of `checker` is a program, and not a comparer.
[[nodiscard]] bool names_a_program(const Yaml& checker);

/// Reads how solutions are run and checked: a checker program, `interactor`, `passes`, `io` and
/// `include`. The function must be read already.
void read_kind(const Yaml& root, Problem& problem);

/// Reads `groups` or `tests` into a problem whose programs and function are already read.
void read_groups(const Yaml& root, Problem& problem);

/// Reads one group's list of tests. `tests_left` is how many more the problem may have.
[[nodiscard]] std::vector<Test> read_tests(const Yaml& list, const std::string& group,
                                           const Problem& problem, bool binary,
                                           std::size_t tests_left);

/// The name of a group or test, which becomes a file name.
[[nodiscard]] std::string read_name(const Yaml& node);

}  // namespace judge
