#pragma once

#include <map>
#include <string>
#include <vector>

#include "evaluate/prepare.hpp"
#include "evaluate/test_builder.hpp"
#include "mutate/mutant.hpp"

namespace judge::mutate {

/// Keeps in the cache what is known of the mutants, so that the next run goes on from there.
///
/// Nothing outlasts a change to the reference, its toolchain, the limits or the checker. A kill
/// lasts while its test does. That the tests accept a mutant, and what a search made of it, lasts
/// while all the tests and all the sources of new inputs stay as they are.
class Checkpoint {
 public:
  /// All the arguments must outlive it.
  Checkpoint(const Problem& problem, const evaluate::PreparedProblem& prepared,
             const evaluate::TestBuilder& builder, evaluate::Context& context,
             std::vector<Mutant>& mutants);

  /// Sets the mutants' states, and returns the inputs that their `exposed_by` refer to. A search
  /// that a deadline may have cut short counts as not made, though its cases do.
  [[nodiscard]] std::vector<stress::Case> restore() const;

  void save(const std::vector<stress::Case>& inputs, bool are_searches_whole) const;

 private:
  [[nodiscard]] const Test* test_named(const std::string& name) const;

  Store& store_;
  std::vector<Mutant>& mutants_;
  std::vector<evaluate::PreparedTest> tests_;
  std::map<std::string, std::string> digests_;  // of the tests, by name
  std::string key_;
  std::string search_digest_;
};

}  // namespace judge::mutate
