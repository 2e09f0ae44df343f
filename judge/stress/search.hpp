#pragma once

// The search for an input on which a program fails.
//
// A seed names an endless series of lots, each a handful of inputs from one source. Threads take
// the lots in order and the earliest failure wins, so the result does not depend on their number.

#include <memory>
#include <optional>

#include "evaluate/prepare.hpp"
#include "evaluate/test_builder.hpp"
#include "stress/case.hpp"

namespace judge::stress {

struct SearchResult {
  std::size_t cases = 0;  // valid inputs that the program was run on
  std::size_t lots = 0;
  std::optional<Failure> failure;
};

/// Throws an InputError with the cure unless the problem has a reference and a source of inputs.
void require_huntable(const Problem& problem);

/// Thread-safe. A faulty checker, interactor or sandbox throws JudgeError.
class Hunter {
 public:
  /// Keeps up to `pool_size` of valid inputs with their answers, for later searches from the same
  /// seed. All the arguments must outlive it. Calls require_huntable().
  Hunter(const Problem& problem, Context& context, const TestBuilder& builder,
         const PreparedProblem& prepared, Bytes pool_size = 256 * kMiB,
         Secrecy secrecy = Secrecy::kNone);
  Hunter(const Hunter&) = delete;
  Hunter& operator=(const Hunter&) = delete;
  ~Hunter();

  /// The first failure in the seed's series, as it was found.
  [[nodiscard]] SearchResult search(const Program& program, const Search& search) const;

  /// A failure with the same verdict that no small change makes simpler, or the best by the
  /// deadline.
  [[nodiscard]] Failure shrink(const Program& program, Failure failure, const Search& search) const;

  /// Searches, shrinks, and then looks for a still smaller failure among other inputs.
  [[nodiscard]] SearchResult find_smallest(const Program& program, const Search& search) const;

  /// The input with the reference's answer, or nothing if it is not valid.
  [[nodiscard]] std::optional<Case> solve(std::string input, const Test* model = nullptr) const;

  /// How the program fails on a solved case, if it does: one of solve(), or of another Failure.
  [[nodiscard]] std::optional<Failure> judge(const Program& program, const Case& test,
                                             const Limits& limits) const;

 private:
  class Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace judge::stress
