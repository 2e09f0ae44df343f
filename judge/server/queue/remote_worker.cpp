#include "server/queue/remote_worker.hpp"

#include <list>

#include <fmt/core.h>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "base/ticker.hpp"
#include "server/queue/crew.hpp"
#include "server/queue/server_link.hpp"
#include "server/queue/work_queue.hpp"

namespace judge {
namespace {

constexpr std::chrono::milliseconds kFetchPatience{500};
constexpr std::chrono::milliseconds kProgressInterval{250};
constexpr std::chrono::milliseconds kHoldCheckInterval{100};
constexpr int kQueueRetryMs = 200;
constexpr int kSignsOfLifePerAckWait = 5;

/// Takes tickets from NATS, and their jobs from the server.
class RemoteSource : public JobSource {
 public:
  RemoteSource(const WorkerSettings& settings, WorkQueue& queue, int stop)
      : settings_(settings),
        queue_(queue),
        stop_(stop),
        outage_(settings.log, "the queue is there"),
        server_([this] { return locate_server(); }, settings.token, stop, settings.log) {}

  [[nodiscard]] ServerLink& server() { return server_; }

  std::unique_ptr<Delivery> next() override {
    std::unique_ptr<WorkQueue::Message> message = fetch();
    if (!message) return nullptr;
    auto hold = std::make_unique<Hold>(*this, std::move(message));
    std::optional<Job> job = server_.claim(hold->message->ticket);
    if (job) return std::make_unique<RemoteDelivery>(std::move(*job), std::move(hold));
    hold->is_done = true;
    return nullptr;
  }

 private:
  /// Keeps a message from being delivered elsewhere for as long as it lives.
  struct Hold {
    Hold(RemoteSource& holder, std::unique_ptr<WorkQueue::Message> taken)
        : source(holder), message(std::move(taken)) {
      const std::scoped_lock lock(source.mutex_);
      source.holds_.push_back(this);
    }

    ~Hold() {
      const std::scoped_lock lock(source.mutex_);
      source.holds_.remove(this);
      is_done ? message->acknowledge() : message->give_back();
    }

    RemoteSource& source;
    std::unique_ptr<WorkQueue::Message> message;
    std::vector<std::string> unreported;
    bool is_done = false;
  };

  class RemoteDelivery : public Delivery {
   public:
    RemoteDelivery(Job taken, std::unique_ptr<Hold> hold)
        : Delivery(std::move(taken), hold->message->is_repeat), hold_(std::move(hold)) {}

    void report_test(std::string test) override {
      const std::scoped_lock lock(hold_->source.mutex_);
      hold_->unreported.push_back(std::move(test));
    }

    void finish(const JobResult& result) override {
      ServerLink& server = hold_->source.server_;
      hold_->is_done =
          server.finish(job.ticket, result) ||
          server.finish(job.ticket, failure_of(job,
                                               "the server refused the result; it is too large, or "
                                               "the server is older than the worker"));
    }

   private:
    std::unique_ptr<Hold> hold_;
  };

  std::unique_ptr<WorkQueue::Message> fetch() {
    try {
      if (!has_joined_) join();
      auto message = queue_.fetch(kFetchPatience);
      outage_.end();
      return message;
    } catch (const QueueTrouble& trouble) {
      outage_.begin(trouble.what());
      wait_readable(stop_, kQueueRetryMs);
      return nullptr;
    }
  }

  void join() {
    read_terms();
    server_.introduce();
    outage_.end();
    settings_.log(fmt::format("judging for {}, {} at a time", locate_server(),
                              count_of(settings_.context.jobs, "job")));
    has_joined_ = true;
  }

  void read_terms() {
    const auto state = queue_.state();
    if (!state) throw QueueTrouble("no \"judge serve --nats\" has made the queue yet");
    const std::scoped_lock lock(mutex_);
    terms_ = state->terms;
  }

  /// A server that has restarted may have other terms.
  void refresh_terms() {
    try {
      read_terms();
    } catch (const QueueTrouble&) {
      // The last ones are the best guess.
    }
  }

  /// Under a shorter --ack-wait, signs of life at the old pace would lose the jobs in hand.
  void follow_ack_wait() {
    std::unique_lock lock(mutex_);
    if (holds_.empty()) return;
    lock.unlock();
    refresh_terms();
  }

  std::string locate_server() {
    refresh_terms();
    const std::scoped_lock lock(mutex_);
    return settings_.server.empty() ? terms_.server_url : settings_.server;
  }

  /// Not while the server is out of reach: perhaps another worker can reach it.
  void keep_holds() {
    if (server_.is_away()) return;
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < last_kept_ + terms_.ack_wait / kSignsOfLifePerAckWait) return;
    last_kept_ = now;
    for (Hold* hold : holds_) hold->message->keep();
  }

  void report_tests() {
    std::vector<std::pair<Ticket, std::vector<std::string>>> reports;
    {
      const std::scoped_lock lock(mutex_);
      for (Hold* hold : holds_) {
        if (!hold->unreported.empty())
          reports.emplace_back(hold->message->ticket, std::exchange(hold->unreported, {}));
      }
    }
    for (const auto& [ticket, tests] : reports) server_.report_tests(ticket, tests);
  }

  const WorkerSettings& settings_;
  WorkQueue& queue_;
  int stop_;
  Outage outage_;
  ServerLink server_;
  bool has_joined_ = false;

  std::mutex mutex_;
  WorkQueue::Terms terms_{};
  std::list<Hold*> holds_;
  std::chrono::steady_clock::time_point last_kept_;

  // Apart, so that a server that hangs costs no job its hold.
  Ticker keeper_{kHoldCheckInterval, [this] { keep_holds(); }};
  Ticker reporter_{kProgressInterval, [this] { report_tests(); }};
  Ticker follower_{kProgressInterval, [this] { follow_ack_wait(); }};
};

}  // namespace

void run_worker(const WorkerSettings& settings, const Languages& languages, int stop) {
  std::optional<WorkQueue> queue;
  std::optional<RemoteSource> source;
  // First, so that a machine with no sandbox says so at once.
  Engine engine(
      languages, settings.context,
      [&](const std::string& hash, const fs::path& room) {
        return source->server().fetch_file(hash, room);
      },
      settings.log);
  queue.emplace(settings.nats, settings.nats_token, settings.log);
  work_until(stop, source.emplace(settings, *queue, stop), engine, settings.context.jobs,
             settings.log);
}

}  // namespace judge
