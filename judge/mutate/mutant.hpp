#pragma once

#include <optional>
#include <string>

#include "language/program.hpp"
#include "mutate/mutation.hpp"
#include "stress/case.hpp"

namespace judge::mutate {

/// What is known so far of one mutation.
struct Mutant {
  /// From kInvalid on, the tests are done with it.
  enum class State {
    kDeferred,   // a milder one, which waits until the one before it proves wrong
    kWaiting,    // it has yet to run on the tests
    kSlow,       // it has yet to run under the real time limit
    kUndecided,  // there was no time for that
    kInvalid,
    kKilled,
    kSurvivor,
    kHole,
  };

  const Mutation& mutation;
  State state = mutation.is_milder ? State::kDeferred : State::kWaiting;
  std::optional<language::Program> program;
  bool shares_binary = false;
  bool is_resumed = false;  // an earlier run took it through the tests
  std::string killer;
  Verdict verdict = Verdict::kAC;

  unsigned searches = 0;
  std::size_t cases = 0;        // in the longest search
  std::size_t inputs_seen = 0;  // how many of those found for any mutant it was run on
  std::vector<std::size_t> exposed_by;
  std::optional<stress::Failure> failure;  // on the smallest of them

  /// Whether it will never have to run again.
  [[nodiscard]] bool is_settled() const {
    return state == State::kKilled || state == State::kInvalid;
  }
};

}  // namespace judge::mutate
