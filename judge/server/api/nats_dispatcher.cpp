// The database says what is unfinished, the fair queue what is next, and NATS only hands it out. A
// pool of workers is given no more jobs than it has slots, so nothing waits in NATS, where it could
// not be overtaken. Publishing a job id twice is harmless, so whatever NATS may have lost is simply
// published again.

#include <algorithm>

#include "base/interrupt.hpp"
#include "server/api/dispatcher.hpp"
#include "server/queue/work_queue.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::milliseconds kOfferCheckInterval{50};
constexpr std::chrono::milliseconds kMaintenanceInterval{250};
/// Beyond --ack-wait, for a worker on a busy machine to repeat its offer.
constexpr std::chrono::seconds kOfferGrace{2};

class NatsDispatcher : public Dispatcher {
 public:
  NatsDispatcher(const ServiceSettings& settings, const language::Languages& languages,
                 const std::string& url, Revisions& revisions)
      : Dispatcher(languages, revisions, settings.log),
        queue_settings_{url, settings.ack_wait},
        outage_(settings.log, "the queue works again"),
        nats_(settings.nats, settings.nats_token, settings.log) {
    nats_.declare(queue_settings_);
  }

  void run(SubmissionService& /*service*/, int stop) override {
    const Clock::time_point start = Clock::now();
    for (; !wait_readable(stop, 0); await_change(kOfferCheckInterval)) {
      try {
        if (is_in_doubt_ || Clock::now() - last_check_ >= kMaintenanceInterval) check();
        update_pools();
        hand_out();
        outage_.end();
        if (Clock::now() - start > kOfferGrace)
          log_awaited_languages(
              [](const std::string&) { return "no worker has it; start one that does"; });
      } catch (const std::exception& error) {
        outage_.begin(error.what());
        is_in_doubt_ = true;
      }
    }
  }

  bool is_available(const language::Language& language) override {
    const std::scoped_lock lock(workers_mutex_);
    return workers_.empty() || is_offered({language.id});
  }

  [[nodiscard]] std::size_t capacity() const override {
    const std::scoped_lock lock(workers_mutex_);
    std::size_t slots = 0;
    for (const auto& worker : workers_) slots += worker.second.offer.slots;
    return slots;
  }

  [[nodiscard]] std::string failure() const override {
    return outage_.reason().empty() ? "" : "the queue in NATS cannot be used";
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Worker {
    WorkerOffer offer;
    std::string pool;
    Clock::time_point last_heard;
  };

  struct Pool {
    LanguageSet languages;
    std::size_t slots = 0;
    std::set<JobId> published;
    bool is_declared = false;
  };

  [[nodiscard]] std::string missing_among(const LanguageSet& needs) const override {
    const std::scoped_lock lock(workers_mutex_);
    if (is_offered(needs)) return "";
    const auto missing =
        std::ranges::find_if(needs, [&](const std::string& id) { return !is_offered({id}); });
    return missing == needs.end() ? *needs.begin() : *missing;
  }

  /// By one worker. The caller holds workers_mutex_.
  [[nodiscard]] bool is_offered(const LanguageSet& needs) const {
    return std::ranges::any_of(workers_, [&](const auto& worker) {
      const LanguageSet& offered = worker.second.offer.languages;
      return std::includes(offered.begin(), offered.end(), needs.begin(), needs.end());
    });
  }

  void check() {
    const Clock::time_point now = last_check_ = Clock::now();
    const bool is_declared = nats_.settings().has_value();
    const std::uint64_t reconnections = nats_.reconnections();
    if (is_in_doubt_ || !is_declared || reconnections != reconnections_) {
      nats_.declare(queue_settings_);
    } else if (now - last_republished_ < queue_settings_.ack_wait) {
      return;
    }
    for (auto& [name, pool] : pools_) {
      nats_.declare_pool(name, queue_settings_.ack_wait);
      forget_settled(pool);
      for (const JobId& job_id : pool.published) nats_.publish(name, job_id);
    }
    reconnections_ = reconnections;
    last_republished_ = now;
    is_in_doubt_ = false;
  }

  void update_pools() {
    std::vector<WorkerOffer> offers = nats_.receive_offers();
    const Clock::time_point now = Clock::now();
    const std::scoped_lock lock(workers_mutex_);
    for (WorkerOffer& offer : offers) {
      Worker& worker = workers_[offer.worker];
      worker.pool = offer.pool();
      worker.last_heard = now;
      worker.offer = std::move(offer);
    }
    std::erase_if(workers_, [&](const auto& worker) {
      return worker.second.offer.slots == 0 ||
             now - worker.second.last_heard > queue_settings_.ack_wait + kOfferGrace;
    });
    for (auto& pool : pools_) pool.second.slots = 0;
    for (const auto& [name, worker] : workers_) {
      Pool& pool = pools_[worker.pool];
      if (pool.languages.empty()) pool.languages = worker.offer.languages;
      pool.slots += worker.offer.slots;
    }
  }

  void forget_settled(Pool& pool) {
    with_queue([&](const FairQueue& queue) {
      return std::erase_if(pool.published,
                           [&](const JobId& job_id) { return !queue.contains(job_id); });
    });
  }

  /// The jobs of a pool without workers may suit another. Their messages stay: a worker that comes
  /// for one later is told by the server whether it is over.
  void close_empty_pools() {
    std::erase_if(pools_, [&](const auto& pool) {
      if (pool.second.slots > 0) return false;
      for (const JobId& job_id : pool.second.published)
        with_queue([&](FairQueue& queue) { queue.give_back(job_id); });
      return true;
    });
  }

  /// One job to each pool in turn, so that none takes all that another could judge meanwhile.
  void hand_out() {
    close_empty_pools();
    for (auto& [name, pool] : pools_) {
      forget_settled(pool);
      if (!pool.is_declared) nats_.declare_pool(name, queue_settings_.ack_wait);
      pool.is_declared = true;
    }
    for (bool has_published = true; std::exchange(has_published, false);) {
      for (auto& each : pools_) {
        Pool& pool = each.second;
        if (pool.published.size() >= pool.slots) continue;
        const std::optional<JobId> job_id =
            with_queue([&](FairQueue& queue) { return queue.take(pool.languages); });
        if (!job_id) continue;
        pool.published.insert(*job_id);
        nats_.publish(each.first, *job_id);
        has_published = true;
      }
    }
  }

  WorkQueue::Settings queue_settings_;
  Outage outage_;
  WorkQueue nats_;
  mutable std::mutex workers_mutex_;
  std::map<std::string, Worker> workers_;
  // Only run() uses these.
  std::map<std::string, Pool> pools_;
  bool is_in_doubt_ = false;
  std::uint64_t reconnections_ = 0;
  Clock::time_point last_check_;
  Clock::time_point last_republished_ = Clock::now();
};

}  // namespace

std::unique_ptr<Dispatcher> nats_dispatcher(const ServiceSettings& settings,
                                            const language::Languages& languages,
                                            const std::string& url, Revisions& revisions) {
  return std::make_unique<NatsDispatcher>(settings, languages, url, revisions);
}

}  // namespace judge::server
