#pragma once

// A fuzzer on valid inputs. The Corpus keeps what is new, the Mutator makes more from that, and the
// Tracers say what the programs did. It only nominates cases: the ordinary build is judged on them.

#include <deque>
#include <unordered_set>

#include "stress/input_source.hpp"
#include "stress/mutator.hpp"
#include "stress/recipes.hpp"

namespace judge::stress {

struct Nominations {
  std::size_t cleared = 0;  // cases on which both traced programs agreed
  std::vector<Case> cases;  // the likeliest to fail first; not yet validated or solved
};

/// Those cases on which a trace failed, or else on which the second of two traces is wrong by the
/// first. `traces` is by program.
[[nodiscard]] Nominations screen(const Problem& problem, const CaseRunner& runner,
                                 std::span<const Case> cases,
                                 const std::vector<std::vector<Trace>>& traces);

/// Traces each program on as many of the cases as all get through, and drops the others.
[[nodiscard]] std::vector<std::vector<Trace>> trace_all(std::span<const Tracer* const> tracers,
                                                        std::vector<Case>& cases,
                                                        bool wants_comparisons,
                                                        const Search& search);

/// Not thread-safe.
class GuidedSearch {
 public:
  struct Parts {
    const Problem& problem;
    const CaseRunner& runner;
    const InputSource& source;
    const RecipeSource* recipes;  // null without a description
    const Tracer& reference;
    const Tracer* submission;  // null if the reference alone is to guide it
    input::Dictionary dictionary;
    bool is_judged_quickly;  // so that many cases may be nominated
  };

  GuidedSearch(Parts parts, std::uint64_t seed)
      : parts_(std::move(parts)),
        mutator_(parts_.problem, parts_.dictionary),
        random_(input::scramble(seed + 3)) {}
  GuidedSearch(const GuidedSearch&) = delete;
  GuidedSearch& operator=(const GuidedSearch&) = delete;

  [[nodiscard]] Nominations step(const Search& search);

 private:
  [[nodiscard]] std::vector<Candidate> next_candidates(std::size_t count);
  [[nodiscard]] std::optional<Candidate> next_candidate(std::size_t place);
  [[nodiscard]] std::optional<Case> fresh_case();

  /// Adds those that are valid and new to the corpus, and returns them.
  std::vector<Case> learn(const std::vector<Candidate>& candidates, std::vector<Feedback> feedback,
                          const Search& search);

  [[nodiscard]] Nominations nominate(const std::vector<Case>& cases,
                                     const std::vector<std::vector<Trace>>& traces,
                                     const std::vector<Case>& added) const;

  Parts parts_;
  Mutator mutator_;
  input::Random random_;
  Corpus corpus_;
  std::deque<Candidate> follow_ups_;
  std::unordered_set<std::size_t> seen_;  // hashes of inputs
  std::size_t steps_ = 0;
  std::size_t last_growth_ = 0;
};

}  // namespace judge::stress
