#include "sandbox/privileges.hpp"

#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>

#include "base/error.hpp"
#include "sandbox/namespaces.hpp"

namespace judge::sandbox {
namespace {

constexpr std::uint32_t kOverride = 1U << CAP_DAC_OVERRIDE;
constexpr std::uint32_t kReadAndSearch = 1U << CAP_DAC_READ_SEARCH;

bool become_sandbox_user() {
  return prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP | SECBIT_NOROOT) == 0 &&
         setgroups(0, nullptr) == 0 && setresgid(kSandboxUser, kSandboxUser, kSandboxUser) == 0 &&
         setresuid(kSandboxUser, kSandboxUser, kSandboxUser) == 0;
}

}  // namespace

void give_up_privileges() {
  __user_cap_header_struct self{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  checked(syscall(SYS_capget, &self, sets.data()), "read capabilities");
  const std::uint32_t held = sets[0].effective;
  const bool has_changed = geteuid() == 0 && (held & kOverride) != 0 && become_sandbox_user();
  const std::uint32_t kept = has_changed ? held & (kOverride | kReadAndSearch) : 0;
  sets = {{{kept, kept, kept}, {}}};
  checked(syscall(SYS_capset, &self, sets.data()), "give up capabilities");
  if (!has_changed) return;
  // Docker grants only the wider of the two.
  const int handed_on = (kept & kReadAndSearch) != 0 ? CAP_DAC_READ_SEARCH : CAP_DAC_OVERRIDE;
  checked(prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, handed_on, 0, 0), "hand on a capability");
}

}  // namespace judge::sandbox
