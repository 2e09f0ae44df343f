// A request that is under way cannot be broken off, so the couriers are detached and share the
// Outbox. Once that is closed they touch nothing else of the server's.

#include "server/api/callbacks.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <shared_mutex>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "server/api/judge0_records.hpp"
#include "server/http/client.hpp"
#include "server/judge0/request.hpp"
#include "server/judge0/stored.hpp"
#include "server/queue/documents.hpp"

namespace judge::judge0 {

class Callbacks::Outbox {
 public:
  static constexpr int kCouriers = 4;

  Outbox(const Ledger& ledger, const ServiceSettings& settings)
      : ledger_(ledger), settings_(settings) {}

  void add(const Record& record) {
    const std::scoped_lock lock(mutex_);
    if (waiting_.size() == kMostWaiting) {
      return report(record, "too many are waiting; check that their receivers answer");
    }
    waiting_.push_back(record);
    changed_.notify_all();
  }

  void close() {
    const std::scoped_lock lock(server_mutex_, mutex_);
    is_closed_ = true;
    changed_.notify_all();
  }

  void deliver_all() {
    while (const std::optional<Record> record = next()) {
      try {
        if (const std::optional<Parcel> parcel = parcel_for(*record)) deliver(*parcel);
      } catch (const std::exception& error) {
        const std::shared_lock lock(server_mutex_);
        if (!is_closed_) report(*record, error.what());
      }
    }
  }

 private:
  static constexpr std::size_t kMostWaiting = 10'000;
  static constexpr std::chrono::milliseconds kPause{500};

  struct Parcel {
    http::Url url;
    std::string body;
  };

  void report(const Record& record, std::string_view reason) const {
    settings_.log(fmt::format("no callback for {}: {}", record.ticket.id, reason));
  }

  std::optional<Record> next() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closed_ || !waiting_.empty(); });
    if (is_closed_) return std::nullopt;
    Record record = std::move(waiting_.front());
    waiting_.pop_front();
    return record;
  }

  std::optional<Parcel> parcel_for(const Record& record) {
    const std::shared_lock lock(server_mutex_);
    const std::string order = is_closed_ ? "" : ledger_.order_of(record);
    const Text url = order.empty() ? std::nullopt : order_from(order).callback_url;
    if (is_blank(url)) return std::nullopt;
    // The server may have been started again, with other hosts, since it accepted this one.
    if (const std::string fault = callback_fault(*url, settings_.callback_hosts); !fault.empty())
      throw InputError(fault);
    return Parcel{http::parse_url(*url),
                  compact_json(present(record, Fields("", true), ledger_).value())};
  }

  /// As in Judge0, a receiver that answers anything at all is not called again.
  void deliver(const Parcel& parcel) {
    const http::Outgoing request{.method = "PUT",
                                 .target = parcel.url.target,
                                 .headers = {{"Content-Type", "application/json"}},
                                 .body = parcel.body,
                                 .sink = [](std::string_view) {}};
    for (int tries = 1;; ++tries) {
      try {
        const int status = http::Client(parcel.url, kPatience).send(request).status;
        if (status / 100 == 2) return;
        throw JudgeError(fmt::format("{} answered with {}", parcel.url.address.text(), status));
      } catch (const http::Unreachable&) {
        std::unique_lock lock(mutex_);
        if (tries == kTries || changed_.wait_for(lock, kPause, [&] { return is_closed_; })) throw;
      }
    }
  }

  const Ledger& ledger_;
  const ServiceSettings& settings_;
  std::shared_mutex server_mutex_;  // held by a courier while it uses those two
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Record> waiting_;
  bool is_closed_ = false;  // set under both mutexes
};

Callbacks::Callbacks(const Ledger& ledger, const ServiceSettings& settings)
    : outbox_(std::make_shared<Outbox>(ledger, settings)) {
  for (int i = 0; i < Outbox::kCouriers; ++i)
    std::thread([outbox = outbox_] { outbox->deliver_all(); }).detach();
}

Callbacks::~Callbacks() {
  outbox_->close();
}

void Callbacks::note_finished(const Record& record) {
  if (record.kind == JobKind::kJudge0) outbox_->add(record);
}

}  // namespace judge::judge0
