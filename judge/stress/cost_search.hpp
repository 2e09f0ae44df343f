#pragma once

// Looks for the inputs that cost a program most. It breeds recipes on small inputs, where it counts
// steps; tries the best on medium ones, where growth shows; and nominates what is still best at the
// greatest size. A program that cannot be traced is timed on the medium ones.

#include <deque>
#include <map>

#include "model/stress_report.hpp"
#include "stress/input_source.hpp"
#include "stress/mutator.hpp"
#include "stress/recipes.hpp"

namespace judge::stress {

/// Not thread-safe.
class CostSearch {
 public:
  struct Parts {
    const Problem& problem;
    const CaseRunner& runner;
    const InputSource& source;
    const RecipeSource* recipes;  // without them it only changes the largest inputs that it knows
    const language::Program& program;
    const Tracer& tracer;
    input::Dictionary dictionary;
    std::optional<Resource> only;  // else it looks for both, and only for a great rise
  };

  struct Step {
    std::size_t measured = 0;
    std::vector<Case> cases;  // for the ordinary build; not yet validated or solved
  };

  CostSearch(Parts parts, std::uint64_t seed, bool tries_each_style = true);
  CostSearch(const CostSearch&) = delete;
  CostSearch& operator=(const CostSearch&) = delete;

  [[nodiscard]] Step step(const Search& search);

 private:
  struct Sample {
    std::optional<input::Recipe> recipe;  // unless its input has been changed since
    Case test;
    double cost = 0;
  };

  struct Cost {
    double time = 0;  // in steps
    double memory = 0;
    std::uint64_t hottest = 0;  // edge
    bool has_failed = false;
    bool was_stopped = false;
  };

  /// The costliest samples at one scale: one for each hottest edge, and one for memory.
  struct Population {
    std::size_t values = 0;
    std::map<std::uint64_t, Sample> best;
    std::map<Resource, double> promoted;  // the greatest cost so far
  };

  [[nodiscard]] std::optional<Sample> drawn(const input::Recipe& recipe, std::size_t values) const;
  [[nodiscard]] std::optional<Sample> breed(const Population& population);
  [[nodiscard]] std::vector<Sample> next_medium(std::size_t count);
  [[nodiscard]] std::vector<Sample> next_valid(bool is_small, const Search& search);
  [[nodiscard]] std::vector<Cost> measure(const std::vector<Sample>& samples, const Search& search);

  /// Keeps it if it is the costliest of its kind. Returns whether its cost is a new record.
  bool admit(Population& population, Sample& sample, const Cost& cost, Resource resource) const;

  /// Keeps the costliest, and returns those that are worth trying at the next scale.
  std::vector<Sample> select(Population& population, std::vector<Sample> samples,
                             const std::vector<Cost>& costs) const;

  Parts parts_;
  Mutator mutator_;
  input::Random random_;
  Population small_{kSmallValues};
  Population medium_{kMediumValues};
  std::deque<input::Recipe> waiting_;  // for the medium scale
  std::size_t steps_ = 0;
  Duration quickest_ = Duration::max();
};

}  // namespace judge::stress
