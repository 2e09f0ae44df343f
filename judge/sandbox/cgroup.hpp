#pragma once

#include <string>
#include <string_view>

#include "base/fd.hpp"
#include "base/run_result.hpp"

namespace judge::sandbox {

/// Writes one of a cgroup's files. Returns false and leaves errno set if the kernel refuses.
bool set_cgroup_value(const Fd& group, const std::string& file, std::string_view value);

/// Ends every process in and below a cgroup, and removes it.
void remove_cgroup(const Fd& parent, const std::string& name);

/// The cgroup of one run. Each run has a new one, so that nothing stays charged from the last.
class RunGroup {
 public:
  RunGroup(const Fd& parent, std::string name, const RunLimits& limits);
  RunGroup(const RunGroup&) = delete;
  RunGroup& operator=(const RunGroup&) = delete;
  ~RunGroup() { remove_cgroup(parent_, name_); }

  [[nodiscard]] const Fd& folder() const { return folder_; }
  [[nodiscard]] Duration cpu() const;

  /// Its own and shared pages, files in memory, and what the kernel holds for it beyond the usual.
  /// Not the page cache.
  [[nodiscard]] Bytes memory() const;

  /// Whether the kernel has ended it at its cap. Throws JudgeError if it did so for another reason.
  [[nodiscard]] bool ran_out_of_memory() const;

  void kill_all() const { set_cgroup_value(folder_, "cgroup.kill", "1"); }

 private:
  const Fd& parent_;
  std::string name_;
  Fd folder_;
  Bytes kernel_allowance_;
};

}  // namespace judge::sandbox
