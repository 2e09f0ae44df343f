#include "stress/settings.hpp"

#include <algorithm>

namespace judge::stress {
namespace {

void add_settings(const Group& group, const std::vector<evaluate::TestCase>& data, bool widens,
                  std::vector<Setting>& settings) {
  for (std::size_t i = 0; i < group.tests.size(); ++i) {
    const Test& test = group.tests[i];
    auto known = std::ranges::find_if(
        settings, [&](const Setting& setting) { return setting.model->settings == test.settings; });
    if (known != settings.end() && !widens) continue;
    Setting& setting =
        known != settings.end() ? *known : settings.emplace_back(Setting{&test, &data[i]});
    if (group.description && std::ranges::count(setting.descriptions, group.description) == 0)
      setting.descriptions.push_back(group.description);
  }
}

}  // namespace

bool is_scored(const Problem& problem, const Group& group) {
  return !group.sample || std::ranges::all_of(problem.judging.groups, &Group::sample);
}

std::vector<Setting> settings_of(const Problem& problem,
                                 const evaluate::PreparedProblem& prepared) {
  std::vector<Setting> settings;
  // The last group is usually the one with the fewest constraints.
  for (const bool scored : {true, false}) {
    for (std::size_t i = problem.judging.groups.size(); i-- > 0;) {
      if (is_scored(problem, problem.judging.groups[i]) == scored)
        add_settings(problem.judging.groups[i], prepared.tests[i], scored, settings);
    }
  }
  return settings;
}

const Setting& find_setting(const std::vector<Setting>& settings, const Test* model) {
  const auto found = std::ranges::find_if(settings, [&](const Setting& setting) {
    return model == nullptr || setting.model->settings == model->settings;
  });
  return settings.at(found - settings.begin());
}

}  // namespace judge::stress
