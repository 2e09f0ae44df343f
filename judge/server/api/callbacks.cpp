#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "base/error.hpp"
#include "server/api/judge0_api.hpp"
#include "server/http/client.hpp"
#include "server/judge0/request.hpp"
#include "server/judge0/stored.hpp"

namespace judge::server::judge0 {
namespace {

constexpr int kSenderThreads = 4;
constexpr std::chrono::milliseconds kCallbackRetryPause{500};

/// Sends on a few threads of its own. The database has each until it is sent or given up on.
class Callbacks {
 public:
  Callbacks(Database& database, const ServiceSettings& settings)
      : repository_(database), settings_(settings) {
    std::ranges::move(repository_.with_due_callback(), std::back_inserter(waiting_));
    for (int i = 0; i < kSenderThreads; ++i)
      senders_.emplace_back([this](const std::stop_token& stop) { send_until(stop); });
  }

  ~Callbacks() {
    // All at once, since each may take a second to notice.
    for (std::jthread& sender : senders_) sender.request_stop();
  }

  /// Does not block.
  void note_finished(const SubmissionRecord& record) {
    if (record.kind != JobKind::kJudge0) return;
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(record);
    changed_.notify_all();
  }

 private:
  void send_until(const std::stop_token& stop) {
    while (true) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, stop, [&] { return !waiting_.empty(); });
      if (stop.stop_requested()) return;
      const SubmissionRecord record = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      try {
        const std::string payload = repository_.payload_of(record);
        const Text url = payload.empty() ? std::nullopt : payload_from(payload).callback_url;
        if (!url || is_blank(url)) continue;
        send(record, *url, stop);
      } catch (const std::exception& error) {
        if (stop.stop_requested()) return;
        settings_.log(
            fmt::format("no callback for {}: {}", record.job_id.submission, error.what()));
      }
      settle(record);
    }
  }

  void settle(const SubmissionRecord& record) {
    try {
      repository_.settle_callback(record);
    } catch (const JudgeError&) {
      // It is sent once more after the next start.
    }
  }

  void send(const SubmissionRecord& record, const std::string& address,
            const std::stop_token& stop) {
    // The server may have been started again, with other hosts, since it accepted this one.
    if (const std::string fault = callback_fault(address, settings_.callback_hosts); !fault.empty())
      throw InputError(fault);
    const http::Url url = http::parse_url(address);
    const http::ClientRequest request{
        .method = "PUT",
        .target = url.target,
        .headers = {{"Content-Type", "application/json"}},
        .body = compact_json(present(record, FieldSelection("", true), repository_).value()),
        .sink = [](std::string_view) {}};
    // As in Judge0, a receiver that answers anything at all is not called again.
    for (int tries = 1;; ++tries) {
      try {
        const int status = http::Client(url, kCallbackTimeout).send(request, stop).status;
        if (status / 100 == 2) return;
        throw JudgeError(fmt::format("{} answered with {}", url.address.text(), status));
      } catch (const http::Unreachable&) {
        if (tries == kCallbackTries) throw;
        std::unique_lock lock(mutex_);
        if (changed_.wait_for(lock, stop, kCallbackRetryPause,
                              [&] { return stop.stop_requested(); }))
          throw;
      }
    }
  }

  SubmissionRepository repository_;
  const ServiceSettings& settings_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<SubmissionRecord> waiting_;
  std::vector<std::jthread> senders_;  // last, so that they end first
};

}  // namespace

void start_callbacks(const Application& app) {
  if (app.settings.callback_hosts.empty()) return;
  app.service.on_finished(std::bind_front(&Callbacks::note_finished,
                                          std::make_shared<Callbacks>(app.database, app.settings)));
}

}  // namespace judge::server::judge0
