#include "classroom/contest_rules.hpp"

#include "base/units.hpp"

namespace judge::classroom {

ContestRules read_contest_rules(const Yaml& root) {
  ContestRules rules;
  if (const auto start = root.find("start")) rules.start = start->parse(require_clock_time);
  if (const auto end = root.find("end")) rules.end = end->parse(require_clock_time);
  if (const auto freeze = root.find("freeze"))
    rules.freeze = std::chrono::ceil<std::chrono::seconds>(freeze->parse(parse_duration));
  if (const auto scoring = root.find("scoring"))
    rules.scoring = static_cast<Scoring>(scoring->choice("scoring", {"icpc", "ioi"}));
  return rules;
}

}  // namespace judge::classroom
