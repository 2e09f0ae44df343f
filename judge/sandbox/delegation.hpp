#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "base/fd.hpp"

namespace judge::sandbox {

/// This process's own corner of a cgroup v2 subtree that was delegated to it. Helpers create the
/// cgroups of runs in there. Nothing outside the subtree is written, and destruction leaves it as
/// it was found.
class Delegation {
 public:
  /// `setting` is the folder of a cgroup, or "off", or empty for the cgroup of this process if that
  /// is delegated and holds no other. Null without one. Throws JudgeError if a named one is unfit.
  static std::unique_ptr<Delegation> claim(const std::string& setting);

  Delegation(const Delegation&) = delete;
  Delegation& operator=(const Delegation&) = delete;
  ~Delegation();

  [[nodiscard]] std::filesystem::path path() const { return root_path_ / name_; }

 private:
  explicit Delegation(std::filesystem::path root);
  void set_up();

  std::filesystem::path root_path_;
  Fd root_;
  std::string name_;
  Fd corner_;  // locked while this process lives
  bool has_moved_ = false;
};

}  // namespace judge::sandbox
