#include "sandbox/cgroup.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/folder_tree.hpp"

namespace judge::sandbox {
namespace {

/// The number after `key` in a file with a key and a number on each line.
std::uint64_t counter_in(const std::string& text, const std::string& key) {
  const std::size_t line = ('\n' + text).find('\n' + key + ' ');
  return line == std::string::npos ? 0 : std::strtoull(&text[line + key.size()], nullptr, 10);
}

Bytes less(Bytes total, Bytes part) {
  return total - std::min(total, part);
}

}  // namespace

bool set_cgroup_value(const Fd& group, const std::string& file, std::string_view value) {
  const Fd setting(openat(group.get(), file.c_str(), O_WRONLY | O_CLOEXEC));
  return setting && try_write(setting.get(), value);
}

void remove_cgroup(const Fd& parent, const std::string& name) {
  if (unlinkat(parent.get(), name.c_str(), AT_REMOVEDIR) == 0) return;
  const Fd group(openat(parent.get(), name.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!group) return;
  set_cgroup_value(group, "cgroup.kill", "1");
  for (int waits = 0; waits < 200; ++waits) {
    if (counter_in(read_kernel_file(group, "cgroup.events"), "populated") == 0) break;
    poll(nullptr, 0, 5);
  }
  for (const std::string& inner : names_in(group)) remove_cgroup(group, inner);
  unlinkat(parent.get(), name.c_str(), AT_REMOVEDIR);
}

RunGroup::RunGroup(const Fd& parent, std::string name, const RunLimits& limits)
    : parent_(parent),
      name_(std::move(name)),
      // Page tables, kernel stacks and the like, which resident memory leaves out too.
      kernel_allowance_(16 * kMiB + limits.memory / 256 + limits.threads * 32 * kKiB) {
  checked(mkdirat(parent_.get(), name_.c_str(), 0755), "create a cgroup");
  folder_ =
      Fd(checked(openat(parent_.get(), name_.c_str(), O_RDONLY | O_CLOEXEC), "open a cgroup"));
  // Its output and its files are charged to it as well, and have limits of their own. One file,
  // such as the output, can grow to the larger of the two.
  const Bytes cap =
      limits.memory + std::max(limits.output, limits.files) + limits.files + 2 * kernel_allowance_;
  if (!set_cgroup_value(folder_, "memory.max", std::to_string(cap)))
    throw_system_error("limit the memory of a cgroup");
  set_cgroup_value(folder_, "memory.oom.group", "1");
  // These two exist only with swap, and with the pids controller.
  set_cgroup_value(folder_, "memory.swap.max", "0");
  set_cgroup_value(folder_, "pids.max", std::to_string(limits.threads));
}

Duration RunGroup::cpu() const {
  return Duration(counter_in(read_kernel_file(folder_, "cpu.stat"), "usage_usec"));
}

Bytes RunGroup::memory() const {
  const std::string counters = read_kernel_file(folder_, "memory.stat");
  const auto counter = [&](const char* key) { return counter_in(counters, key); };
  // Linux before 5.18 has no total.
  const Bytes kernel = std::max(less(counter("kernel"), counter("slab_reclaimable")),
                                counter("slab_unreclaimable") + counter("pagetables"));
  return counter("anon") + counter("shmem") + less(kernel + counter("sock"), kernel_allowance_);
}

bool RunGroup::ran_out_of_memory() const {
  const std::string events = read_kernel_file(folder_, "memory.events");
  if (counter_in(events, "oom_kill") == 0) return false;
  if (counter_in(events, "oom") > 0) return true;
  throw JudgeError("the machine ran out of memory; run fewer programs at once with -j");
}

}  // namespace judge::sandbox
