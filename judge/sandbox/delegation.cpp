#include "sandbox/delegation.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/folder_tree.hpp"
#include "base/text.hpp"
#include "sandbox/cgroup.hpp"

namespace judge::sandbox {
namespace {

constexpr std::string_view kCornerPrefix = "judge-";
constexpr auto kOwnLeaf = "main";

bool offers_memory(const Fd& group) {
  struct statfs system {};
  if (fstatfs(group.get(), &system) < 0 || system.f_type != CGROUP2_SUPER_MAGIC) return false;
  return std::ranges::count(split(trim(read_kernel_file(group, "cgroup.controllers")), ' '),
                            "memory") > 0;
}

bool holds_only_us(const Fd& group) {
  return trim(read_kernel_file(group, "cgroup.procs")) == std::to_string(getpid());
}

/// systemd marks what it delegates, and gives it to the user.
bool is_delegated(const Fd& group) {
  for (const char* mark : {"user.delegate", "trusted.delegate"}) {
    char value = 0;
    if (fgetxattr(group.get(), mark, &value, 1) == 1 && value == '1') return true;
  }
  struct stat status {};
  return geteuid() != 0 && fstat(group.get(), &status) == 0 && status.st_uid == geteuid();
}

/// Empty unless it is ours to use.
fs::path own_delegated_cgroup() {
  for (const std::string& line : split(read_kernel_file(open_file("/proc"), "self/cgroup"), '\n')) {
    if (!line.starts_with("0::/")) continue;
    fs::path path = "/sys/fs/cgroup" + line.substr(3);
    const Fd group(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (offers_memory(group) && is_delegated(group) && holds_only_us(group)) return path;
  }
  return {};
}

void pass_on_controllers(const Fd& group) {
  if (!set_cgroup_value(group, "cgroup.subtree_control", "+memory")) {
    if (errno == EBUSY) throw JudgeError("other processes are in it");
    throw_system_error("enable its memory controller");
  }
  set_cgroup_value(group, "cgroup.subtree_control", "+pids");
}

/// Removes what killed judges left.
void sweep_corners(const Fd& root) {
  for (const std::string& name : names_in(root)) {
    if (!name.starts_with(kCornerPrefix)) continue;
    const Fd corner(openat(root.get(), name.c_str(), O_RDONLY | O_CLOEXEC));
    // Only we set the sticky bit, so a cgroup that merely has such a name stays.
    struct stat status {};
    if (fstat(corner.get(), &status) == 0 && (status.st_mode & S_ISVTX) != 0 &&
        flock(corner.get(), LOCK_EX | LOCK_NB) == 0) {
      remove_cgroup(root, name);
    }
  }
}

}  // namespace

std::unique_ptr<Delegation> Delegation::claim(const std::string& setting) {
  if (setting == "off") return nullptr;
  const fs::path root = setting.empty() ? own_delegated_cgroup() : fs::absolute(setting);
  if (root.empty()) return nullptr;
  try {
    std::unique_ptr<Delegation> delegation(new Delegation(root));
    delegation->set_up();
    return delegation;
  } catch (const JudgeError& error) {
    if (setting.empty()) return nullptr;
    throw JudgeError(
        fmt::format("JUDGE_CGROUP={} cannot be used ({}); name a delegated cgroup v2 with the "
                    "memory controller, or unset it",
                    setting, error.what()));
  }
}

Delegation::Delegation(fs::path root) : root_path_(std::move(root)), root_(open_file(root_path_)) {}

void Delegation::set_up() {
  if (!offers_memory(root_)) throw JudgeError("it offers no memory controller");
  const Fd turn = open_file(root_path_);
  checked(flock(turn.get(), LOCK_EX), "lock it");
  sweep_corners(root_);
  std::string corner = root_path_ / fmt::format("{}XXXXXX", kCornerPrefix);
  if (mkdtemp(corner.data()) == nullptr) throw_system_error("create a cgroup in it");
  name_ = fs::path(corner).filename();
  corner_ = open_file(corner);
  checked(flock(corner_.get(), LOCK_EX), "lock it");
  checked(fchmod(corner_.get(), S_ISVTX | 0755), "mark a cgroup");
  // A cgroup that passes controllers on may hold no process.
  if (holds_only_us(root_)) {
    checked(mkdirat(corner_.get(), kOwnLeaf, 0755), "create a cgroup in it");
    has_moved_ = set_cgroup_value(corner_, fmt::format("{}/cgroup.procs", kOwnLeaf), "0");
  }
  pass_on_controllers(root_);
  pass_on_controllers(corner_);
}

Delegation::~Delegation() {
  if (name_.empty()) return;
  if (has_moved_) {
    for (const Fd* group : {&corner_, &root_}) {
      for (const char* controller : {"-memory", "-pids"})
        set_cgroup_value(*group, "cgroup.subtree_control", controller);
    }
    // If another judge has joined us there is no way back, and the next one sweeps.
    if (!set_cgroup_value(root_, "cgroup.procs", "0")) return;
  }
  remove_cgroup(root_, name_);
}

}  // namespace judge::sandbox
