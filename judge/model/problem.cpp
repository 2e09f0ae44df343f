#include "model/problem.hpp"

#include <algorithm>
#include <set>

namespace judge {

RunLimits run_limits(const Limits& limits, const Allowance& allowance) {
  const auto allow_time = [&](Duration time) {
    return std::chrono::round<Duration>(time * allowance.time_factor) + allowance.extra_time;
  };
  const Duration cpu = allow_time(limits.time);
  const auto memory = static_cast<double>(limits.memory) * allowance.memory_factor;
  return {.cpu = cpu,
          .wall = limits.wall ? allow_time(*limits.wall) : 2 * cpu + std::chrono::seconds(1),
          .memory = static_cast<Bytes>(memory) + allowance.extra_memory,
          .stack = limits.stack.value_or(limits.memory),
          .output = limits.output,
          .files = limits.files,
          .threads = limits.threads};
}

Limits setter_limits(const Limits& problem) {
  return {.time = std::max<Duration>(5 * problem.time, std::chrono::seconds(10)),
          .memory = std::max(2 * problem.memory, 2 * kGiB),
          .output = 2 * kGiB,
          .files = std::max(problem.files, 256 * kMiB),
          .threads = std::max(problem.threads, Limits().threads)};
}

void make_pass_fail(Problem& problem) {
  problem.pass_fail = true;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    Group& group = problem.groups[i];
    group.rule = ScoreRule::kAll;
    group.points = i + 1 == problem.groups.size() ? 100 : 0;
    if (i > 0) group.needs = {i - 1};
  }
}

std::vector<std::filesystem::path> folders_of(const Problem& problem) {
  std::set<std::filesystem::path> folders{problem.folder};
  if (problem.reference) folders.insert(problem.reference->path.parent_path());
  for (const Group& group : problem.groups) {
    for (const Test& test : group.tests) {
      if (const auto* file = std::get_if<DataFile>(&test.input)) {
        folders.insert(file->path.parent_path());
      }
    }
  }
  return {folders.begin(), folders.end()};
}

}  // namespace judge
