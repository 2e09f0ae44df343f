// Takes one simpler input after another on which the program fails in the same way, until there is
// none, the effort is spent or the deadline has come.

#include <unordered_set>

#include "stress/changes.hpp"
#include "stress/reproducer.hpp"
#include "stress/tester.hpp"

namespace judge::stress {
namespace {

constexpr Bytes kSliceBytes = 64 * kKiB;
/// Each change counts as its input's size, and at least as a small input's.
constexpr Bytes kShrinkingEffort = 256 * kMiB;
constexpr Bytes kEffortOfARun = 4 * kKiB;
constexpr std::size_t kMostSlowSteps = 24;
constexpr Duration kShortestProbe = std::chrono::milliseconds(100);

class Shrinker {
 public:
  Shrinker(const Problem& problem, const CaseRunner& runner, const Reproducer& reproducer,
           Failure failure, const Search& search)
      : problem_(problem),
        runner_(runner),
        reproducer_(reproducer),
        search_(search),
        probe_(search) {
    is_slow_ = failure.verdict == Verdict::kTLE;
    // Every step costs a whole time limit, so try a short one on an input that should take no time.
    if (is_slow_ && failure.test.input.size() <= kEffortOfARun) {
      probe_.limits.time = std::max(search.limits.time / 20, kShortestProbe);
      probe_.limits.wall = 2 * probe_.limits.time;
    } else if (is_slow_) {
      probe_.limits.time += search.limits.time / 2;  // one on the edge would be a poor test
    }
    steps_.push_back(std::move(failure));
  }

  Failure shrink() {
    while (make_pass()) {
    }
    // A step may have failed only by chance, or only under the short limit.
    const Failure& first = steps_[0];
    for (std::size_t back = 1; back < steps_.size(); back *= 2) {
      std::optional<Failure> last =
          runner_.confirm(reproducer_.program(), steps_[steps_.size() - back].test, search_.limits);
      if (last && last->verdict == first.verdict &&
          last->blames_reference() == first.blames_reference())
        return std::move(*last);
    }
    return first;
  }

 private:
  struct Step {
    std::size_t place;  // of its change
    Failure failure;
  };

  [[nodiscard]] bool is_spent() const {
    return effort_ > kShrinkingEffort || (is_slow_ && steps_.size() > kMostSlowSteps) ||
           search_.is_late();
  }

  /// Tries each change once, and returns whether any was taken. After a step it goes on from the
  /// same place in the new list, since those before have just failed.
  bool make_pass() {
    const std::size_t before = steps_.size();
    list_changes();
    const std::size_t items_at_start = best_.items;
    for (std::size_t place = 0; place < changes_.size() && !is_spent();) {
      const Bytes size = std::max<Bytes>(best_.length, 1);
      const std::size_t slice =
          std::clamp<std::size_t>(kSliceBytes / size, 1, reproducer_.batch_size());
      std::size_t next = place;
      std::optional<Step> step = try_slices(next, slice);
      if (step) next = step->place;
      effort_ += (next - place + (step ? 1 : 0)) * std::max(size, kEffortOfARun);
      place = next;
      if (!step) continue;
      steps_.push_back({std::move(step->failure.test)});
      const std::size_t items = best_.items;
      repeat_step(slice);
      list_changes();
      // While cuts still help, lowering one value after another is wasted on what they will drop.
      if (best_.items == items && items < items_at_start) break;
    }
    return steps_.size() > before && !is_spent();
  }

  void repeat_step(std::size_t slice) {
    const std::string input = steps_.back().test.input;
    if (is_slow_ || input.size() > kEffortOfARun) return;
    best_ = complexity_of(input);
    changes_ = repetitions_of(steps_[steps_.size() - 2].test.input, input,
                              problem_.judging.function() != nullptr);
    for (std::size_t next = 0; next < changes_.size() && !search_.is_late();) {
      std::optional<Step> step = try_slices(next, slice);
      if (!step) continue;
      steps_.push_back({std::move(step->failure.test)});
      return;
    }
  }

  void list_changes() {
    const std::string& input = steps_.back().test.input;
    search_.show("shrinking", format_size(input.size()));
    best_ = complexity_of(input);
    changes_ = reductions_of(problem_, input);
  }

  /// Gives each thread a slice of the changes from `next` on, and moves that past them.
  std::optional<Step> try_slices(std::size_t& next, std::size_t slice) {
    std::vector<Case> cases;
    std::vector<std::size_t> places;
    std::vector<std::size_t> hashes;
    for (; next < changes_.size() && cases.size() < slice * search_.jobs && !search_.is_late();
         ++next) {
      Complexity changed = complexity_of(changes_[next]());
      const std::size_t hash = std::hash<std::string>()(changed.text);
      if (!changed.is_below(best_) || !tried_.insert(hash).second) continue;
      cases.push_back({.input = std::move(changed.text),
                       .model = steps_[0].test.model,
                       .is_hostile = steps_[0].test.is_hostile});
      places.push_back(next);
      hashes.push_back(hash);
    }
    std::vector<std::optional<Failure>> failures((cases.size() + slice - 1) / slice);
    runner_.pool().for_each(failures.size(), [&](std::size_t index) {
      std::vector<Case> own(cases.begin() + index * slice,
                            cases.begin() + std::min((index + 1) * slice, cases.size()));
      failures[index] = reproducer_.try_cases(std::move(own), probe_).failure;
    });
    for (std::optional<Failure>& failure : failures) {
      if (!failure) continue;
      const std::size_t index =
          std::ranges::find(cases, failure->test.input, &Case::input) - cases.begin();
      // With fewer threads the later ones would not have been tried.
      for (std::size_t later = index + 1; later < hashes.size(); ++later)
        tried_.erase(hashes[later]);
      return Step{places[index], std::move(*failure)};
    }
    return std::nullopt;
  }

  const Problem& problem_;
  const CaseRunner& runner_;
  const Reproducer& reproducer_;
  const Search& search_;
  Search probe_;
  bool is_slow_ = false;
  std::vector<Failure> steps_;  // each simpler than the one before; only the first is whole
  Complexity best_;
  std::vector<Change> changes_;
  std::unordered_set<std::size_t> tried_;
  Bytes effort_ = 0;
};

}  // namespace

Failure Tester::shrink(const language::Program& program, Failure failure,
                       const Search& search) const {
  const bool is_costly = failure.verdict == Verdict::kTLE || failure.verdict == Verdict::kMLE;
  // Its size is what makes it costly.
  if (failure.test.is_hostile && is_costly && failure.test.input.size() > kEffortOfARun)
    return failure;
  const Reproducer reproducer(problem_, context_, runner_, reference_tracer_, program, failure,
                              search);
  return Shrinker(problem_, runner_, reproducer, std::move(failure), search).shrink();
}

}  // namespace judge::stress
