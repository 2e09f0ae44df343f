#pragma once

#include "input/style.hpp"
#include "stress/corpus.hpp"

namespace judge::stress {

/// A number that was moved to close the gap of a comparison. How the gap changes says how far it
/// must go.
struct Probe {
  std::uint64_t site = 0;
  bool is_of_last = true;  // operands; else of the closest
  std::size_t place = 0;
  input::Int from = 0;
  Operand gap = 0;  // before the move
  unsigned moves = 0;
};

struct Candidate {
  Case test;
  std::optional<Probe> probe;
};

/// Makes inputs out of others. None is sure to be valid.
class Mutator {
 public:
  Mutator(const Problem& problem, const input::Dictionary& dictionary)
      : problem_(problem), dictionary_(dictionary) {}

  /// A few random changes: of the structure, to special numbers, or to relations among numbers.
  [[nodiscard]] Case mutate(const Case& origin, input::Random& random) const;

  /// Moves a number toward where the comparison turns.
  [[nodiscard]] Candidate aim(const Case& origin, const Comparison& comparison,
                              input::Random& random) const;

  /// The next moves after a probe, by the secant through its two points.
  [[nodiscard]] std::vector<Candidate> follow(const Candidate& probed, const Feedback& feedback,
                                              input::Random& random) const;

 private:
  const Problem& problem_;
  const input::Dictionary& dictionary_;
};

}  // namespace judge::stress
