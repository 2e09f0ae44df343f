// The search for the input that costs a program most.

#include <fmt/core.h>

#include "stress/tester.hpp"

namespace judge::stress {
namespace {

constexpr unsigned kMostCostSearches = 4;
constexpr int kRunsOfARecord = 2;

/// The costliest run so far. Thread-safe.
class WorstSoFar {
 public:
  WorstSoFar(const CaseRunner& runner, const language::Program& program, Resource resource)
      : runner_(runner), program_(program), resource_(resource) {}

  /// Returns whether the program went over the limit on the resource, so that none can be worse.
  bool offer(const Case& test, const Limits& limits) {
    RunResult run = runner_.measure(program_, test, limits);
    // A record must come again, or the noisiest run would win.
    for (int runs = 1; runs < kRunsOfARecord && is_record(run) && !run.exceeded; ++runs) {
      const RunResult again = runner_.measure(program_, test, limits);
      if (cost_of(again) < cost_of(run)) run = again;
    }
    const std::scoped_lock lock(mutex_);
    if (!best_ || cost_of(run) > cost_of(best_->second)) best_ = {test, run};
    return run.exceeded.has_value() &&
           (run.exceeded == Limit::kMemory) == (resource_ == Resource::kMemory);
  }

  [[nodiscard]] const std::optional<std::pair<Case, RunResult>>& best() const { return best_; }

 private:
  [[nodiscard]] std::uint64_t cost_of(const RunResult& run) const {
    return resource_ == Resource::kTime ? run.cpu.count() : run.peak_memory;
  }

  bool is_record(const RunResult& run) {
    const std::scoped_lock lock(mutex_);
    return !best_ || cost_of(run) > cost_of(best_->second);
  }

  const CaseRunner& runner_;
  const language::Program& program_;
  Resource resource_;
  std::mutex mutex_;
  std::optional<std::pair<Case, RunResult>> best_;
};

}  // namespace

SearchResult Tester::find_worst(const language::Program& program, const Search& search,
                                Resource resource, std::optional<WorstCase>& worst) const {
  WorstSoFar record(runner_, program, resource);
  const auto offer = [&](std::vector<Case> cases, std::size_t measured, const Search& bounds) {
    std::erase_if(cases, [&](const Case& test) { return !runner_.is_described(test); });
    runner_.drop_rejected(cases, bounds);
    BatchResult result{measured};
    for (const Case& test : cases) {
      if (bounds.is_late() || result.failure) break;
      ++result.tried;
      if (record.offer(test, bounds.limits)) result.failure = {test};
    }
    return result;
  };
  const std::shared_ptr<Guidance> guidance = guidance_for(&program, search.submission);
  // Some costs show only at the greatest size.
  const auto try_large = [&](std::size_t place, std::size_t, const Search& bounds) {
    input::Random random(input::scramble(search.seed + 6) + place);
    std::optional<Case> test =
        guidance->recipes && place % 4 != 0
            ? guidance->recipes->draw(guidance->recipes->any(random), kAllValues)
            : source_.large_case(random);
    return offer(test ? std::vector{std::move(*test)} : std::vector<Case>(), 0, bounds);
  };
  std::vector<Strategy> strategies{{"cost", try_large}};
  for (unsigned i = 0; i < std::min(search.jobs, kMostCostSearches); ++i) {
    const auto step = [&,
                       cost = cost_search(*guidance, program, resource, search.seed + i, i == 0)](
                          std::size_t, std::size_t, const Search& bounds) {
      CostSearch::Step found = cost->step(bounds);
      return offer(std::move(found.cases), found.measured, bounds);
    };
    strategies.push_back({.name = "cost", .step = step, .share = 2, .is_sequential = true});
  }
  SearchResult result =
      Scheduler(std::move(strategies)).run(runner_.pool(), search, [&](std::size_t cases) {
        search.show("searching", fmt::format("{} cases", cases));
      });
  result.failure.reset();
  if (const auto& best = record.best()) {
    worst = {best->first.input, best->second.cpu, best->second.peak_memory};
    result.failure =
        runner_.confirm(program, best->first, search.limits, best->second.exceeded.has_value());
  }
  return result;
}

}  // namespace judge::stress
