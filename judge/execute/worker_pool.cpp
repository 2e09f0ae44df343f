#include "execute/worker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <system_error>
#include <utility>

#include "base/interrupt.hpp"

namespace judge::execute {
namespace {

constexpr std::chrono::milliseconds kFreeCoreCheckInterval{50};
constexpr auto kNeverLent = WorkerPool::Clock::time_point::max();

}  // namespace

thread_local WorkerPool::Core WorkerPool::own_core_;

WorkerPool::~WorkerPool() {
  {
    const Lock lock(mutex_);
    is_closing_ = true;
  }
  work_is_ready_.notify_all();
  workers_.clear();
}

void WorkerPool::for_each(std::size_t count, const std::function<void(std::size_t)>& work,
                          unsigned width) {
  // A task's own loop goes first, or each waiting task would let one more begin.
  const Priority priority = own_core_.pool == this ? Priority::kStarted : Priority::kNew;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::map<std::size_t, std::exception_ptr> failures;
  std::function<void()> step;
  TaskGroup tasks(*this);
  step = [&] {
    const std::size_t index = next++;
    if (index + 1 >= count) tasks.cancel();
    try {
      if (index < count) work(index);
      tasks.add(priority, [&step] { step(); });
    } catch (...) {
      tasks.cancel();
      const std::scoped_lock lock(mutex);
      failures[index] = std::current_exception();
    }
  };
  for (std::size_t i = 0; i < std::min<std::size_t>({count, width, cores_}); ++i)
    tasks.add(priority, [&step] { step(); });
  tasks.wait();
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

void WorkerPool::lend_core_from(Clock::time_point time) {
  const Lock lock(mutex_);
  if (own_core_.pool != this) return;
  *own_core_.lent_from = time;
  if (!std::exchange(lends_cores_, true)) work_is_ready_.notify_all();
  wake_worker();
}

bool WorkerPool::has_free_core() const {
  if (running_.size() < cores_) return true;
  // Sleeping programs still hold memory, so there is a bound on them too.
  if (!lends_cores_ || running_.size() >= 2 * cores_) return false;
  const auto is_awake = [now = Clock::now()](Clock::time_point time) { return time > now; };
  return std::ranges::count_if(running_, is_awake) < cores_;
}

/// Where cores are lent, an idle worker must be there to notice it.
void WorkerPool::wake_worker() {
  const bool has_work = !queue_.empty() && has_free_core();
  if (idle_workers_ > 0) {
    if (has_work) work_is_ready_.notify_one();
  } else if ((has_work || lends_cores_) && !is_closing_) {
    try {
      workers_.emplace_back([this] { work(); });
      ++idle_workers_;
    } catch (const std::system_error&) {
      // No thread can be had, so those that wait for the tasks will run them.
    }
  }
}

void WorkerPool::work() {
  Lock lock(mutex_);
  while (!is_closing_) {
    if (!queue_.empty() && has_free_core()) {
      --idle_workers_;
      run_task(lock, queue_.begin());
      ++idle_workers_;
    } else if (lends_cores_) {
      work_is_ready_.wait_for(lock, kFreeCoreCheckInterval);
    } else {
      work_is_ready_.wait(lock);
    }
  }
}

void WorkerPool::run_task(Lock& lock, Queue::iterator task) {
  auto [group, work] = std::move(queue_.extract(task).mapped());
  own_core_ = {this, running_.insert(running_.end(), kNeverLent)};
  wake_worker();
  lock.unlock();
  std::exception_ptr failure;
  try {
    throw_if_interrupted();
    std::exchange(work, nullptr)();
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  running_.erase(std::exchange(own_core_, {}).lent_from);
  if (failure && !group->failure_) {
    group->failure_ = failure;
    group->drop_queued();
  }
  if (--group->unfinished_ == 0) group->is_done_.notify_all();
}

TaskGroup::~TaskGroup() {
  cancel();
  finish();
}

void TaskGroup::add(Priority priority, std::function<void()> work) {
  const WorkerPool::Lock lock(pool_.mutex_);
  if (is_cancelled_) return;
  pool_.queue_.emplace(priority, WorkerPool::Task{this, std::move(work)});
  ++unfinished_;
  pool_.wake_worker();
}

void TaskGroup::cancel() {
  const WorkerPool::Lock lock(pool_.mutex_);
  drop_queued();
}

void TaskGroup::drop_queued() {
  if (std::exchange(is_cancelled_, true)) return;
  unfinished_ -=
      std::erase_if(pool_.queue_, [this](const auto& task) { return task.second.group == this; });
  if (unfinished_ == 0) is_done_.notify_all();
}

void TaskGroup::wait() {
  finish();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

/// A task that waits gives up its core meanwhile. Running the group's tasks here saves waking
/// another thread, which a tiny test would notice.
void TaskGroup::finish() {
  WorkerPool::Lock lock(pool_.mutex_);
  if (unfinished_ == 0) return;
  WorkerPool::Core held = std::exchange(WorkerPool::own_core_, {});
  const bool holds_core = held.pool == &pool_;
  if (holds_core) pool_.running_.erase(held.lent_from);
  WorkerPool::Queue& queue = pool_.queue_;
  while (unfinished_ > 0) {
    const auto own = std::ranges::find_if(queue, [&](const auto& task) {
      return task.second.group == this || task.first != queue.begin()->first;
    });
    if (own != queue.end() && own->first == queue.begin()->first && pool_.has_free_core()) {
      pool_.run_task(lock, own);
    } else {
      pool_.wake_worker();
      is_done_.wait_for(lock, kFreeCoreCheckInterval);
    }
  }
  if (holds_core) held.lent_from = pool_.running_.insert(pool_.running_.end(), kNeverLent);
  WorkerPool::own_core_ = held;
  pool_.wake_worker();
}

}  // namespace judge::execute
