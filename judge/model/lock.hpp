#pragma once

#include <string>
#include <vector>

namespace judge {

/// The SHA-256 hashes of one test's data.
struct LockedTest {
  std::string name;
  std::string input;
  std::string answer;
};

/// The content of judge.lock, in the problem's order.
using Lock = std::vector<LockedTest>;

struct LockDifference {
  std::string test;
  std::string change;
};

[[nodiscard]] std::vector<LockDifference> compare_locks(const Lock& recorded, const Lock& built);

}  // namespace judge
