#pragma once

// The search for an input on which a program fails.
//
// A seed names an endless series of batches, each a handful of inputs from one source. Threads take
// the batches in order and the earliest failure wins, so the result does not depend on their
// number.

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "evaluate/prepare.hpp"
#include "evaluate/test_builder.hpp"
#include "stress/case.hpp"
#include "stress/case_runner.hpp"
#include "stress/input_source.hpp"

namespace judge::stress {

struct SearchResult {
  std::size_t cases = 0;  // valid inputs that the program was run on
  std::size_t batches = 0;
  std::optional<Failure> failure;
};

/// Throws an InputError with the fix unless the problem has a reference and a source of inputs.
const Problem& require_searchable(const Problem& problem);

/// Searches for failures and shrinks them. Thread-safe. A faulty checker, interactor or sandbox
/// throws JudgeError.
class Tester {
 public:
  /// Keeps up to `cache_size` of valid inputs with their answers, for later searches from the same
  /// seed. All the arguments must outlive it. Calls require_searchable().
  Tester(const Problem& problem, evaluate::Context& context, const evaluate::TestBuilder& builder,
         const evaluate::PreparedProblem& prepared, Bytes cache_size = 256 * kMiB,
         Secrecy secrecy = Secrecy::kNone);

  /// The first failure in the seed's series, as it was found.
  [[nodiscard]] SearchResult search(const language::Program& program, const Search& search) const;

  /// A failure with the same verdict that no small change makes simpler, or the best by the
  /// deadline. It is confirmed afresh.
  [[nodiscard]] Failure shrink(const language::Program& program, Failure failure,
                               const Search& search) const;

  /// Searches, shrinks, and then looks for a still smaller failure among other inputs.
  [[nodiscard]] SearchResult find_smallest(const language::Program& program,
                                           const Search& search) const;

  /// The input with the reference's answer, or nothing if it is not valid.
  [[nodiscard]] std::optional<Case> solve(std::string input, const Test* model = nullptr) const;

  /// How the program fails on a solved case, if it does: one of solve(), or of another Failure.
  [[nodiscard]] std::optional<Failure> judge(const language::Program& program, const Case& test,
                                             const Limits& limits) const;

 private:
  using Batch = std::shared_ptr<const std::vector<Case>>;

  /// The valid cases at this place in the seed's series, from the cache if they are there.
  [[nodiscard]] Batch batch_at(std::size_t place, const Search& search) const;

  /// Prepares a batch, and fills it up if most of it was invalid. Returns whether it is whole.
  bool prepare_and_fill_up(std::vector<Case>& cases, const Search& search, std::size_t place) const;

  /// Looks for a failure like `best` that is simpler, or may shrink to something simpler, among
  /// small changes to it and the small inputs from `first_batch` on.
  [[nodiscard]] SearchResult find_smaller(const language::Program& program, const Failure& best,
                                          const Search& search, std::size_t first_batch,
                                          std::size_t most_batches) const;

  const Problem& problem_;
  CaseRunner runner_;
  InputSource source_;
  mutable std::mutex cache_mutex_;
  mutable Bytes cache_room_;
  mutable std::map<std::pair<std::uint64_t, std::size_t>, Batch> cache_;  // by seed and place
};

}  // namespace judge::stress
