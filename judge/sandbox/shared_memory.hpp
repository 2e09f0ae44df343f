#pragma once

#include <map>

#include "sandbox/process_tree.hpp"

namespace judge::sandbox {

/// A shared anonymous mapping keeps its pages after a program has dropped them from its resident
/// memory, and only a cgroup can count them. This bounds them from above by the size of the
/// mappings and by the page faults that filling them takes.
class SharedMemoryBound {
 public:
  /// The most that the run can hold, shared and private together; 0 if it shares nothing.
  [[nodiscard]] Bytes update(const ProcessTree& processes, const Sample& sample);

 private:
  std::map<ino_t, Bytes> extents_;  // the largest seen, since unmapping a part frees nothing
};

}  // namespace judge::sandbox
