#pragma once

#include <optional>
#include <vector>

#include "hunt/hunt.hpp"
#include "mutate/forge.hpp"
#include "mutate/gauntlet.hpp"
#include "mutate/mutant.hpp"

namespace judge {

/// Looks for inputs that show survivors wrong. Mutants are searched one at a time, on all jobs,
/// and each input that is found is tried on all the others, so most holes need no search.
class HoleFinder {
 public:
  /// All the arguments must outlive it.
  HoleFinder(const Problem& problem, Workshop& workshop, const hunt::Hunter& hunter,
             const Gauntlet& gauntlet, MutantForge& forge, std::vector<Mutant>& mutants);

  /// Searches each of `survivors` with so many cases, sharing out the time until `deadline`.
  void search(const std::vector<Mutant*>& survivors, std::size_t cases,
              hunt::Clock::time_point deadline);

  /// Few inputs that between them show every hole that this finder found.
  [[nodiscard]] std::vector<hunt::Case> cover() const;

  /// An input on which the reference fails. No search gets past one.
  [[nodiscard]] const std::optional<hunt::Failure>& reference_failure() const {
    return reference_failure_;
  }

 private:
  void search_one(Mutant& mutant, hunt::Search bounds, hunt::Clock::time_point deadline);
  [[nodiscard]] std::optional<hunt::Failure> try_large_inputs(const Mutant& mutant,
                                                              const hunt::Search& bounds);
  void try_known_inputs(hunt::Clock::time_point deadline);
  [[nodiscard]] bool is_repeatable(Mutant& mutant, const hunt::Failure& failure,
                                   hunt::Clock::time_point deadline);

  const Problem& problem_;
  Workshop& workshop_;
  const hunt::Hunter& hunter_;
  const Gauntlet& gauntlet_;
  MutantForge& forge_;
  std::vector<Mutant>& mutants_;
  std::optional<std::vector<hunt::Case>> large_inputs_;
  std::vector<hunt::Case> inputs_;  // each shows a hole
  std::optional<hunt::Failure> reference_failure_;
};

}  // namespace judge
