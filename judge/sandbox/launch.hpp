#pragma once

#include <sys/types.h>

#include "sandbox/confinement.hpp"
#include "sandbox/run.hpp"

namespace judge::sandbox {

struct Launched {
  pid_t id = 0;
  // These two only under Landlock.
  Fd listener;     // for the calls that its filter passes on
  Fd proc_folder;  // its rule lasts only while this is held
};

/// Starts the request's command in a session of its own, and in `cgroup` unless that is -1. Throws
/// JudgeError if it cannot start.
[[nodiscard]] Launched launch(const RunRequest& request, const Restrictions& restrictions,
                              const StandardStreams& streams, int cgroup);

}  // namespace judge::sandbox
