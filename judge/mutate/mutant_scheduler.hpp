#pragma once

#include <optional>
#include <vector>

#include "base/file_writer.hpp"
#include "evaluate/test_builder.hpp"
#include "mutate/hole_finder.hpp"

namespace judge::mutate {

/// Runs mutants on one version of a problem's tests, and searches the survivors.
class MutantScheduler {
 public:
  /// Builds the tests. `mutants` has one entry for each mutation. The references must outlive it.
  MutantScheduler(Problem problem, evaluate::Context& context, MutantCompiler& compiler,
                  const std::vector<Mutation>& mutations, std::vector<Mutant>& mutants);

  /// Gives a program to the waiting mutants that can share a binary.
  void build_shared_binaries(stress::Clock::time_point deadline);

  /// With no deadline, each survivor is searched with `most_cases`. With one, until then.
  void run(stress::Clock::time_point deadline, std::size_t most_cases);

  /// Adds tests that close the holes, and returns their names.
  [[nodiscard]] std::vector<std::string> save(FileTransaction& transaction) const;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] std::size_t test_count() const { return runner_.size(); }
  [[nodiscard]] std::optional<stress::Failure> reference_failure() const;

 private:
  /// Puts first those that need no compiler, and takes the lines in turn, so that any start of the
  /// list is a fair sample.
  [[nodiscard]] std::vector<Mutant*> in_state(Mutant::State state) const;
  [[nodiscard]] std::vector<Mutant*> least_searched(unsigned most_searches) const;
  void release_deferred();
  void test_waiting(stress::Clock::time_point last_start, stress::Clock::time_point deadline);
  void test_slow(stress::Clock::time_point deadline);

  Problem problem_;
  evaluate::Context& context_;
  MutantCompiler& compiler_;
  const std::vector<Mutation>& mutations_;
  std::vector<Mutant>& mutants_;
  evaluate::PreparedProblem prepared_;
  evaluate::TestBuilder builder_;
  MutantRunner runner_;
  std::optional<stress::Tester> tester_;
  std::optional<HoleFinder> finder_;
};

}  // namespace judge::mutate
