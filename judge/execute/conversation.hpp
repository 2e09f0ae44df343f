#pragma once

#include <string>

#include "execute/action.hpp"
#include "execute/helper_pool.hpp"

namespace judge::execute {

struct ConversationOptions {
  /// Is given the peer's work folder.
  HelperPool::WorkFolderReader read_work_folder;
  /// Is called if the peer ends first. Returns whether to end the other program too.
  std::function<bool(const RunResult&)> is_decisive;
  bool keep_transcript = false;
};

/// Runs two programs at once, each reading what the other writes. Neither meets the end of its
/// input before the other has ended, nor a closed pipe, so their order of ending tells who gave up.
/// Only a peer that closes its output and then waits ends the other's input sooner.
[[nodiscard]] Outcome converse(HelperPool& helpers, const sandbox::RunRequest& request,
                               const sandbox::RunRequest& peer, const ConversationOptions& options);

}  // namespace judge::execute
