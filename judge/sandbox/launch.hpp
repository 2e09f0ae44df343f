#pragma once

#include <sys/types.h>

#include <array>

#include "sandbox/confinement.hpp"
#include "sandbox/run.hpp"

namespace judge {

/// What become descriptors 0 to 5 of the program. Each is above 5, or -1 for none.
using StandardStreams = std::array<int, 6>;

/// Starts the request's command in a session of its own. Throws JudgeError if it cannot start.
[[nodiscard]] pid_t launch(const RunRequest& request, const Restrictions& restrictions,
                           const StandardStreams& streams);

}  // namespace judge
