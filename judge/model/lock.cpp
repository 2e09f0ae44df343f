#include "model/lock.hpp"

#include <map>

namespace judge {

std::vector<LockDifference> compare_locks(const Lock& recorded, const Lock& built) {
  std::map<std::string, const LockedTest*> unmatched;
  for (const LockedTest& test : recorded) unmatched[test.name] = &test;
  std::vector<LockDifference> differences;
  for (const LockedTest& test : built) {
    const auto old = unmatched.extract(test.name);
    if (old.empty()) {
      differences.push_back({test.name, "added"});
    } else if (old.mapped()->input != test.input) {
      differences.push_back({test.name, "input changed"});
    } else if (old.mapped()->answer != test.answer) {
      differences.push_back({test.name, "answer changed"});
    }
  }
  for (const auto& [name, test] : unmatched) differences.push_back({name, "removed"});
  return differences;
}

}  // namespace judge
