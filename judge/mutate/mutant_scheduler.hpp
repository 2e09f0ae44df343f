#pragma once

#include <optional>
#include <vector>

#include "base/file_writer.hpp"
#include "evaluate/test_builder.hpp"
#include "mutate/checkpoint.hpp"
#include "mutate/hole_finder.hpp"

namespace judge::mutate {

/// Runs mutants on one version of a problem's tests, and searches the survivors.
class MutantScheduler {
 public:
  /// Builds the tests. The references must outlive it.
  MutantScheduler(Problem problem, evaluate::Context& context, MutantCompiler& compiler);

  /// Takes up what earlier runs found, and from now on keeps what this one finds. It must come
  /// first, if at all.
  void resume(bool has_deadline, std::size_t most_cases);

  /// Whether run() would do anything.
  [[nodiscard]] bool has_work(bool has_deadline);

  /// With no deadline, each survivor is searched with `most_cases`. With one, until then.
  void run(stress::Clock::time_point deadline, std::size_t most_cases);

  /// Adds tests that close the holes, and returns their names.
  [[nodiscard]] std::vector<std::string> save(FileTransaction& transaction) const;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] MutantRunner& runner() { return runner_; }
  [[nodiscard]] std::optional<stress::Failure> reference_failure() const {
    return finder_ ? finder_->reference_failure() : std::nullopt;
  }

 private:
  /// Puts first those that need no compiler, and takes the lines in turn, so that any start of the
  /// list is a fair sample.
  [[nodiscard]] std::vector<Mutant*> in_state(Mutant::State state) const;
  [[nodiscard]] std::vector<Mutant*> least_searched(unsigned most_searches) const;
  [[nodiscard]] std::size_t count_untested() const;
  [[nodiscard]] bool has_tests_to_run() const;
  void release_deferred();
  void run_round(stress::Clock::time_point deadline, std::size_t most_cases);
  void take_one_step();
  void save_checkpoint(bool are_searches_whole);
  void test_waiting(Mutant& mutant, stress::Clock::time_point deadline);
  void test_slow(Mutant& mutant, stress::Clock::time_point deadline);
  void test_all_waiting(stress::Clock::time_point last_start, stress::Clock::time_point deadline);
  void test_all_slow(stress::Clock::time_point deadline);

  Problem problem_;
  evaluate::Context& context_;
  MutantCompiler& compiler_;
  std::vector<Mutant>& mutants_ = compiler_.mutants;
  evaluate::PreparedProblem prepared_;
  evaluate::TestBuilder builder_;
  MutantRunner runner_;
  std::optional<HoleFinder> finder_;
  std::optional<Checkpoint> checkpoint_;
};

}  // namespace judge::mutate
