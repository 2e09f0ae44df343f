#pragma once

#include <chrono>
#include <climits>
#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace judge::execute {

/// A free core takes the oldest task of the first priority that has one.
enum class Priority {
  kStarted,  // goes on with work that has begun
  kNew,
  kIdle,  // may prove needless, so it only keeps a core from idling
};

class TaskGroup;

/// The one owner of the cores: a task runs only on a core that no other task is using.
/// Thread-safe.
class WorkerPool {
 public:
  using Clock = std::chrono::steady_clock;

  explicit WorkerPool(unsigned cores) : cores_(cores) {}
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  [[nodiscard]] unsigned cores() const { return cores_; }

  /// Calls `work` with each index below `count`, in order, on at most `width` cores. After an
  /// exception no new index starts, and that of the lowest index is thrown again.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work,
                unsigned width = UINT_MAX);

  /// If the calling task still runs at that time, its program sleeps, so another may use its core.
  void lend_core_from(Clock::time_point time);

 private:
  friend class TaskGroup;
  using Lock = std::unique_lock<std::mutex>;

  struct Task {
    TaskGroup* group;
    std::function<void()> work;
  };
  using Queue = std::multimap<Priority, Task>;

  /// The core of the task that this thread is running.
  struct Core {
    WorkerPool* pool = nullptr;
    std::list<Clock::time_point>::iterator lent_from;
  };
  static thread_local Core own_core_;

  [[nodiscard]] bool has_free_core() const;
  void wake_worker();
  void work();
  void run_task(Lock& lock, Queue::iterator task);

  const unsigned cores_;
  std::mutex mutex_;
  std::condition_variable work_is_ready_;
  Queue queue_;
  std::list<Clock::time_point> running_;  // when each task's core counts as free
  std::vector<std::jthread> workers_;
  unsigned idle_workers_ = 0;
  bool lends_cores_ = false;
  bool is_closing_ = false;
};

/// Tasks that are waited for together. A task may add more. The first exception cancels the group.
class TaskGroup {
 public:
  explicit TaskGroup(WorkerPool& pool) : pool_(pool) {}
  TaskGroup(const TaskGroup&) = delete;
  TaskGroup& operator=(const TaskGroup&) = delete;

  /// Cancels, and waits for the tasks that have begun.
  ~TaskGroup();

  void add(Priority priority, std::function<void()> work);

  /// Drops the tasks that have not begun, and those that are added later.
  void cancel();

  /// Takes part in the work, and throws what a task threw.
  void wait();

 private:
  friend class WorkerPool;

  void drop_queued();
  void finish();

  WorkerPool& pool_;
  // All under the pool's mutex.
  std::condition_variable is_done_;
  std::size_t unfinished_ = 0;
  bool is_cancelled_ = false;
  std::exception_ptr failure_;
};

}  // namespace judge::execute
