#pragma once

// Shares the cores among the strategies of one search.
//
// Each strategy is a series of steps, and has a clock that counts their work. Threads run ahead
// wherever they can, but results are taken in the order of those clocks. So the failure that is
// found does not depend on the number of threads.

#include <condition_variable>
#include <map>
#include <mutex>
#include <vector>

#include "execute/worker_pool.hpp"
#include "stress/case.hpp"

namespace judge::stress {

struct Strategy {
  /// At most `room` of a step's cases can count.
  using Step = std::function<BatchResult(std::size_t place, std::size_t room, const Search&)>;

  std::string name;
  Step step;
  long share = 1;              // of the work, against those of the others
  Duration delay{};            // on its clock, which is its work divided by its share
  bool is_sequential = false;  // each step builds on those before it
  std::size_t steps = SIZE_MAX;
};

struct SearchResult {
  std::size_t cases = 0;  // valid inputs that the program was run on
  std::optional<Failure> failure;
  std::string strategy;   // that found it
  std::size_t steps = 0;  // that this strategy took, or else the first one
  Clock::time_point ended;
};

class Scheduler {
 public:
  explicit Scheduler(std::vector<Strategy> strategies);

  /// Goes on to the first failure or the search's bounds, and returns all that there is so far. It
  /// pauses once each clock has reached `horizon`, and may then be called again.
  SearchResult run(execute::WorkerPool& pool, const Search& search,
                   const std::function<void(std::size_t cases)>& show,
                   Duration horizon = Duration::max());

  /// Whether no strategy has a step left.
  [[nodiscard]] bool is_exhausted() const;

 private:
  struct Finished {
    BatchResult result;
    Duration work{};
  };

  struct Series {
    Strategy strategy;
    std::size_t started = 0;
    std::size_t taken = 0;
    std::size_t empty_in_a_row = 0;
    long running = 0;
    Duration clock{};  // after the steps that are taken
    Duration ahead{};  // of those that have finished and wait for their turn
    Duration latest{};
    std::map<std::size_t, Finished> finished;

    [[nodiscard]] bool is_over() const { return taken >= strategy.steps; }
    [[nodiscard]] Duration projected() const { return clock + ahead + running * latest; }
  };

  void work(const Search& search, const std::function<void(std::size_t)>& show, Duration horizon);
  [[nodiscard]] Series* next_in_turn();
  [[nodiscard]] Series* next_to_start(Duration horizon);
  void take_results(const Search& search);
  void take_waiting_failure(const Search& search);

  std::vector<Series> series_;
  std::mutex mutex_;
  std::condition_variable has_changed_;
  SearchResult total_;
  std::optional<Clock::time_point> failure_waits_since_;
  std::atomic<bool> is_settled_ = false;
};

}  // namespace judge::stress
