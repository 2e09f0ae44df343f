#pragma once

#include <sys/types.h>

#include <array>

#include "sandbox/confinement.hpp"
#include "sandbox/run.hpp"

namespace judge {

/// What become descriptors 0 to 3 of the program. The last may be -1; the others are above 3.
using StandardStreams = std::array<int, 4>;

/// Starts the request's command in a session of its own. Throws JudgeError if it cannot start.
[[nodiscard]] pid_t launch(const RunRequest& request, const Restrictions& restrictions,
                           const StandardStreams& streams);

}  // namespace judge
