#include <condition_variable>
#include <deque>

#include <fmt/core.h>

#include "base/interrupt.hpp"
#include "base/once_map.hpp"
#include "server/api/dispatcher.hpp"
#include "server/queue/crew.hpp"

namespace judge {
namespace {

constexpr std::chrono::milliseconds kLongestIdleWait{100};
constexpr int kDatabaseRetryMs = 1000;

class LocalDispatcher : public Dispatcher, private JobSource {
 public:
  LocalDispatcher(const ServiceSettings& settings, const Languages& languages, const Vault& vault)
      : slots_(settings.context.jobs),
        log_(settings.log),
        outage_(settings.log, "the database takes results again"),
        engine_(
            languages, settings.context,
            [&vault](const std::string& hash, const fs::path&) { return vault.open(hash); },
            settings.log) {}

  void enqueue(const Ticket& ticket) override {
    const std::scoped_lock lock(mutex_);
    tickets_.push_back(ticket);
    has_ticket_.notify_one();
  }

  void run(Desk& desk, int stop) override {
    desk_ = &desk;
    stop_ = stop;
    work_until(stop, *this, engine_, slots_, log_);
  }

  bool is_available(const Language& language) override {
    return availability_.get(language.id, [&] {
      try {
        toolchains_.find(language);
        return true;
      } catch (const JudgeError&) {
        return false;
      }
    });
  }

  [[nodiscard]] std::size_t capacity() const override { return slots_; }

  [[nodiscard]] std::string trouble() const override {
    if (engine_.lacks_room()) return "the cache's disk is full";
    return outage_.reason().empty() ? "" : "the database cannot be written";
  }

 private:
  class LocalDelivery : public Delivery {
   public:
    LocalDelivery(Ledger::Claim claim, LocalDispatcher& owner)
        : Delivery(std::move(claim.job), claim.starts > 1), owner_(owner) {}

    ~LocalDelivery() override {
      if (!is_finished_) owner_.enqueue(job.ticket);
    }

    void report_test(std::string test) override {
      owner_.desk_->report_tests(job.ticket, {std::move(test)});
    }

    void finish(const JobResult& result) override {
      owner_.insist([&] { owner_.desk_->finish(job.ticket, result); });
      is_finished_ = true;
    }

   private:
    LocalDispatcher& owner_;
    bool is_finished_ = false;
  };

  std::unique_ptr<Delivery> next() override {
    std::unique_lock lock(mutex_);
    if (!has_ticket_.wait_for(lock, kLongestIdleWait, [this] { return !tickets_.empty(); }))
      return nullptr;
    const Ticket ticket = std::move(tickets_.front());
    tickets_.pop_front();
    lock.unlock();
    std::optional<Ledger::Claim> claim;
    insist([&] { claim = desk_->claim(ticket); });
    if (!claim) return nullptr;
    if (claim->starts <= kMostDeliveries)
      return std::make_unique<LocalDelivery>(std::move(*claim), *this);
    insist([&] { desk_->end_if_deadly(ticket); });
    return nullptr;
  }

  /// A full disk holds the queue up, and loses nothing.
  void insist(const std::function<void()>& write) {
    while (true) {
      try {
        write();
        return outage_.end();
      } catch (const JudgeError& error) {
        outage_.begin(error.what());
      }
      if (wait_readable(stop_, kDatabaseRetryMs)) throw Abandoned();
    }
  }

  unsigned slots_;
  Log log_;
  Outage outage_;
  Engine engine_;
  Toolchains toolchains_;
  OnceMap<bool> availability_;
  Desk* desk_ = nullptr;
  int stop_ = -1;
  std::mutex mutex_;
  std::condition_variable has_ticket_;
  std::deque<Ticket> tickets_;
};

}  // namespace

std::unique_ptr<Dispatcher> local_dispatcher(const ServiceSettings& settings,
                                             const Languages& languages, const Vault& vault) {
  return std::make_unique<LocalDispatcher>(settings, languages, vault);
}

}  // namespace judge
