// The database says what is unfinished, and NATS only hands it out. Publishing a job id twice is
// harmless, so whatever NATS may have lost is simply published again.

#include <atomic>
#include <deque>

#include "base/interrupt.hpp"
#include "base/ticker.hpp"
#include "server/api/dispatcher.hpp"
#include "server/queue/work_queue.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::milliseconds kMaintenanceInterval{250};
constexpr std::chrono::minutes kFullRepublishInterval{5};
/// The queue is served in order, so a lost job id is soon among the oldest.
constexpr std::size_t kOldestRepublished = 100;

class NatsDispatcher : public Dispatcher {
 public:
  NatsDispatcher(const ServiceSettings& settings, const std::string& url)
      : queue_settings_{url, settings.ack_wait},
        outage_(settings.log, "the queue works again"),
        queue_(settings.nats, settings.nats_token, settings.log) {
    queue_.declare(queue_settings_);
  }

  void enqueue(const JobId& job_id) override {
    {
      const std::scoped_lock lock(mutex_);
      unpublished_.push_back(job_id);
    }
    ticker_.hurry();
  }

  void run(SubmissionService& service, int stop) override {
    const auto detach = [this](SubmissionService*) { attach(nullptr); };
    const std::unique_ptr<SubmissionService, decltype(detach)> attached(&service, detach);
    attach(&service);
    wait_readable(stop);
  }

  bool is_available(const language::Language& /*language*/) override { return true; }
  [[nodiscard]] std::size_t capacity() const override { return capacity_; }

  [[nodiscard]] std::string failure() const override {
    return outage_.reason().empty() ? "" : "the queue in NATS cannot be used";
  }

 private:
  using Clock = std::chrono::steady_clock;

  void attach(SubmissionService* service) {
    const std::scoped_lock lock(service_mutex_);
    service_ = service;
  }

  void maintain() {
    const std::scoped_lock lock(service_mutex_);
    if (service_ == nullptr) return;
    try {
      if (is_in_doubt_ || Clock::now() - last_check_ >= kMaintenanceInterval) check();
      for (const JobId& job_id : take_unpublished()) queue_.publish(job_id);
      outage_.end();
    } catch (const std::exception& error) {
      outage_.begin(error.what());
      is_in_doubt_ = true;
    }
  }

  std::deque<JobId> take_unpublished() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(unpublished_, {});
  }

  void check() {
    const Clock::time_point now = last_check_ = Clock::now();
    const auto state = queue_.state();
    const std::uint64_t reconnections = queue_.reconnections();
    capacity_ = state ? state->busy_or_waiting : 0;
    if (is_in_doubt_ || !state || reconnections != reconnections_ ||
        now - last_fully_republished_ > kFullRepublishInterval) {
      queue_.declare(queue_settings_);
      std::ignore = take_unpublished();  // they are among the unfinished
      republish(SIZE_MAX);
      reconnections_ = reconnections;
      last_fully_republished_ = now;
      is_in_doubt_ = false;
    } else if (now - last_republished_ > queue_settings_.ack_wait) {
      republish(kOldestRepublished);
    }
    queue_.sweep_exhausted([this](const JobId& job_id) { service_->fail_or_requeue(job_id); });
  }

  void republish(std::size_t most) {
    for (const SubmissionRecord& record : service_->repository().unfinished(most))
      queue_.publish(record.job_id);
    last_republished_ = Clock::now();
  }

  WorkQueue::Settings queue_settings_;
  Outage outage_;
  WorkQueue queue_;
  std::atomic<std::size_t> capacity_ = 0;
  std::mutex mutex_;
  std::deque<JobId> unpublished_;

  std::mutex service_mutex_;  // and for all that follows
  SubmissionService* service_ = nullptr;
  bool is_in_doubt_ = false;
  std::uint64_t reconnections_ = 0;
  Clock::time_point last_check_;
  Clock::time_point last_republished_ = Clock::now();
  Clock::time_point last_fully_republished_ = Clock::now();

  Ticker ticker_{kMaintenanceInterval, [this] { maintain(); }};
};

}  // namespace

std::unique_ptr<Dispatcher> nats_dispatcher(const ServiceSettings& settings,
                                            const std::string& url) {
  return std::make_unique<NatsDispatcher>(settings, url);
}

}  // namespace judge::server
