#include "base/core_pool.hpp"

#include <atomic>
#include <thread>

#include "base/borrowed_threads.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

TEST(CorePool, AShareKeepsItsLastCoreAndYieldsTheOthersToWhoeverWaits) {
  CorePool pool(2);
  CorePool::Share first(pool);
  first.shrink();
  EXPECT_TRUE(first.grow());
  EXPECT_FALSE(first.grow());
  EXPECT_FALSE(first.should_shrink());

  auto second =
      std::async(std::launch::async, [&] { return std::make_unique<CorePool::Share>(pool); });
  EXPECT_TRUE(eventually([&] { return first.should_shrink(); }));
  first.shrink();
  EXPECT_FALSE(first.grow());
  second.get().reset();
  EXPECT_TRUE(first.grow());
}

TEST(CorePool, NeverRunsMoreStepsThanItHasCoresAndLosesNone) {
  constexpr int kCores = 4;
  constexpr int kJobs = 200;
  constexpr int kSteps = 20;
  CorePool pool(kCores);
  std::atomic<int> running = 0;
  std::atomic<int> within_limit = 0;
  parallel_for(kJobs, kCores - 1, [&](std::size_t) {
    CorePool::Share share(pool);
    std::atomic<int> left = kSteps;
    const auto step = [&] {
      if (--left < 0) return false;
      within_limit += ++running <= kCores ? 1 : 0;
      std::this_thread::sleep_for(std::chrono::microseconds(50));
      --running;
      return true;
    };
    BorrowedThreads threads(share, step);
    while (step()) threads.start(kSteps);
    threads.join();
  });
  EXPECT_EQ(within_limit, kJobs * kSteps);

  CorePool::Share last(pool);
  int cores = 1;
  while (last.grow()) ++cores;
  EXPECT_EQ(cores, kCores);
}

TEST(CorePool, WhatABorrowedThreadThrowsReachesTheOwner) {
  CorePool pool(2);
  CorePool::Share share(pool);
  BorrowedThreads threads(share, []() -> bool { throw JudgeError("broken"); });
  threads.start(1);
  EXPECT_THROW(threads.join(), JudgeError);
}

}  // namespace
}  // namespace judge::test
