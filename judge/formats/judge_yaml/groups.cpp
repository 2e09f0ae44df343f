#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/judge_yaml/load.hpp"
#include "formats/package.hpp"
#include "input/input.hpp"

namespace judge::formats {
namespace {

bool read_flag(const Yaml& map, std::string_view key, bool otherwise) {
  const auto node = map.find(key);
  return node ? node->boolean() : otherwise;
}

std::vector<std::size_t> read_needs(const Yaml& list, const std::vector<std::string>& earlier) {
  std::vector<std::size_t> needs;
  for (const Yaml& need : list.items()) {
    const auto found = std::ranges::find(earlier, need.text());
    if (found == earlier.end()) {
      need.fail(fmt::format(
          "no group above this one is named {}, and a group can need only those{}",
          quote(need.text()), earlier.empty() ? "" : "; " + suggest(need.text(), earlier)));
    }
    needs.push_back(found - earlier.begin());
  }
  return needs;
}

/// All but its tests.
Group read_group_settings(const Yaml& node, const std::vector<std::string>& earlier) {
  node.allow_keys("a group", TestDefaults::keys_and({"name", "sample", "points", "score", "needs",
                                                     "constraints", "tests"}));
  const auto name = node.find("name");
  Group group{.name = name ? read_name(*name) : fmt::format("group{}", earlier.size() + 1),
              .sample = read_flag(node, "sample", false)};
  if (std::ranges::count(earlier, group.name) > 0) {
    name.value_or(node).fail(fmt::format("two groups are named {}; rename one", quote(group.name)));
  }
  if (const auto points = node.find("points")) {
    group.points = points->number(0, 1e9);
    if (group.sample && group.points > 0) points->fail("samples score nothing; remove the points");
  }
  if (const auto rule = node.find("score")) {
    group.rule = static_cast<ScoreRule>(rule->choice("score rule", {"all", "sum", "min"}));
  }
  if (const auto needs = node.find("needs")) group.needs = read_needs(*needs, earlier);
  return group;
}

}  // namespace

Description read_narrowed(const Description& description, const Yaml& constraints) {
  if (!description)
    constraints.fail(
        "this narrows the description of the input, and there is none; add \"input\" at the top");
  return input::narrow(description, constraints);
}

void read_groups(const Yaml& root, Problem& problem) {
  const TestDefaults defaults{read_flag(root, "binary", false)};
  std::size_t count = 0;
  const auto groups = root.find("groups");
  const auto tests = root.find("tests");
  if (groups && tests)
    tests->fail(R"(give "groups" or "tests", not both; move these into a group)");
  if (tests) {
    read_tests(*tests,
               problem.judging.groups.emplace_back(
                   Group{.name = "tests", .description = problem.authoring.description}),
               problem, defaults, count);
  } else if (groups) {
    std::vector<std::string> names;

    for (const Yaml& node : groups->items()) {
      Group group = read_group_settings(node, names);
      group.constraints = node.find("constraints");
      group.description = group.constraints
                              ? read_narrowed(problem.authoring.description, *group.constraints)
                              : problem.authoring.description;
      read_tests(node.at("tests"), group, problem, defaults.read(node, problem), count);
      names.push_back(group.name);
      problem.judging.groups.push_back(std::move(group));
    }
  }
  if (problem.judging.groups.empty()) {
    groups.value_or(root).fail(R"(the problem has no tests; list some under "tests" or "groups")");
  }
  if (!root.find("grading")) make_pass_fail_without_points(problem.judging);
}

}  // namespace judge::formats
