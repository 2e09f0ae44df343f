#pragma once

namespace judge::sandbox {

/// Leaves this process no more than it needs to run programs without namespaces. Root becomes
/// kSandboxUser if it can, and hands on the right to pass file permissions: the cache and many
/// toolchains lie in a home that only root can enter, and Landlock decides what is opened.
void give_up_privileges();

}  // namespace judge::sandbox
