#pragma once

#include "execute/helper_pool.hpp"

namespace judge::execute {

/// Runs a program on this process's standard streams; with `capture`, only on its input. They
/// are relayed through pipes, so the program holds none of the user's files. Only a terminal is
/// written directly, so that prompts appear at once. A person may take any time to type.
[[nodiscard]] Outcome relay_standard_streams(HelperPool& helpers, sandbox::RunRequest request,
                                             bool capture);

}  // namespace judge::execute
