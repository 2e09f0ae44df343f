#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/tps/load.hpp"

namespace judge::formats {
namespace {

/// What a verdict says of a set of tests.
Expectation tps_expectation(const Yaml& verdict) {
  using enum Verdict;
  static const std::vector<std::pair<std::string, Expectation>> kVerdicts{
      {"model_solution", {.permitted = {kAC}, .speed = Expectation::Speed::kFastEnough}},
      {"correct", {.permitted = {kAC}, .speed = Expectation::Speed::kFastEnough}},
      {"partially_correct", {.required = {kPC}}},
      {"incorrect", {.required = {kWA}}},
      {"time_limit", {.required = {kTLE}, .speed = Expectation::Speed::kTooSlow}},
      // TPS cannot tell these two apart.
      {"memory_limit", {.required = {kMLE, kRE}}},
      {"runtime_error", {.required = {kRE, kMLE}}},
      {"time_limit_and_runtime_error", {.required = {kTLE, kRE, kMLE}}},
      {"failed", {.required = {kWA, kPC, kTLE, kRE, kMLE, kOLE}}}};
  std::vector<std::string> names;
  std::ranges::transform(kVerdicts, std::back_inserter(names),
                         [](const auto& each) { return each.first; });
  return kVerdicts[verdict.choice("verdict", names)].second;
}

std::vector<Expectation> read_tps_verdicts(const Yaml& map, const std::vector<Subtask>& subtasks,
                                           const std::vector<std::set<std::string>>& holders) {
  std::vector<Expectation> expectations{tps_expectation(map.at("verdict"))};
  const auto exceptions = given(map, "except");
  if (!exceptions || exceptions->entries().empty()) return expectations;
  std::set<std::string> others;
  for (std::size_t i = 0; i < subtasks.size(); ++i) {
    const auto own = exceptions->find(subtasks[i].name);
    if (!own) others.insert(holders[i].begin(), holders[i].end());
    if (!own || holders[i].empty()) continue;
    expectations.push_back(tps_expectation(*own));
    expectations.back().tests = pattern_of_groups(holders[i]);
  }
  expectations[0].tests = pattern_of_groups(others);
  if (others.empty()) expectations.erase(expectations.begin());
  return expectations;
}

}  // namespace

void read_tps_solutions(Problem& problem, const std::vector<Subtask>& subtasks,
                        const std::vector<std::set<std::string>>& holders) {
  if (!is_there(problem.origin.folder / "solutions.json")) return;
  const Yaml root = load_tps_json(problem, "solutions.json");
  for (const Yaml::Entry& entry : root.entries()) {
    read_optional_program(problem, [&] {
      const std::string name = "solution/" + entry.key.text();
      DeclaredSubmission solution{
          printable(name),
          {.path = existing_path(problem, name, entry.key.place()), .place = entry.key.place()},
          read_tps_verdicts(entry.value, subtasks, holders)};
      if (entry.value.at("verdict").text() == "model_solution")
        problem.authoring.reference = solution.source;
      problem.authoring.submissions.push_back(std::move(solution));
    });
  }
}

}  // namespace judge::formats
