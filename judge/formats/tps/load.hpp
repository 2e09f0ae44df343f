#pragma once

// The parts of the loader of tasks made with TPS, the IOI's Task Preparation System.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/olympiad.hpp"
#include "formats/package.hpp"

namespace judge::formats {

struct TpsTests {
  std::vector<Test> tests;
  std::map<std::string, std::set<std::size_t>> subtasks;  // places in `tests`, by name
};

void load_tps(Problem& problem);

/// Reads gen/data, or else what TPS noted in tests/ when it last ran that.
[[nodiscard]] TpsTests read_tps_tests(Problem& problem);

/// gen/input.header or gen/input.footer, which go around every input. Empty if there is none.
[[nodiscard]] std::string read_tps_wrapping(const Problem& problem, const char* part);

/// Reads solutions.json. `holders` has the groups of each subtask.
void read_tps_solutions(Problem& problem, const std::vector<Subtask>& subtasks,
                        const std::vector<std::set<std::string>>& holders);

/// One of the task's JSON files, with the places of its values.
[[nodiscard]] Yaml load_tps_json(const Problem& problem, const char* name);

}  // namespace judge::formats
