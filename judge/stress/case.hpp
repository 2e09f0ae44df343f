#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "grade/grader.hpp"
#include "model/limits.hpp"
#include "model/problem.hpp"
#include "model/report.hpp"
#include "model/verdict.hpp"

namespace judge::stress {

using Clock = std::chrono::steady_clock;

/// Whether what a search finds may be, or be made from, a test that is no sample.
enum class Secrecy { kNone, kKeepsTestsSecret };

/// An input that is no test of the problem, and lives in memory.
struct Case {
  std::string input;
  std::string answer;             // the reference's, once it is known
  const Test* model = nullptr;    // whose settings it has; null for the problem's usual ones
  bool breaks_reference = false;  // so it has no answer
  bool is_hostile = false;        // it was made to be hard, so the reference may be too slow for it
};

/// A valid input on which a program fails, confirmed alone in a fresh process.
struct Failure {
  Case test;
  Verdict verdict = Verdict::kWA;
  std::string output;  // the transcript, in an interactive problem
  std::string message;

  /// Then the verdict, the output and the message are the reference's.
  [[nodiscard]] bool blames_reference() const { return test.breaks_reference; }

  [[nodiscard]] Counterexample counterexample() const {
    return {test.input, test.answer, output, verdict, message};
  }
};

/// How a program did on a batch of cases.
struct BatchResult {
  std::size_t tried = 0;
  std::optional<Failure> failure;  // on the last case tried
};

/// The bounds of one search. It ends at the deadline or after so many cases, whichever is first.
struct Search {
  Limits limits;  // on the program
  std::uint64_t seed = 1;
  Clock::time_point deadline = Clock::time_point::max();  // a run that has begun may outlast it
  std::size_t cases = SIZE_MAX;
  unsigned jobs = 1;
  /// Is told the activity and how far it has come, from any thread.
  std::function<void(std::string_view, std::string_view)> show = [](auto, auto) {};

  bool is_guided = false;                         // else it only draws at random
  const grade::Submission* submission = nullptr;  // the program's source, to guide the search too
  const std::atomic<bool>* is_settled = nullptr;  // set when nothing more can matter

  [[nodiscard]] bool is_late() const {
    return Clock::now() >= deadline || (is_settled != nullptr && *is_settled);
  }
};

}  // namespace judge::stress
