#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/lock.hpp"

namespace judge {

/// What `judge generate` built, and how that compares with the recorded hashes.
struct Generation {
  std::string problem;
  std::optional<std::string> out;  // the folder that the tests were written into
  Lock lock;
  std::vector<LockDifference> changes;
  std::filesystem::path lock_file;  // empty for an archive, into which none can be written
  bool had_lock = false;
  bool only_compared = false;  // so a change is a failure

  [[nodiscard]] bool fails() const { return only_compared && !changes.empty(); }
};

}  // namespace judge
