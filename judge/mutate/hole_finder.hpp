#pragma once

#include <optional>
#include <vector>

#include "mutate/mutant_compiler.hpp"
#include "mutate/mutant_runner.hpp"
#include "stress/tester.hpp"

namespace judge::mutate {

/// The time after `taken` of so many equal `parts` of the way from now to the deadline.
[[nodiscard]] stress::Clock::time_point share_of(stress::Clock::time_point deadline,
                                                 std::size_t parts, long taken = 1);

/// Looks for inputs that show survivors wrong. Mutants are searched one at a time, on all jobs,
/// and each input that is found is tried on all the others, so most holes need no search.
class HoleFinder {
 public:
  /// All the arguments must outlive it.
  HoleFinder(const Problem& problem, evaluate::Context& context,
             const evaluate::TestBuilder& builder, const evaluate::PreparedProblem& prepared,
             const MutantRunner& runner, MutantCompiler& compiler)
      : problem_(problem),
        context_(context),
        tester_(problem, context, builder, prepared),
        runner_(runner),
        compiler_(compiler) {}

  /// Searches each of `survivors` with so many cases, sharing out the time until `deadline`.
  void search(const std::vector<Mutant*>& survivors, std::size_t cases,
              stress::Clock::time_point deadline);

  /// Few inputs that between them show every hole that this finder found.
  [[nodiscard]] std::vector<stress::Case> cover() const;

  /// Those that the mutants' `exposed_by` refer to. A resumed run puts them back.
  [[nodiscard]] std::vector<stress::Case>& inputs() { return inputs_; }

  /// An input on which the reference fails. No search gets past one.
  [[nodiscard]] const std::optional<stress::Failure>& reference_failure() const {
    return reference_failure_;
  }

 private:
  void search_one(Mutant& mutant, stress::Search bounds, stress::Clock::time_point deadline);
  [[nodiscard]] std::optional<stress::Failure> try_large_inputs(const Mutant& mutant,
                                                                const stress::Search& bounds);
  void try_known_inputs(stress::Clock::time_point deadline);
  [[nodiscard]] bool is_repeatable(Mutant& mutant, const stress::Failure& failure,
                                   stress::Clock::time_point deadline);

  const Problem& problem_;
  evaluate::Context& context_;
  stress::Tester tester_;
  const MutantRunner& runner_;
  MutantCompiler& compiler_;
  std::vector<Mutant>& mutants_ = compiler_.mutants;
  std::optional<std::vector<stress::Case>> large_inputs_;
  std::vector<stress::Case> inputs_;  // each shows a hole
  std::optional<stress::Failure> reference_failure_;
};

}  // namespace judge::mutate
