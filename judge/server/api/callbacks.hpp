#pragma once

#include <chrono>
#include <memory>

#include "server/api/settings.hpp"
#include "server/storage/ledger.hpp"

namespace judge::judge0 {

/// Sends finished submissions to their callback_url, on a few threads of its own. Those that still
/// wait when it is destroyed are not sent.
class Callbacks {
 public:
  static constexpr int kTries = 3;
  static constexpr std::chrono::seconds kPatience{5};

  Callbacks(const Ledger& ledger, const ServiceSettings& settings);
  Callbacks(const Callbacks&) = delete;
  Callbacks& operator=(const Callbacks&) = delete;
  /// Does not wait for a receiver.
  ~Callbacks();

  /// Does not block.
  void note_finished(const Record& record);

 private:
  class Outbox;
  std::shared_ptr<Outbox> outbox_;
};

}  // namespace judge::judge0
