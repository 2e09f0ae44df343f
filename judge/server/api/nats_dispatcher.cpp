// The database says what is unfinished, and NATS only hands it out. Publishing a ticket twice is
// harmless, so whatever NATS may have lost is simply published again.

#include <atomic>
#include <deque>

#include "base/interrupt.hpp"
#include "base/ticker.hpp"
#include "server/api/dispatcher.hpp"
#include "server/queue/work_queue.hpp"

namespace judge {
namespace {

constexpr std::chrono::milliseconds kTendInterval{250};
constexpr std::chrono::minutes kFullReviewInterval{5};
/// The queue is served in order, so a lost ticket is soon among the oldest.
constexpr std::size_t kOldestReviewed = 100;

class NatsDispatcher : public Dispatcher {
 public:
  NatsDispatcher(const ServiceSettings& settings, const std::string& url)
      : terms_{url, settings.ack_wait},
        outage_(settings.log, "the queue works again"),
        queue_(settings.nats, settings.nats_token, settings.log) {
    queue_.declare(terms_);
  }

  void enqueue(const Ticket& ticket) override {
    {
      const std::scoped_lock lock(mutex_);
      unpublished_.push_back(ticket);
    }
    ticker_.hurry();
  }

  void run(Desk& desk, int stop) override {
    const auto detach = [this](Desk*) { attach(nullptr); };
    const std::unique_ptr<Desk, decltype(detach)> attached(&desk, detach);
    attach(&desk);
    wait_readable(stop);
  }

  bool is_available(const Language& /*language*/) override { return true; }
  [[nodiscard]] std::size_t capacity() const override { return capacity_; }

  [[nodiscard]] std::string trouble() const override {
    return outage_.reason().empty() ? "" : "the queue in NATS cannot be used";
  }

 private:
  using Clock = std::chrono::steady_clock;

  void attach(Desk* desk) {
    const std::scoped_lock lock(desk_mutex_);
    desk_ = desk;
  }

  void tend() {
    const std::scoped_lock lock(desk_mutex_);
    if (desk_ == nullptr) return;
    try {
      if (is_in_doubt_ || Clock::now() - last_check_ >= kTendInterval) check();
      for (const Ticket& ticket : take_unpublished()) queue_.publish(ticket);
      outage_.end();
    } catch (const std::exception& error) {
      outage_.begin(error.what());
      is_in_doubt_ = true;
    }
  }

  std::deque<Ticket> take_unpublished() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(unpublished_, {});
  }

  void check() {
    const Clock::time_point now = last_check_ = Clock::now();
    const auto state = queue_.state();
    const std::uint64_t reconnections = queue_.reconnections();
    capacity_ = state ? state->busy_or_waiting : 0;
    if (is_in_doubt_ || !state || reconnections != reconnections_ ||
        now - last_full_review_ > kFullReviewInterval) {
      queue_.declare(terms_);
      std::ignore = take_unpublished();  // they are among the unfinished
      review(SIZE_MAX);
      reconnections_ = reconnections;
      last_full_review_ = now;
      is_in_doubt_ = false;
    } else if (now - last_review_ > terms_.ack_wait) {
      review(kOldestReviewed);
    }
    queue_.sweep_exhausted([this](const Ticket& ticket) { desk_->end_if_deadly(ticket); });
  }

  void review(std::size_t most) {
    for (const Record& record : desk_->ledger().unfinished(most)) queue_.publish(record.ticket);
    last_review_ = Clock::now();
  }

  WorkQueue::Terms terms_;
  Outage outage_;
  WorkQueue queue_;
  std::atomic<std::size_t> capacity_ = 0;
  std::mutex mutex_;
  std::deque<Ticket> unpublished_;

  std::mutex desk_mutex_;  // and for all that follows
  Desk* desk_ = nullptr;
  bool is_in_doubt_ = false;
  std::uint64_t reconnections_ = 0;
  Clock::time_point last_check_;
  Clock::time_point last_review_ = Clock::now();
  Clock::time_point last_full_review_ = Clock::now();

  Ticker ticker_{kTendInterval, [this] { tend(); }};
};

}  // namespace

std::unique_ptr<Dispatcher> nats_dispatcher(const ServiceSettings& settings,
                                            const std::string& url) {
  return std::make_unique<NatsDispatcher>(settings, url);
}

}  // namespace judge
