#pragma once

#include "execute/helper_pool.hpp"

namespace judge::execute {

/// Runs an action and its peer, each reading what the other writes. Neither meets the end of its
/// input before the other has ended, nor a closed pipe, so their order of ending tells who gave up.
/// Only a peer that closes its output and then waits ends the other's input sooner.
[[nodiscard]] Outcome converse(HelperPool& helpers, const Action& action,
                               const sandbox::RunRequest& request, const sandbox::RunRequest& peer);

}  // namespace judge::execute
