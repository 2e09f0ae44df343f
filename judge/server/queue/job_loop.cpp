#include "server/queue/job_loop.hpp"

#include <poll.h>

#include <atomic>
#include <shared_mutex>

#include "base/interrupt.hpp"
#include "base/ticker.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::milliseconds kStopNoticeInterval{200};
constexpr int kRoomCheckMs = 1000;

class JobLoop {
 public:
  JobLoop(int stop, JobSource& source, JobRunner& runner)
      : stop_(stop), source_(source), runner_(runner) {}

  void work() {
    for (bool goes_on = true; goes_on;) {
      try {
        goes_on = take_job();
      } catch (const JobAbandoned&) {
        // The next turn sees why: it is stopping, or has no room.
      } catch (...) {
        has_failed_ = true;
        throw;
      }
    }
  }

 private:
  bool take_job() {
    std::unique_lock turn(fetching_);
    if (has_failed_ || wait_readable(stop_, 0)) return false;
    if (!runner_.make_room()) return !wait_readable(stop_, kRoomCheckMs);
    const std::unique_ptr<Delivery> delivery = source_.next();
    if (!delivery) {
      runner_.end_idle_session();
    } else if (delivery->is_repeat) {
      const std::unique_lock alone(judging_);
      judge(*delivery);
    } else {
      const std::shared_lock among_others(judging_);
      turn.unlock();
      judge(*delivery);
    }
    return true;
  }

  void judge(Delivery& delivery) {
    const auto cores = delivery.is_repeat ? JobRunner::Cores::kOne : JobRunner::Cores::kAllIdle;
    delivery.finish(runner_.run(delivery.job, cores,
                                [&](std::string test) { delivery.report_test(std::move(test)); }));
  }

  int stop_;
  JobSource& source_;
  JobRunner& runner_;
  std::mutex fetching_;
  std::shared_mutex judging_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace

void work_until(int stop, JobSource& source, JobRunner& runner, unsigned slots, const Log& log) {
  // Every slot may be busy for a long time yet, and whoever asked should know that it was heard.
  const Ticker notice(kStopNoticeInterval, [&, has_told = false]() mutable {
    pollfd request{stop, POLLIN, 0};
    if (!has_told && (has_told = poll(&request, 1, 0) > 0))
      log("stopping when the jobs in hand are done; a second signal stops at once");
  });
  JobLoop loop(stop, source, runner);
  // These threads only wait: for a job, and then for the runner's cores to judge it.
  execute::WorkerPool(slots).for_each(slots, [&](std::size_t) { loop.work(); });
}

}  // namespace judge::server
