#pragma once

#include <vector>

#include "evaluate/prepare.hpp"
#include "stress/case.hpp"

namespace judge::stress {

/// Earlier places in a series of draws have set sizes and values.
inline constexpr unsigned kFirstFreeDraw = 13;

/// The tests that have the same arguments, files and comparer, as a place for new cases.
struct Setting {
  const Test* model = nullptr;
  const evaluate::TestCase* data = nullptr;
  std::vector<Description> descriptions;  // of their groups; a case must meet one, if there is any
};

/// Whether tests in this group count for the score. In a problem of samples alone, those do.
[[nodiscard]] bool is_scored(const Problem& problem, const Group& group);

/// The settings of scored groups come first.
[[nodiscard]] std::vector<Setting> settings_of(const Problem& problem,
                                               const evaluate::PreparedProblem& prepared);

/// Returns the first setting for a null `model`.
[[nodiscard]] const Setting& find_setting(const std::vector<Setting>& settings, const Test* model);

}  // namespace judge::stress
