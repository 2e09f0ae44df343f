#include "stress/scheduler.hpp"

#include "stress/work.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

using std::chrono::milliseconds;

/// Each step tries ten cases.
stress::Strategy failing_at(const std::string& name, std::size_t failing, milliseconds work,
                            long share = 1) {
  const auto step = [=](std::size_t place, std::size_t, const stress::Search&) {
    stress::add_work(work);
    return stress::BatchResult{
        10, place == failing ? std::optional<stress::Failure>(std::in_place) : std::nullopt};
  };
  return {name, step, share};
}

stress::SearchResult run_on(unsigned jobs, stress::Scheduler& scheduler,
                            std::size_t cases = SIZE_MAX, Duration horizon = Duration::max()) {
  execute::WorkerPool pool(jobs);
  return scheduler.run(
      pool, {.cases = cases, .jobs = jobs}, [](std::size_t) {}, horizon);
}

TEST(SearchScheduler, TheFailureThatTakesLeastWorkWinsOnAnyNumberOfThreads) {
  for (const unsigned jobs : {1, 2, 7}) {
    stress::Scheduler scheduler(
        {failing_at("slow", 3, milliseconds(100)), failing_at("quick", 50, milliseconds(20), 4)});
    const stress::SearchResult result = run_on(jobs, scheduler);
    EXPECT_EQ(result.strategy, "quick");
    EXPECT_EQ(result.cases, 540);
  }
}

TEST(SearchScheduler, AFailureBeyondTheCasesDoesNotCount) {
  stress::Scheduler scheduler({failing_at("only", 2, milliseconds(5))});
  const stress::SearchResult result = run_on(4, scheduler, 25);
  EXPECT_EQ(result.cases, 25);
  EXPECT_FALSE(result.failure);
}

TEST(SearchScheduler, GoesOnWhereItPaused) {
  stress::Scheduler scheduler({failing_at("only", 9, milliseconds(10))});
  EXPECT_EQ(run_on(1, scheduler, SIZE_MAX, milliseconds(40)).cases, 40);
  EXPECT_EQ(run_on(1, scheduler).cases, 100);
}

}  // namespace
}  // namespace judge::test
