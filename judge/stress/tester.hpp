#pragma once

// The search for an input on which a program fails.
//
// A search has several strategies, which the Scheduler interleaves: random inputs, the problem's
// generators, the styles, the GuidedSearch and the CostSearch. A seed names all that they try.

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "evaluate/prepare.hpp"
#include "evaluate/test_builder.hpp"
#include "model/stress_report.hpp"
#include "stress/case.hpp"
#include "stress/case_runner.hpp"
#include "stress/cost_search.hpp"
#include "stress/guided_search.hpp"
#include "stress/input_source.hpp"
#include "stress/scheduler.hpp"

namespace judge::stress {

inline constexpr auto kRandomStrategy = "random";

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

  /// The same as a search that can pause. The program and `search.submission` must outlive it.
  [[nodiscard]] std::vector<Strategy> strategies_for(const language::Program& program,
                                                     const Search& search) const;

  /// The valid input that costs the program most, and a failure on the way if there is one.
  [[nodiscard]] SearchResult find_worst(const language::Program& program, const Search& search,
                                        Resource resource, std::optional<WorstCase>& worst) const;

  [[nodiscard]] const CaseRunner& runner() const { return runner_; }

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
  struct Batch {
    std::vector<Case> cases;  // valid and solved
    Duration work{};          // that they took
  };
  using MakeBatch = std::function<std::vector<Case>(std::size_t place, const Search&)>;

  /// What one program's guided strategies have in common.
  struct Guidance {
    input::Dictionary dictionary;
    std::optional<RecipeSource> recipes;
    std::optional<Tracer> tracer;
  };

  [[nodiscard]] std::shared_ptr<Guidance> guidance_for(const language::Program* program,
                                                       const grade::Submission* submission) const;
  [[nodiscard]] std::shared_ptr<GuidedSearch> guided_search(const Guidance& guidance,
                                                            bool is_judged_quickly,
                                                            std::uint64_t seed) const;

  [[nodiscard]] std::shared_ptr<CostSearch> cost_search(const Guidance& guidance,
                                                        const language::Program& program,
                                                        std::optional<Resource> only,
                                                        std::uint64_t seed,
                                                        bool tries_each_style) const;

  /// Tries a series of batches. Those of a series with a name are kept for other programs.
  [[nodiscard]] Strategy::Step try_series(const language::Program& program, const std::string& name,
                                          const MakeBatch& make) const;
  [[nodiscard]] Strategy::Step try_screened_styles(const language::Program& program,
                                                   std::shared_ptr<Guidance> guidance) const;
  [[nodiscard]] Strategy::Step try_shared_corpus(const language::Program& program) const;

  /// Validates, solves and judges them, after `cleared` others.
  [[nodiscard]] BatchResult try_nominated(const language::Program& program, std::vector<Case> cases,
                                          std::size_t cleared, const Search& search) const;

  /// Prepares a batch, and fills it up if most of it was invalid. Returns whether it is whole.
  bool prepare_and_fill_up(std::vector<Case>& cases, const Search& search, std::size_t place) const;

  /// Looks for a failure like `best` that is simpler, or may shrink to something simpler, among
  /// small changes to it and the small inputs from `first_batch` on.
  [[nodiscard]] SearchResult find_smaller(const language::Program& program, const Failure& best,
                                          const Search& search, std::size_t first_batch,
                                          std::size_t most_batches) const;

  const Problem& problem_;
  evaluate::Context& context_;
  CaseRunner runner_;
  InputSource source_;
  Tracer reference_tracer_;
  std::shared_ptr<Guidance> shared_guidance_;  // if it has a cache, and so serves many programs

  mutable std::mutex cache_mutex_;
  mutable Bytes cache_room_;
  mutable std::map<std::tuple<std::string, std::uint64_t, std::size_t>,
                   std::shared_ptr<const Batch>>
      cache_;  // by series, seed and place

  mutable std::mutex corpus_mutex_;
  mutable std::shared_ptr<GuidedSearch> shared_search_;
  mutable std::vector<std::shared_ptr<const Batch>> shared_corpus_;
};

}  // namespace judge::stress
