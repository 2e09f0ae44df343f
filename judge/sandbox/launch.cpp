#include "sandbox/launch.hpp"

#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <vector>

#include <fmt/core.h>

#include "base/error.hpp"

namespace judge {
namespace {

constexpr rlim_t kMostDescriptors = 1024;

/// Shared with the child, which runs in the helper's memory until it becomes the program.
struct Plan {
  const RunRequest& request;
  const Restrictions& restrictions;
  const StandardStreams& streams;
  std::vector<char*> command;
  std::vector<char*> environment;
  const char* failed_step = nullptr;
  int error = 0;
};

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Sets a limit to `value` or, if our own hard limit is lower, to that.
bool set_limit(int resource, rlim_t value, bool may_be_raised = false) {
  rlimit limit{};
  if (getrlimit(resource, &limit) < 0) return false;
  limit.rlim_cur = std::min(value, limit.rlim_max);
  if (!may_be_raised) limit.rlim_max = limit.rlim_cur;
  return setrlimit(resource, &limit) == 0;
}

bool set_limits(const RunLimits& limits, const Restrictions& restrictions) {
  // The supervisor stops a run at its CPU limit; this one holds if the supervisor is stuck.
  const rlim_t cpu_seconds = std::chrono::ceil<std::chrono::seconds>(limits.cpu).count() + 2;
  // Contest code often raises its own stack limit. The stack counts as memory all the same.
  return set_limit(RLIMIT_STACK, limits.stack, true) && set_limit(RLIMIT_CPU, cpu_seconds) &&
         set_limit(RLIMIT_FSIZE, std::max(limits.output, limits.files) + 1) &&
         set_limit(RLIMIT_NOFILE, kMostDescriptors) &&
         (!restrictions.tasks || set_limit(RLIMIT_NPROC, *restrictions.tasks));
}

/// Returns the step that failed.
const char* become_program(const Plan& plan) {
  const Restrictions& restrictions = plan.restrictions;
  if (setsid() < 0) return "start a session for";
  for (std::size_t i = 0; i < plan.streams.size(); ++i) {
    if (plan.streams[i] >= 0 && dup2(plan.streams[i], static_cast<int>(i)) < 0) return "connect";
  }
  if (chdir(plan.request.directory.c_str()) < 0) return "enter the folder of";
  if (!set_limits(plan.request.limits, restrictions)) return "set the limits of";
  // Direct calls: the C library's would take the helper's threads for this process's.
  if (const auto id = restrictions.user; id && (syscall(SYS_setresgid, *id, *id, *id) < 0 ||
                                                syscall(SYS_setresuid, *id, *id, *id) < 0)) {
    return "change the user of";
  }
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) < 0) return "tie the helper to";
  if (restrictions.filter != nullptr &&
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, restrictions.filter) < 0) {
    return "filter the system calls of";
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  execve(plan.command[0], plan.command.data(), plan.environment.data());
  return "start";
}

int child_main(void* argument) {
  Plan& plan = *static_cast<Plan*>(argument);
  plan.failed_step = become_program(plan);
  plan.error = errno;
  _exit(127);
}

}  // namespace

pid_t launch(const RunRequest& request, const Restrictions& restrictions,
             const StandardStreams& streams) {
  Plan plan{request, restrictions, streams, pointers_to(request.command),
            pointers_to(request.environment)};
  alignas(16) std::array<char, 64 * 1024> stack;
  const pid_t child = checked(
      clone(child_main, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | SIGCHLD, &plan),
      "create a process");
  if (plan.failed_step == nullptr) return child;
  waitpid(child, nullptr, 0);
  throw_system_error(fmt::format("{} {}", plan.failed_step, request.command[0]), plan.error);
}

}  // namespace judge
