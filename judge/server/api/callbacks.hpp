#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "server/api/settings.hpp"
#include "server/storage/submission_repository.hpp"

namespace judge::server::judge0 {

/// Sends finished submissions to their callback_url, on a few threads of its own. Those that are
/// waiting or under way when it is destroyed are not sent.
class Callbacks {
 public:
  static constexpr int kTries = 3;
  static constexpr std::chrono::seconds kTimeout{5};

  Callbacks(const SubmissionRepository& repository, const ServiceSettings& settings);
  ~Callbacks();

  /// Does not block.
  void note_finished(const SubmissionRecord& record);

 private:
  void send_until(const std::stop_token& stop);
  void send(const SubmissionRecord& record, const std::stop_token& stop);

  const SubmissionRepository& repository_;
  const ServiceSettings& settings_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<SubmissionRecord> waiting_;
  std::vector<std::jthread> senders_;  // last, so that they end first
};

}  // namespace judge::server::judge0
