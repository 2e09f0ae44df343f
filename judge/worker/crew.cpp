#include "worker/crew.hpp"

#include <atomic>
#include <shared_mutex>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"

namespace judge {
namespace {

class Crew {
 public:
  Crew(int stop, JobSource& source, Engine& engine)
      : stop_(stop), source_(source), engine_(engine) {}

  void work() {
    try {
      while (take_turn()) {
      }
    } catch (const Abandoned&) {
      // Only a worker that is stopping gives a job back.
    } catch (...) {
      has_failed_ = true;
      throw;
    }
  }

 private:
  bool take_turn() {
    std::unique_lock turn(fetching_);
    if (has_failed_ || wait_readable(stop_, 0)) return false;
    const std::unique_ptr<Delivery> delivery = source_.next();
    if (!delivery) {
      engine_.rest();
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
    delivery.finish(engine_.run(delivery.job,
                                [&](std::string test) { delivery.report_test(std::move(test)); }));
  }

  int stop_;
  JobSource& source_;
  Engine& engine_;
  std::mutex fetching_;
  std::shared_mutex judging_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace

void work_until(int stop, JobSource& source, Engine& engine, unsigned slots) {
  Crew crew(stop, source, engine);
  parallel_for(slots, slots, [&](std::size_t) { crew.work(); });
}

}  // namespace judge
