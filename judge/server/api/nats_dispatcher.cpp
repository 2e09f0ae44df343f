// The database says what is unfinished, and NATS only hands it out. Publishing a job id twice is
// harmless, so whatever NATS may have lost is simply published again.

#include <atomic>

#include "base/interrupt.hpp"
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

  void run(SubmissionService& service, int stop) override {
    while (!wait_readable(stop, 0)) {
      const std::vector<JobId> unpublished = dequeue(SIZE_MAX, kMaintenanceInterval);
      try {
        if (is_in_doubt_ || Clock::now() - last_check_ >= kMaintenanceInterval) check(service);
        for (const JobId& job_id : unpublished) queue_.publish(job_id);
        outage_.end();
      } catch (const std::exception& error) {
        outage_.begin(error.what());
        is_in_doubt_ = true;
      }
    }
  }

  bool is_available(const language::Language& /*language*/) override { return true; }
  [[nodiscard]] std::size_t capacity() const override { return capacity_; }

  [[nodiscard]] std::string failure() const override {
    return outage_.reason().empty() ? "" : "the queue in NATS cannot be used";
  }

 private:
  using Clock = std::chrono::steady_clock;

  void check(SubmissionService& service) {
    const Clock::time_point now = last_check_ = Clock::now();
    const auto state = queue_.state();
    const std::uint64_t reconnections = queue_.reconnections();
    capacity_ = state ? state->busy_or_waiting : 0;
    if (is_in_doubt_ || !state || reconnections != reconnections_ ||
        now - last_fully_republished_ > kFullRepublishInterval) {
      queue_.declare(queue_settings_);
      republish(service, SIZE_MAX);
      reconnections_ = reconnections;
      last_fully_republished_ = now;
      is_in_doubt_ = false;
    } else if (now - last_republished_ > queue_settings_.ack_wait) {
      republish(service, kOldestRepublished);
    }
    queue_.sweep_exhausted([&](const JobId& job_id) { service.fail_or_requeue(job_id); });
  }

  void republish(const SubmissionService& service, std::size_t most) {
    for (const SubmissionRecord& record : service.repository().unfinished(most))
      queue_.publish(record.job_id);
    last_republished_ = Clock::now();
  }

  WorkQueue::Settings queue_settings_;
  Outage outage_;
  WorkQueue queue_;
  std::atomic<std::size_t> capacity_ = 0;
  // Only run() uses these.
  bool is_in_doubt_ = false;
  std::uint64_t reconnections_ = 0;
  Clock::time_point last_check_;
  Clock::time_point last_republished_ = Clock::now();
  Clock::time_point last_fully_republished_ = Clock::now();
};

}  // namespace

std::unique_ptr<Dispatcher> nats_dispatcher(const ServiceSettings& settings,
                                            const std::string& url) {
  return std::make_unique<NatsDispatcher>(settings, url);
}

}  // namespace judge::server
