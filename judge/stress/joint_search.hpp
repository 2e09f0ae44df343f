#pragma once

#include "stress/tester.hpp"

namespace judge::stress {

/// One search for the failures of many programs. They take turns, with more work each round, on
/// inputs that are solved only once. An input that one fails on is tried on all the others.
class JointSearch {
 public:
  struct Entrant {
    const language::Program* program = nullptr;
    const grade::Submission* submission = nullptr;
    std::optional<Failure> failure;       // the smallest
    std::vector<std::size_t> exposed_by;  // among inputs()
    std::size_t cases = 0;
  };

  /// The tester should have a cache.
  JointSearch(const Tester& tester, std::vector<Entrant> entrants, Search search);

  /// Until all have failed, each has had the search's cases, or the reference fails.
  void run();

  [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }
  [[nodiscard]] const std::vector<Case>& inputs() const { return inputs_; }
  [[nodiscard]] const std::optional<Failure>& reference_failure() const {
    return reference_failure_;
  }

 private:
  void take_turn(std::size_t index, Duration horizon, unsigned jobs);
  void try_known_inputs(std::size_t index, const Search& bounds);
  [[nodiscard]] bool is_open(std::size_t index) const;

  const Tester& tester_;
  std::vector<Entrant> entrants_;
  Search search_;
  std::vector<std::unique_ptr<Scheduler>> schedulers_;
  std::vector<std::size_t> inputs_seen_;
  std::mutex mutex_;  // for the two below
  std::vector<Case> inputs_;
  std::optional<Failure> reference_failure_;
  std::atomic<std::size_t> failed_ = 0;
};

}  // namespace judge::stress
