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

void judge_delivery(Delivery& delivery, JobRunner& runner) {
  delivery.finish(runner.run(delivery.job, /*borrows_cores=*/!delivery.job.is_repeat,
                             [&](std::string test) { delivery.report_test(std::move(test)); }));
}

}  // namespace

void work_until(int stop, JobSource& source, JobRunner& runner, unsigned slots, const Log& log) {
  // Every slot may be busy for a long time yet, and whoever asked should know that it was heard.
  const std::jthread notice = call_every(kStopNoticeInterval, [&, has_told = false]() mutable {
    pollfd request{stop, POLLIN, 0};
    if (!has_told && (has_told = poll(&request, 1, 0) > 0))
      log("stopping when the jobs in hand are done; a second signal stops at once");
  });
  std::mutex fetching;
  std::shared_mutex judging;
  std::atomic<bool> has_failed = false;
  const auto take_job = [&] {
    std::unique_lock turn(fetching);
    if (has_failed || wait_readable(stop, 0)) return false;
    if (!runner.make_room()) return !wait_readable(stop, kRoomCheckMs);
    const std::unique_ptr<Delivery> delivery = source.next();
    if (!delivery) {
      runner.end_idle_session();
    } else if (delivery->job.is_repeat) {
      const std::unique_lock alone(judging);
      judge_delivery(*delivery, runner);
    } else {
      const std::shared_lock among_others(judging);
      turn.unlock();
      judge_delivery(*delivery, runner);
    }
    return true;
  };
  // These threads only wait: for a job, and then for the runner's cores to judge it.
  execute::WorkerPool(slots).for_each(slots, [&](std::size_t) {
    for (bool goes_on = true; goes_on;) {
      try {
        goes_on = take_job();
      } catch (const JobAbandoned&) {
        // The next turn sees why: it is stopping, or has no room.
      } catch (...) {
        has_failed = true;
        throw;
      }
    }
  });
}

}  // namespace judge::server
