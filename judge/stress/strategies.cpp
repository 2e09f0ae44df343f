// The strategies of a search, and their shares of its work.

#include "model/authoring.hpp"
#include "stress/constants.hpp"
#include "stress/cost_search.hpp"
#include "stress/tester.hpp"

namespace judge::stress {
namespace {

constexpr long kRandomShare = 4;
constexpr long kGeneratorShare = 4;
constexpr long kOnlyGeneratorShare = 24;  // without a description it is the one source of variety
constexpr long kStylesShare = 5;
constexpr long kGuidedShare = 7;
constexpr long kCostShare = 5;

/// Most bugs show on the first few random inputs, before a traced build is worth compiling.
constexpr Duration kHeadStart = std::chrono::milliseconds(1000 / kRandomShare);

}  // namespace

std::shared_ptr<Tester::Guidance> Tester::guidance_for(const language::Program* program,
                                                       const grade::Submission* submission) const {
  auto guidance = std::make_shared<Guidance>();
  if (submission != nullptr) {
    add_constants(*program, guidance->dictionary);
    guidance->tracer.emplace(problem_, context_, runner_, submission->source, *program);
  }
  add_constants(runner_.reference(), guidance->dictionary);
  if (problem_.authoring.description)
    guidance->recipes.emplace(runner_.settings()[0], guidance->dictionary);
  return guidance;
}

std::shared_ptr<GuidedSearch> Tester::guided_search(const Guidance& guidance,
                                                    bool is_judged_quickly,
                                                    std::uint64_t seed) const {
  return std::make_shared<GuidedSearch>(
      GuidedSearch::Parts{problem_, runner_, source_,
                          guidance.recipes ? &*guidance.recipes : nullptr, reference_tracer_,
                          guidance.tracer ? &*guidance.tracer : nullptr, guidance.dictionary,
                          is_judged_quickly},
      seed);
}

Strategy::Step Tester::try_series(const language::Program& program, const std::string& name,
                                  const MakeBatch& make) const {
  return [this, &program, name, make](std::size_t place, std::size_t room, const Search& search) {
    const std::tuple key(name, search.seed, place);
    std::unique_lock lock(cache_mutex_);
    std::shared_ptr<const Batch> batch = cache_.contains(key) ? cache_.at(key) : nullptr;
    lock.unlock();
    if (batch) {
      add_work(batch->work);
    } else {
      const Duration before = work_done();
      std::vector<Case> cases = make(place, search);
      const bool is_whole = prepare_and_fill_up(cases, search, place);
      Bytes size = sizeof(Case);
      for (const Case& test : cases) size += sizeof(Case) + test.input.size() + test.answer.size();
      batch = std::make_shared<Batch>(Batch{std::move(cases), work_done() - before});
      lock.lock();
      if (!name.empty() && is_whole && size <= cache_room_ && cache_.try_emplace(key, batch).second)
        cache_room_ -= size;
      lock.unlock();
    }
    return runner_.try_cases(
        program, std::span(batch->cases).first(std::min(room, batch->cases.size())), search);
  };
}

Strategy::Step Tester::try_shared_corpus(const language::Program& program) const {
  return [this, &program](std::size_t place, std::size_t room, const Search& search) {
    std::unique_lock lock(corpus_mutex_);
    if (!shared_search_) shared_search_ = guided_search(*shared_guidance_, true, search.seed);
    if (place < shared_corpus_.size()) add_work(shared_corpus_[place]->work);
    while (shared_corpus_.size() <= place) {
      // One program's deadline must not spoil the batch for the others.
      const Duration before = work_done();
      std::vector<Case> cases = shared_search_->step({}).cases;
      runner_.prepare(cases, {});
      shared_corpus_.push_back(
          std::make_shared<Batch>(Batch{std::move(cases), work_done() - before}));
    }
    const std::shared_ptr<const Batch> batch = shared_corpus_[place];
    lock.unlock();
    return runner_.try_cases(
        program, std::span(batch->cases).first(std::min(room, batch->cases.size())), search);
  };
}

BatchResult Tester::try_nominated(const language::Program& program, std::vector<Case> cases,
                                  std::size_t cleared, const Search& search) const {
  // The first are the likeliest to fail, and should not wait for the reference to solve the rest.
  const std::size_t slice = program.is_function ? cases.size() : 1;
  for (std::size_t first = 0; first < cases.size(); first += slice) {
    std::vector<Case> some(std::move_iterator(cases.begin() + first),
                           std::move_iterator(cases.begin() + first + slice));
    runner_.prepare(some, search);
    BatchResult result = runner_.try_cases(program, some, search);
    cleared = result.tried += cleared;
    if (result.failure) return result;
  }
  return {cleared};
}

/// An interpreter takes far longer to start than to fork, even with tracing.
Strategy::Step Tester::try_screened_styles(const language::Program& program,
                                           std::shared_ptr<Guidance> guidance) const {
  return [this, &program, own = std::move(guidance)](std::size_t place, std::size_t,
                                                     const Search& search) {
    constexpr std::size_t kScreenedTogether = 12;
    const std::array<const Tracer*, 2> tracers{&reference_tracer_, &own->tracer.value()};
    std::vector<Case> cases = own->recipes->batch(search.seed, place, kScreenedTogether);
    if (cases.size() < 2 || !std::ranges::all_of(tracers, &Tracer::is_available))
      return try_nominated(program, std::move(cases), 0, search);
    const auto traces = trace_all(tracers, cases, false, search);
    Nominations nominations = screen(problem_, runner_, cases, traces);
    return try_nominated(program, std::move(nominations.cases), nominations.cleared, search);
  };
}

std::vector<Strategy> Tester::strategies_for(const language::Program& program,
                                             const Search& search) const {
  const bool is_described = problem_.authoring.description != nullptr;
  std::vector<Strategy> strategies;
  if (source_.has_generators()) {
    const auto make = [this](std::size_t place, const Search& bounds) {
      return source_.generated(bounds.seed, place);
    };
    strategies.push_back({"generator", try_series(program, "generator", make),
                          is_described ? kGeneratorShare : kOnlyGeneratorShare});
  }
  if (source_.has_batches()) {
    const auto make = [this](std::size_t place, const Search& bounds) {
      return source_.batch(bounds.seed, place);
    };
    strategies.push_back({.name = kRandomStrategy,
                          .step = try_series(program, kRandomStrategy, make),
                          .share = kRandomShare,
                          .steps = source_.batch_count()});
  }
  if (!search.is_guided || !can_validate(problem_)) return strategies;

  const auto add_styles = [&](const std::shared_ptr<Guidance>& guidance, const std::string& series,
                              Duration delay) {
    const auto make = [guidance](std::size_t place, const Search& bounds) {
      return guidance->recipes->batch(bounds.seed, place);
    };
    if (is_described)
      strategies.push_back({"styles", try_series(program, series, make), kStylesShare, delay});
  };
  if (shared_guidance_) {
    add_styles(shared_guidance_, "styles", kHeadStart / 2);
    strategies.push_back(
        {"guided", try_shared_corpus(program), kGuidedShare, kHeadStart / 2, true});
  }
  if (search.submission == nullptr) return strategies;

  const std::shared_ptr<Guidance> own = guidance_for(&program, search.submission);
  const auto is_traced = [](const language::Program& each) {
    return each.language->tracing != language::Tracing::kNone;
  };
  const bool are_native = is_native(program.start) && is_native(runner_.reference().start);
  const bool is_interpreted = !are_native && is_traced(program) && is_traced(runner_.reference());
  const Duration delay = (shared_guidance_ ? 2 * kHeadStart : kHeadStart) / (are_native ? 1 : 2);
  // Forked, an interpreter gets through ten times as many cases as when it starts for each.
  const long boost = is_interpreted && !program.is_function ? 3 : 1;
  if (is_described && is_interpreted) {
    strategies.push_back(
        {"styles", try_screened_styles(program, own), kStylesShare * boost, delay});
  } else {
    add_styles(own, "", delay);
  }
  // Of few values there is little to style or to grow, and much to try.
  const bool is_tiny = is_described && own->recipes->is_full_scale(kFewValues);
  const bool is_quick = program.is_function || are_native;
  const auto guided_step = [this, &program, own,
                            guided = guided_search(*own, is_quick, search.seed)](
                               std::size_t, std::size_t, const Search& bounds) {
    Nominations nominations = guided->step(bounds);
    return try_nominated(program, std::move(nominations.cases), nominations.cleared, bounds);
  };
  strategies.push_back({"guided", guided_step,
                        kGuidedShare * boost *
                            (is_tiny          ? 4
                             : is_interpreted ? 2
                                              : 1),
                        delay, true});
  const auto cost_step = [this, &program, own,
                          cost = cost_search(*own, program, {}, search.seed, true)](
                             std::size_t, std::size_t, const Search& bounds) {
    CostSearch::Step step = cost->step(bounds);
    return try_nominated(program, std::move(step.cases), step.measured, bounds);
  };
  strategies.push_back({"cost", cost_step, is_described ? kCostShare * boost : 1, delay, true});
  return strategies;
}

std::shared_ptr<CostSearch> Tester::cost_search(const Guidance& guidance,
                                                const language::Program& program,
                                                std::optional<Resource> only, std::uint64_t seed,
                                                bool tries_each_style) const {
  return std::make_shared<CostSearch>(
      CostSearch::Parts{problem_, runner_, source_, guidance.recipes ? &*guidance.recipes : nullptr,
                        program, guidance.tracer.value(), guidance.dictionary, only},
      seed, tries_each_style);
}

}  // namespace judge::stress
