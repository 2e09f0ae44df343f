#pragma once

// The parts of the loader of CMS's tasks, in the format that it calls Italian.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/olympiad.hpp"
#include "formats/package.hpp"

namespace judge::formats {

/// A task's tests, in the order that numbers them.
struct CmsTests {
  std::vector<Test> tests;
  std::vector<Subtask> subtasks;  // none if the tests' points are added up
};

void load_cms(Problem& problem);

/// gen/cases.gen or gen/GEN. Empty if the task has neither.
[[nodiscard]] fs::path cms_test_list(const Problem& problem);

/// Where CMS wants the input, or the answer, of the test with this number.
[[nodiscard]] fs::path cms_data_file(const Problem& problem, std::size_t number, bool is_answer);

/// Reads the list, with its generators and validators, or else `count` tests of input/.
[[nodiscard]] CmsTests read_cms_tests(Problem& problem, const std::optional<Yaml>& count);

/// Whether it has the extension of a language that CMS or its tools know.
[[nodiscard]] bool is_cms_source(const fs::path& file);

/// The source with one of these names, such as "gen/generator", and any extension.
[[nodiscard]] std::optional<fs::path> find_cms_source(const Problem& problem,
                                                      std::string_view names);

[[nodiscard]] ProgramSource cms_program(const Problem& problem, const fs::path& path);

/// Reads sol/. `holders` has the groups of each subtask.
void read_cms_solutions(Problem& problem, const std::vector<Subtask>& subtasks,
                        const std::vector<std::set<std::string>>& holders);

}  // namespace judge::formats
