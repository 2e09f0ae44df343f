#include "server/queue/remote_worker.hpp"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <list>

#include <fmt/core.h>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "base/ticker.hpp"
#include "language/outputs.hpp"
#include "server/queue/installed_languages.hpp"
#include "server/queue/job_loop.hpp"
#include "server/queue/server_client.hpp"
#include "server/queue/work_queue.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::milliseconds kFetchTimeout{500};
constexpr std::chrono::milliseconds kProgressInterval{250};
constexpr std::chrono::milliseconds kLeaseCheckInterval{100};
constexpr std::chrono::milliseconds kOfferInterval{250};
constexpr int kQueueRetryMs = 200;
constexpr int kHeartbeatsPerAckWait = 5;

WorkerOffer offer_of(const WorkerSettings& settings, const language::Languages& languages) {
  WorkerOffer offer{.worker =
                        fmt::format("{}-{}", getpid(),
                                    std::chrono::system_clock::now().time_since_epoch().count())};
  offer.languages.insert(language::outputs_language().id);
  InstalledLanguages installed(languages);
  const std::vector<std::string> ids = languages.ids();
  std::mutex mutex;
  execute::WorkerPool(settings.context.jobs).for_each(ids.size(), [&](std::size_t index) {
    if (!installed.fault_of(ids[index]).empty()) return;
    const std::scoped_lock lock(mutex);
    offer.languages.insert(ids[index]);
  });
  return offer;
}

/// Takes job ids from NATS, and their jobs from the server.
class RemoteSource : public JobSource {
 public:
  RemoteSource(const WorkerSettings& settings, WorkQueue& queue, WorkerOffer offer,
               const JobRunner& runner, int stop)
      : settings_(settings),
        offer_(std::move(offer)),
        runner_(runner),
        queue_(queue),
        stop_(stop),
        outage_(settings.log, "the queue is there"),
        server_([this] { return locate_server(); }, settings.token, stop, settings.log) {}

  ~RemoteSource() override {
    offerer_ = {};
    send_offer(0);
  }

  [[nodiscard]] ServerClient& server() { return server_; }

  std::unique_ptr<Delivery> next() override {
    std::unique_ptr<WorkQueue::Message> message = fetch();
    if (!message) return nullptr;
    auto lease = std::make_unique<Lease>(*this, std::move(message));
    std::optional<Job> job = server_.claim(lease->message->job_id);
    if (job) return std::make_unique<RemoteDelivery>(std::move(*job), std::move(lease));
    lease->is_done = true;
    return nullptr;
  }

 private:
  /// Keeps a message from being delivered elsewhere for as long as it lives.
  struct Lease {
    Lease(RemoteSource& holder, std::unique_ptr<WorkQueue::Message> taken)
        : source(holder), message(std::move(taken)) {
      const std::scoped_lock lock(source.mutex_);
      source.leases_.push_back(this);
    }

    ~Lease() {
      const std::scoped_lock lock(source.mutex_);
      source.leases_.remove(this);
      is_done ? message->acknowledge() : message->release();
    }

    RemoteSource& source;
    std::unique_ptr<WorkQueue::Message> message;
    std::vector<std::string> unreported;
    bool is_done = false;
  };

  class RemoteDelivery : public Delivery {
   public:
    RemoteDelivery(Job taken, std::unique_ptr<Lease> lease)
        : Delivery(std::move(taken)), lease_(std::move(lease)) {}

    void report_test(std::string test) override {
      const std::scoped_lock lock(lease_->source.mutex_);
      lease_->unreported.push_back(std::move(test));
    }

    void finish(const JobResult& result) override {
      ServerClient& server = lease_->source.server_;
      lease_->is_done =
          server.finish(job.id, result) ||
          server.finish(job.id, failure_of(job,
                                           "the server refused the result; it is too large, or "
                                           "the server is older than the worker"));
    }

   private:
    std::unique_ptr<Lease> lease_;
  };

  std::unique_ptr<WorkQueue::Message> fetch() {
    try {
      if (!has_joined_) join_queue();
      auto message = queue_.fetch(offer_.pool(), kFetchTimeout);
      outage_.end();
      return message;
    } catch (const QueueError& failure) {
      outage_.begin(failure.what());
      wait_readable(stop_, kQueueRetryMs);
      return nullptr;
    }
  }

  void join_queue() {
    read_queue_settings();
    server_.check_token();
    outage_.end();
    has_joined_ = true;
    send_offer(slots());
    settings_.log(fmt::format("judging for {}, {} at a time, in {}", locate_server(),
                              count_of(settings_.context.jobs, "job"),
                              join({offer_.languages.begin(), offer_.languages.end()}, ", ")));
  }

  [[nodiscard]] std::size_t slots() {
    if (server_.is_unreachable()) return 0;
    pollfd stopping{stop_, POLLIN, 0};
    const bool takes_more = poll(&stopping, 1, 0) <= 0 && !runner_.lacks_room();
    const std::scoped_lock lock(mutex_);
    return takes_more ? settings_.context.jobs : leases_.size();
  }

  void send_offer(std::size_t slots) {
    try {
      if (has_joined_) queue_.send_offer({offer_.worker, offer_.languages, slots});
    } catch (const std::exception&) {
      // Fetching meets the same trouble, and logs it.
    }
  }

  void read_queue_settings() {
    const auto declared = queue_.settings();
    if (!declared) throw QueueError("no \"judge serve --nats\" has made the queue yet");
    const std::scoped_lock lock(mutex_);
    queue_settings_ = *declared;
  }

  /// A server that has restarted may have other settings.
  void refresh_queue_settings() {
    try {
      read_queue_settings();
    } catch (const QueueError&) {
      // The last ones are the best guess.
    }
  }

  /// Under a shorter --ack-wait, heartbeats at the old pace would lose the jobs in hand.
  void follow_ack_wait() {
    std::unique_lock lock(mutex_);
    if (leases_.empty()) return;
    lock.unlock();
    refresh_queue_settings();
  }

  std::string locate_server() {
    refresh_queue_settings();
    const std::scoped_lock lock(mutex_);
    return settings_.server.empty() ? queue_settings_.server_url : settings_.server;
  }

  /// Not while the server is out of reach: perhaps another worker can reach it.
  void extend_leases() {
    if (server_.is_unreachable()) return;
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < last_kept_ + queue_settings_.ack_wait / kHeartbeatsPerAckWait) return;
    last_kept_ = now;
    for (Lease* lease : leases_) lease->message->extend();
  }

  void report_tests() {
    std::vector<std::pair<JobId, std::vector<std::string>>> reports;
    {
      const std::scoped_lock lock(mutex_);
      for (Lease* lease : leases_) {
        if (!lease->unreported.empty())
          reports.emplace_back(lease->message->job_id, std::exchange(lease->unreported, {}));
      }
    }
    for (const auto& [job_id, tests] : reports) server_.report_tests(job_id, tests);
  }

  const WorkerSettings& settings_;
  const WorkerOffer offer_;
  const JobRunner& runner_;
  WorkQueue& queue_;
  int stop_;
  Outage outage_;
  ServerClient server_;
  std::atomic<bool> has_joined_ = false;

  std::mutex mutex_;
  WorkQueue::Settings queue_settings_{};
  std::list<Lease*> leases_;
  std::chrono::steady_clock::time_point last_kept_;

  // Apart, so that a server that hangs costs no job its lease.
  std::jthread keeper_ = call_every(kLeaseCheckInterval, [this] { extend_leases(); });
  std::jthread offerer_ = call_every(kOfferInterval, [this] { send_offer(slots()); });
  std::jthread reporter_ = call_every(kProgressInterval, [this] { report_tests(); });
  std::jthread follower_ = call_every(kProgressInterval, [this] { follow_ack_wait(); });
};

}  // namespace

void run_worker(const WorkerSettings& settings, const language::Languages& languages, int stop) {
  std::optional<WorkQueue> queue;
  std::optional<RemoteSource> source;
  // First, so that a machine with no sandbox says so at once.
  JobRunner runner(
      languages, settings.context,
      [&](const std::string& hash, const fs::path& room) {
        return source->server().fetch_file(hash, room);
      },
      settings.log);
  queue.emplace(settings.nats, settings.nats_token, settings.log);
  source.emplace(settings, *queue, offer_of(settings, languages), runner, stop);
  // The source's threads ask the runner, so they must end before it does.
  const std::shared_ptr<void> ends_first(nullptr, [&](void*) { source.reset(); });
  work_until(stop, *source, runner, settings.context.jobs, settings.log);
}

}  // namespace judge::server
