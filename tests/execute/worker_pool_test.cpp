#include "execute/worker_pool.hpp"

#include <atomic>
#include <latch>

#include "support/expect.hpp"

namespace judge::test {
namespace {

TEST(WorkerPools, TakeTasksByPriorityAndThenByAge) {
  execute::WorkerPool pool(1);
  execute::TaskGroup tasks(pool);
  std::string order;
  tasks.add(execute::Priority::kNew, [&] {
    tasks.add(execute::Priority::kIdle, [&] { order += 'd'; });
    tasks.add(execute::Priority::kNew, [&] { order += 'b'; });
    tasks.add(execute::Priority::kNew, [&] { order += 'c'; });
    tasks.add(execute::Priority::kStarted, [&] { order += 'a'; });
  });
  tasks.wait();
  EXPECT_EQ(order, "abcd");
}

TEST(WorkerPools, UseAllTheirCoresAndNoMoreWhoeverAsks) {
  execute::WorkerPool pool(3);
  std::latch all_cores(3);
  pool.for_each(3, [&](std::size_t) { all_cores.arrive_and_wait(); });

  std::atomic<int> running = 0;
  std::atomic<int> calls = 0;
  const auto ask = [&] {
    pool.for_each(200, [&](std::size_t) {
      EXPECT_LE(++running, 3);
      std::this_thread::yield();
      ++calls;
      --running;
    });
  };
  {
    const std::array<std::jthread, 3> others{std::jthread(ask), std::jthread(ask),
                                             std::jthread(ask)};
    ask();
  }
  EXPECT_EQ(calls, 800);
}

TEST(WorkerPools, LetATaskWaitForTasksOfItsOwn) {
  for (const unsigned cores : {1, 2, 5}) {
    execute::WorkerPool pool(cores);
    std::atomic<std::size_t> sum = 0;
    pool.for_each(20, [&](std::size_t tens) {
      pool.for_each(10, [&](std::size_t ones) { sum += 10 * tens + ones; });
    });
    EXPECT_EQ(sum, 199 * 200 / 2);
  }
}

TEST(WorkerPools, ThrowTheFailureOfTheLowestIndexAndStartNoMore) {
  execute::WorkerPool pool(2);
  std::latch has_failed(1);
  std::atomic<int> calls = 0;
  const auto fail = [&](std::size_t index) {
    ++calls;
    index == 0 ? has_failed.wait() : has_failed.count_down();
    throw InputError(std::to_string(index));
  };
  EXPECT_EQ(input_error_of([&] { pool.for_each(100, fail); }), "0");
  EXPECT_EQ(calls, 2);
}

TEST(WorkerPools, DropAGroupsOtherTasksAfterAFailure) {
  execute::WorkerPool pool(1);
  execute::TaskGroup tasks(pool);
  tasks.add(execute::Priority::kNew, [&] {
    tasks.add(execute::Priority::kNew, [] { ADD_FAILURE(); });
    throw InputError("first");
  });
  EXPECT_EQ(input_error_of([&] { tasks.wait(); }), "first");
}

TEST(WorkerPools, LendTheCoreOfATaskThatSleeps) {
  execute::WorkerPool pool(1);
  execute::TaskGroup tasks(pool);
  std::latch other_has_run(1);
  tasks.add(execute::Priority::kNew, [&] {
    tasks.add(execute::Priority::kNew, [&] { other_has_run.count_down(); });
    pool.lend_core_from(execute::WorkerPool::Clock::now() + std::chrono::milliseconds(1));
    other_has_run.wait();
  });
  tasks.wait();
  EXPECT_TRUE(other_has_run.try_wait());
}

}  // namespace
}  // namespace judge::test
