#pragma once

#include <sys/types.h>

namespace judge::sandbox {

/// The user and group that programs see themselves running as.
inline constexpr uid_t kSandboxUser = 65534;

enum class Identity {
  kShared,    // programs run as the helper's own user
  kSeparate,  // the helper is root, and programs must switch to kSandboxUser
};

/// Continues in a child that is the first process of new user, PID, mount, network, IPC and UTS
/// namespaces, with every capability in them. The parent waits for it and exits.
[[nodiscard]] Identity enter_namespaces();

}  // namespace judge::sandbox
