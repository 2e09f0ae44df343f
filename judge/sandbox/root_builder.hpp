#pragma once

#include "sandbox/run.hpp"

namespace judge::sandbox {

/// Makes every mount of the current mount namespace read-only.
void make_all_mounts_read_only();

/// Leaves the current mount namespace, which shows the host, for a new one that shows only
/// `view`, the system's folders, a few devices and /proc. Nothing in it can be written;
/// kWorkFolder is an empty place to mount something on.
void enter_new_root(const View& view);

}  // namespace judge::sandbox
