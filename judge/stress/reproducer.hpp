#pragma once

#include "stress/tracer.hpp"

namespace judge::stress {

/// Looks among simpler inputs for one on which a program fails as it did before. Where starting an
/// interpreter for each would take most of the time, it asks the tracers. Thread-safe.
class Reproducer {
 public:
  /// The arguments must outlive it.
  Reproducer(const Problem& problem, evaluate::Context& context, const CaseRunner& runner,
             const Tracer& reference, const language::Program& program, const Failure& failure,
             const Search& search);

  /// How many cases it should be given at once.
  [[nodiscard]] std::size_t batch_size() const;

  /// Stops at the first valid case that fails in that way. The caller has yet to confirm it.
  [[nodiscard]] BatchResult try_cases(std::vector<Case> cases, const Search& search) const;

  [[nodiscard]] const language::Program& program() const { return program_; }

 private:
  [[nodiscard]] BatchResult try_traced(std::vector<Case> cases, const Search& search) const;

  const CaseRunner& runner_;
  const Tracer& reference_;
  const language::Program& program_;
  Failure like_;
  std::optional<Tracer> tracer_;
};

}  // namespace judge::stress
