#include "sandbox/namespaces.hpp"

#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::sandbox {
namespace {

/// Before 5.14 the limit on threads counts every process of the user, not those of one sandbox.
void require_recent_kernel() {
  utsname system{};
  uname(&system);
  if (natural_less(system.release, "5.14")) {
    throw JudgeError(fmt::format("it needs Linux 5.14 or newer, and this is {}", system.release));
  }
}

struct KnownIds {
  std::string identity_map;
  bool has_sandbox_user = false;
};

KnownIds read_known_ids(const char* map_file) {
  std::istringstream ranges(read_start(open_file(map_file), 16 * kKiB));
  KnownIds ids;
  for (std::uint64_t first = 0, outside = 0, count = 0; ranges >> first >> outside >> count;) {
    ids.identity_map += fmt::format("{0} {0} {1}\n", first, count);
    ids.has_sandbox_user |= first <= kSandboxUser && kSandboxUser < first + count;
  }
  return ids;
}

void write_setting(pid_t process, std::string_view name, std::string_view value) {
  const std::string path = fmt::format("/proc/{}/{}", process, name);
  const std::string action = fmt::format("write the {} of a user namespace", name);
  const Fd file(checked(open(path.c_str(), O_WRONLY | O_CLOEXEC), action));
  checked(write(file.get(), value.data(), value.size()), action);
}

}  // namespace

Identity enter_namespaces() {
  require_recent_kernel();
  const KnownIds users = read_known_ids("/proc/self/uid_map");
  const KnownIds groups = read_known_ids("/proc/self/gid_map");
  // The "root" of a user namespace with a single id is an ordinary user to the kernel.
  const bool is_root = geteuid() == 0 && users.has_sandbox_user && groups.has_sandbox_user;
  if (is_root) checked(setgroups(0, nullptr), "give up root's groups");

  Pipe mapped = make_pipe();
  constexpr int kFlags = CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC |
                         CLONE_NEWUTS | SIGCHLD;
  const auto child = static_cast<pid_t>(
      checked(syscall(SYS_clone, kFlags, nullptr, nullptr, nullptr, nullptr), "create namespaces"));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    mapped.write_end = {};
    char go_on = 0;
    if (read(mapped.read_end.get(), &go_on, 1) != 1) _exit(1);
    return is_root ? Identity::kSeparate : Identity::kShared;
  }

  if (is_root) {
    // With every id mapped, the helper can reach a toolchain in any user's home.
    write_setting(child, "uid_map", users.identity_map);
    write_setting(child, "gid_map", groups.identity_map);
  } else {
    write_setting(child, "setgroups", "deny");
    write_setting(child, "uid_map", fmt::format("{} {} 1", kSandboxUser, geteuid()));
    write_setting(child, "gid_map", fmt::format("{} {} 1", kSandboxUser, getegid()));
  }
  write_all(mapped.write_end, "y", "to the sandbox");
  waitpid(child, nullptr, 0);
  _exit(0);
}

}  // namespace judge::sandbox
