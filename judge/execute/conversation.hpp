#pragma once

#include <string>

#include "execute/sandbox_executor.hpp"

namespace judge {

struct Conversation {
  RunResult submission;
  RunResult interactor;
  bool interactor_ended_first = false;
  std::string transcript;  // a line starts with > if the submission sent it, else with <
};

struct ConversationOptions {
  /// Called with the interactor's work folder.
  Runner::WorkFolderReader read_work_folder;

  /// Called if the interactor ends first. Returns whether to end the submission too.
  std::function<bool(const RunResult&)> is_decisive;

  bool keep_transcript = false;  // of at most 64 KiB
};

/// Runs two programs at once, each reading what the other writes. Neither meets the end of its
/// input before the other has ended, nor a closed pipe, so their order of ending tells who gave up.
/// Only an interactor that closes its output and then waits ends the other's input sooner.
[[nodiscard]] Conversation converse(Runner& runner, const RunRequest& submission,
                                    const RunRequest& interactor,
                                    const ConversationOptions& options);

}  // namespace judge
