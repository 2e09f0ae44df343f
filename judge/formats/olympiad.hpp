#pragma once

// What the formats of the olympiads share: CMS judges the tasks of all of them.

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "model/problem.hpp"

namespace judge::formats {

/// It pays by its worst test. Several may have the same test.
struct Subtask {
  std::string name;
  double points = 0;
  std::set<std::size_t> tests;  // by their places in the task's list
  std::string place;
  bool is_sample = false;
};

/// A name that a group may have, and that is no pattern.
[[nodiscard]] std::string group_name_of(const std::string& subtask);

/// Makes a group of each subtask that has tests. One that has all the tests of an earlier one needs
/// that group, and does not run them again. Returns, for each, the groups that hold its tests.
std::vector<std::set<std::string>> set_subtasks(Judging& judging, const std::vector<Test>& tests,
                                                const std::vector<Subtask>& subtasks);

/// For Expectation::tests.
[[nodiscard]] std::string pattern_of_groups(const std::set<std::string>& groups);

/// The comparer, the macro and the limits that CMS has for every task.
void set_cms_defaults(Problem& problem);

/// Links solutions with STEM.cpp, STEM.java and so on of these folders, and with the headers and
/// units beside those. Languages that have none are ruled out. A solution is called `task`.
/// Returns the graders.
std::vector<fs::path> link_graders(Problem& problem, const std::vector<fs::path>& folders,
                                   const std::string& stem, const std::string& task);

/// A grader that is not among the contestants' files may start inputs and outputs with a password.
/// Then the samples become hidden tests. Call it once the groups are made.
void keep_grader_secret(Problem& problem, const fs::path& public_folder);

/// A manager, which talks with solutions through pipes that they open by name, or else through
/// their standard streams.
[[nodiscard]] InteractiveKind with_manager(const Problem& problem, ProgramSource manager,
                                           bool names_pipes);

}  // namespace judge::formats
