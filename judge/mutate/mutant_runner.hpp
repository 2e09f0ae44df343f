#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

#include "evaluate/evaluator.hpp"
#include "evaluate/prepare.hpp"
#include "mutate/mutant.hpp"

namespace judge::mutate {

/// Runs mutants on a problem's tests, in the order that is likely to kill them soonest.
/// Thread-safe.
class MutantRunner {
 public:
  /// Times the reference on each test, and throws InputError if it fails one.
  MutantRunner(const Problem& problem, const evaluate::PreparedProblem& prepared,
               const language::Program& reference, evaluate::Context& context);

  [[nodiscard]] std::size_t size() const { return tests_.size(); }

  /// Whether another build of the reference passes too. If it is slower, mutants get more time.
  [[nodiscard]] bool passes_like_reference(const language::Program& program);

  // These two set the mutant's state, and the test that it failed.

  /// Gives each run a small multiple of the reference's time.
  void run_with_short_limit(Mutant& mutant, stress::Clock::time_point deadline);
  /// Gives each run the real time limit, as far as the deadline allows.
  void run_with_real_limit(Mutant& mutant, stress::Clock::time_point deadline);

  /// The problem's limits, with a small multiple of the reference's longest time.
  [[nodiscard]] Limits short_limits() const;

  /// Whether the cost of sharing a binary could take a mutant over the time limit.
  [[nodiscard]] bool is_time_tight() const;

 private:
  struct TimedTest {
    const Test* test = nullptr;
    const evaluate::TestCase* data = nullptr;
    Duration cpu{};                         // of the reference
    std::vector<std::size_t> killed_lines;  // of the mutants that failed here
  };

  [[nodiscard]] TestReport attempt(const language::Program& program, const TimedTest& timed,
                                   Duration time) const;
  [[nodiscard]] std::vector<TimedTest*> order_for(std::size_t line);
  [[nodiscard]] Duration slowest() const;
  void note_failure(const Mutant& mutant, TimedTest& timed);
  void kill(Mutant& mutant, TimedTest& timed, Verdict verdict);

  const Problem& problem_;
  evaluate::Evaluator evaluator_;
  std::vector<TimedTest> tests_;
  mutable std::mutex mutex_;
};

}  // namespace judge::mutate
