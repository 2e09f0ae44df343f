#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "server/api/settings.hpp"
#include "server/storage/ledger.hpp"

namespace judge::judge0 {

/// Sends finished submissions to their callback_url, on a few threads of its own. Those that are
/// waiting or under way when it is destroyed are not sent.
class Callbacks {
 public:
  static constexpr int kTries = 3;
  static constexpr std::chrono::seconds kPatience{5};

  Callbacks(const Ledger& ledger, const ServiceSettings& settings);
  ~Callbacks();

  /// Does not block.
  void note_finished(const Record& record);

 private:
  void send_until(const std::stop_token& stop);
  void send(const Record& record, const std::stop_token& stop);

  const Ledger& ledger_;
  const ServiceSettings& settings_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Record> waiting_;
  std::vector<std::jthread> senders_;  // last, so that they end first
};

}  // namespace judge::judge0
