#include "stress/cost_search.hpp"

#include "model/authoring.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kSmallBatch = 32;
constexpr std::size_t kTracedMediumBatch = 8;
constexpr std::size_t kTimedBatch = 2;
constexpr std::uint64_t kMemoryKey = UINT64_MAX;
constexpr Duration kTimeForSample = std::chrono::milliseconds(200);

}  // namespace

CostSearch::CostSearch(Parts parts, std::uint64_t seed, bool tries_each_style)
    : parts_(std::move(parts)),
      mutator_(parts_.problem, parts_.dictionary),
      random_(input::scramble(seed + 4)) {
  if (parts_.recipes == nullptr) return;
  waiting_.push_back({.seed = random_.bits()});  // a plain random input, to compare the others with
  for (std::size_t place = 0; tries_each_style && place < parts_.recipes->styled_count(true);
       ++place)
    waiting_.push_back(parts_.recipes->styled(place, true, random_).value());
}

std::optional<CostSearch::Sample> CostSearch::drawn(const input::Recipe& recipe,
                                                    std::size_t values) const {
  std::optional<Case> test = parts_.recipes->draw(recipe, values);
  return test ? std::optional(Sample{recipe, std::move(*test)}) : std::nullopt;
}

std::optional<CostSearch::Sample> CostSearch::breed(const Population& population) {
  if (population.best.empty() || random_.one_in(3)) {
    if (parts_.recipes != nullptr) return drawn(parts_.recipes->any(random_), population.values);
    std::optional<Case> test = parts_.source.large_case(random_);
    return test ? std::optional(Sample{{}, std::move(*test)}) : std::nullopt;
  }
  const auto any = [&] {
    return std::next(population.best.begin(),
                     static_cast<long>(random_.below(population.best.size())));
  };
  const auto one = any();
  const auto other = any();
  const bool is_other_better = one->first != kMemoryKey && other->first != kMemoryKey &&
                               other->second.cost > one->second.cost;
  const Sample& parent = (is_other_better ? other : one)->second;
  // An input that need not grow can be changed value by value.
  if (!parent.recipe || (parts_.recipes->is_full_scale(population.values) && random_.one_in(2))) {
    if (!can_validate(parts_.problem)) return std::nullopt;
    add_work(std::chrono::microseconds(parent.test.input.size() / 8));
    return Sample{{}, mutator_.mutate(parent.test, random_)};
  }
  input::Recipe recipe = *parent.recipe;
  for (auto changes = 1 + random_.skewed_below(3); changes > 0; --changes)
    parts_.recipes->vary(recipe, random_);
  return drawn(recipe, population.values);
}

std::vector<CostSearch::Sample> CostSearch::next_medium(std::size_t count) {
  std::vector<Sample> samples;
  for (std::size_t tries = 0; samples.size() < count && tries < 2 * count; ++tries) {
    std::optional<Sample> sample =
        waiting_.empty() ? breed(medium_) : drawn(waiting_.front(), medium_.values);
    if (!waiting_.empty()) waiting_.pop_front();
    if (sample) samples.push_back(std::move(*sample));
  }
  return samples;
}

std::vector<CostSearch::Cost> CostSearch::measure(const std::vector<Sample>& samples,
                                                  const Search& search) {
  std::vector<Case> cases;
  cases.reserve(samples.size());
  for (const Sample& sample : samples) cases.push_back(sample.test);
  std::vector<Cost> costs;
  if (!parts_.tracer.is_available()) {
    for (const Case& test : cases) {
      if (search.is_late()) break;
      const RunResult run = parts_.runner.measure(parts_.program, test, search.limits);
      quickest_ = std::min(quickest_, run.cpu);
      // Most of a quick run is its start, which varies too.
      costs.push_back({static_cast<double>((run.cpu - quickest_ * 3 / 4).count()),
                       static_cast<double>(run.peak_memory), 0, !ended_well(run)});
    }
    return costs;
  }
  // Work inside a library takes no steps. The clock counts where it is plainly more than theirs.
  const Duration noise =
      4 * work_to_start(parts_.program.start) / (is_native(parts_.program.start) ? 1 : 8);
  const double steps_per_microsecond = is_native(parts_.program.start) ? 40 : 1;
  const bool is_full = parts_.recipes == nullptr || parts_.recipes->is_full_scale(kMediumValues);
  for (const Trace& trace :
       parts_.tracer.trace(cases, is_full ? 2 * search.limits.time : kTimeForSample, false)) {
    Cost& cost = costs.emplace_back(Cost{.memory = static_cast<double>(trace.memory),
                                         .has_failed = trace.end == Trace::End::kFailed,
                                         .was_stopped = trace.end == Trace::End::kStopped});
    for (const Trace::Edge& edge : trace.edges) cost.time += static_cast<double>(edge.count);
    if (!trace.edges.empty())
      cost.hottest = std::ranges::max(trace.edges, {}, &Trace::Edge::count).id;
    cost.time = std::max(
        cost.time, steps_per_microsecond *
                       static_cast<double>((trace.cpu - noise) / std::chrono::microseconds(1)));
  }
  return costs;
}

bool CostSearch::admit(Population& population, Sample& sample, const Cost& cost,
                       Resource resource) const {
  if (cost.has_failed || parts_.only.value_or(resource) != resource) return false;
  const bool is_memory = resource == Resource::kMemory;
  sample.cost = is_memory ? cost.memory : cost.time;
  Sample& best = population.best[is_memory ? kMemoryKey : cost.hottest];
  if (sample.cost >= best.cost) best = sample;
  const auto [bar, is_first] = population.promoted.try_emplace(resource, sample.cost);
  const double noise = is_memory ? static_cast<double>(parts_.only ? kMiB / 4 : 2 * kMiB) : 0;
  const bool has_risen = sample.cost > bar->second * (parts_.only ? 1.02 : 1.3) + noise;
  if (!has_risen && !(is_first && parts_.only) && !(cost.was_stopped && !is_memory)) return false;
  bar->second = std::max(bar->second, sample.cost);
  return true;
}

std::vector<CostSearch::Sample> CostSearch::select(Population& population,
                                                   std::vector<Sample> samples,
                                                   const std::vector<Cost>& costs) const {
  std::map<std::optional<Resource>, Sample> promoted;  // for a failure, and for each resource
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (costs[i].has_failed) promoted.try_emplace(std::nullopt, samples[i]);
    for (const Resource resource : {Resource::kTime, Resource::kMemory}) {
      if (admit(population, samples[i], costs[i], resource)) promoted[resource] = samples[i];
    }
  }
  std::vector<Sample> worthy;
  for (auto& entry : promoted) {
    if (worthy.empty() || worthy.back().test.input != entry.second.test.input)
      worthy.push_back(std::move(entry.second));
  }
  return worthy;
}

std::vector<CostSearch::Sample> CostSearch::next_valid(bool is_small, const Search& search) {
  std::vector<Sample> samples;
  for (std::size_t tries = 0; is_small && tries < kSmallBatch; ++tries) {
    if (auto sample = breed(small_)) samples.push_back(std::move(*sample));
  }
  if (!is_small)
    samples =
        next_medium(parts_.tracer.is_available() && parts_.recipes != nullptr ? kTracedMediumBatch
                                                                              : kTimedBatch);
  std::erase_if(samples, [&](const Sample& sample) {
    if (!sample.recipe && !parts_.runner.is_described(sample.test)) return true;
    std::vector<Case> valid{sample.test};
    parts_.runner.drop_rejected(valid, search);
    return valid.empty();
  });
  return samples;
}

CostSearch::Step CostSearch::step(const Search& search) {
  const bool has_small = parts_.tracer.is_available() && parts_.recipes != nullptr &&
                         !parts_.recipes->is_full_scale(kSmallValues);
  const bool is_small = ++steps_ % 3 != 1 && has_small && (waiting_.empty() || steps_ % 3 == 0);
  std::vector<Sample> samples = next_valid(is_small, search);
  const std::vector<Cost> costs = measure(samples, search);
  // A slow batch ends early, and what it did not reach is not to be lost.
  for (std::size_t i = samples.size(); !is_small && i-- > std::max<std::size_t>(costs.size(), 1);) {
    if (const auto& recipe = samples[i].recipe) waiting_.push_front(*recipe);
  }
  Step step{costs.size()};
  for (Sample& sample : select(is_small ? small_ : medium_, std::move(samples), costs)) {
    if (is_small) {
      waiting_.push_front(sample.recipe.value());
    } else if (!sample.recipe || parts_.recipes->is_full_scale(kMediumValues)) {
      step.cases.push_back(std::move(sample.test));
    } else {
      // What fails at this size needs no other.
      if (std::ranges::any_of(costs, &Cost::has_failed))
        step.cases.push_back(std::move(sample.test));
      if (auto grown = parts_.recipes->draw(*sample.recipe, kAllValues))
        step.cases.push_back(std::move(*grown));
    }
  }
  return step;
}

}  // namespace judge::stress
