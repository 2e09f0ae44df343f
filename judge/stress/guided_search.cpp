#include "stress/guided_search.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kFirstBatch = 32;
constexpr std::size_t kLargestBatch = 96;
constexpr std::size_t kStaleSteps = 3;
constexpr std::size_t kMostFollowUps = 256;
constexpr std::size_t kMostRemembered = 1'000'000;
constexpr std::size_t kMostSuspects = 6;
constexpr std::size_t kMostCheckerRuns = 24;
constexpr Bytes kLargestKept = 4 * kKiB;
constexpr Duration kTimeForTracedCase = std::chrono::milliseconds(500);

}  // namespace

std::vector<std::vector<Trace>> trace_all(std::span<const Tracer* const> tracers,
                                          std::vector<Case>& cases, bool wants_comparisons,
                                          const Search& search) {
  std::vector<std::vector<Trace>> traces;
  for (const Tracer* tracer : tracers) {
    if (search.is_late()) cases.clear();
    cases.resize(
        traces.emplace_back(tracer->trace(cases, kTimeForTracedCase, wants_comparisons)).size());
  }
  return traces;
}

Nominations screen(const Problem& problem, const CaseRunner& runner, std::span<const Case> cases,
                   const std::vector<std::vector<Trace>>& traces) {
  Nominations nominations;
  const bool is_compared = traces.size() == 2;
  std::size_t checks_left = problem.judging.checker ? kMostCheckerRuns : SIZE_MAX;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    bool is_suspect = std::ranges::any_of(
        traces, [&](const auto& each) { return each[i].end != Trace::End::kClean; });
    if (!is_suspect && is_compared && traces[0][i].output != traces[1][i].output) {
      if (checks_left == 0) continue;
      --checks_left;
      is_suspect = !runner.is_right({cases[i].input, traces[0][i].output}, traces[1][i].output);
    }
    if (is_suspect) nominations.cases.push_back(cases[i]);
    if (!is_suspect && is_compared) ++nominations.cleared;
  }
  std::ranges::stable_sort(nominations.cases, {},
                           [](const Case& test) { return test.input.size(); });
  nominations.cases.resize(std::min(nominations.cases.size(), kMostSuspects));
  return nominations;
}

std::optional<Case> GuidedSearch::fresh_case() {
  if (parts_.recipes == nullptr || random_.one_in(3)) return parts_.source.small_case(random_);
  if (random_.one_in(parts_.recipes->is_full_scale(kFewValues) ? 2 : 4))
    return parts_.recipes->plain(random_);
  const input::Recipe recipe = parts_.recipes->any(random_);
  if (random_.one_in(8)) return parts_.recipes->draw(recipe, kSmallValues);
  return parts_.recipes->draw(recipe, kSmallValues,
                              2 + random_.skewed_below(random_.one_in(3) ? 100 : 8));
}

std::optional<Candidate> GuidedSearch::next_candidate(std::size_t place) {
  if (!follow_ups_.empty() && place % 5 < 2) {
    Candidate next = std::move(follow_ups_.front());
    follow_ups_.pop_front();
    return next;
  }
  const std::uint64_t way = random_.below(8);
  // Where the corpus has stopped growing, chance does better than more of the same.
  if (corpus_.empty() || way < 2 || (steps_ > last_growth_ + kStaleSteps && random_.one_in(2))) {
    std::optional<Case> fresh = fresh_case();
    return fresh ? std::optional(Candidate{std::move(*fresh)}) : std::nullopt;
  }
  if (const auto goal = way < 5 ? corpus_.pick_goal(random_) : std::nullopt)
    return mutator_.aim(goal->entry->test, *goal->entry->feedback.find(goal->site), random_);
  return Candidate{mutator_.mutate(corpus_.pick(random_).test, random_)};
}

std::vector<Candidate> GuidedSearch::next_candidates(std::size_t count) {
  if (seen_.size() > kMostRemembered) seen_.clear();
  std::vector<Candidate> candidates;
  for (std::size_t tries = 0; candidates.size() < count && tries < 3 * count; ++tries) {
    add_work(std::chrono::microseconds(50));
    std::optional<Candidate> next = next_candidate(tries);
    if (!next || !seen_.insert(std::hash<std::string>()(next->test.input)).second) continue;
    next->test.model = nullptr;
    next->test.is_hostile = true;
    if (parts_.runner.is_described(next->test)) candidates.push_back(std::move(*next));
  }
  return candidates;
}

std::vector<Case> GuidedSearch::learn(const std::vector<Candidate>& candidates,
                                      std::vector<Feedback> feedback, const Search& search) {
  std::vector<Case> added;
  for (std::size_t i = 0; i < feedback.size() && !search.is_late(); ++i) {
    for (Candidate& next : mutator_.follow(candidates[i], feedback[i], random_)) {
      if (follow_ups_.size() < kMostFollowUps) follow_ups_.push_back(std::move(next));
    }
    const Case& test = candidates[i].test;
    if ((test.input.size() > kLargestKept && !corpus_.empty()) || !corpus_.is_new(feedback[i]))
      continue;
    std::vector<Case> valid{test};
    parts_.runner.drop_rejected(valid, search);
    if (!valid.empty() && corpus_.add(test, std::move(feedback[i]))) added.push_back(test);
  }
  return added;
}

Nominations GuidedSearch::step(const Search& search) {
  std::vector<const Tracer*> tracers;
  for (const Tracer* tracer : {&parts_.reference, parts_.submission}) {
    if (tracer != nullptr && tracer->is_available()) tracers.push_back(tracer);
  }
  // An interpreter takes long to start, so it gets more cases at once.
  const bool is_quick = std::ranges::all_of(tracers, &Tracer::is_quick);
  const std::size_t count =
      tracers.empty() ? kFirstBatch
                      : std::min(kFirstBatch * ++steps_, kLargestBatch) * (is_quick ? 1 : 3);
  const std::vector<Candidate> candidates = next_candidates(count);
  std::vector<Case> cases;
  cases.reserve(candidates.size());
  for (const Candidate& candidate : candidates) cases.push_back(candidate.test);
  const std::vector<std::vector<Trace>> traces = trace_all(tracers, cases, true, search);
  std::vector<Feedback> feedback(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    for (std::size_t program = 0; program < traces.size(); ++program)
      feedback[i].add(traces[program][i], program);
    // With nothing to go by, a few inputs are kept all the same.
    if (traces.empty()) feedback[i].edges = {{random_.below(kLargestBatch), 1}};
  }
  const std::vector<Case> added = learn(candidates, std::move(feedback), search);
  if (!added.empty()) last_growth_ = steps_;
  return nominate(cases, traces, added);
}

Nominations GuidedSearch::nominate(const std::vector<Case>& cases,
                                   const std::vector<std::vector<Trace>>& traces,
                                   const std::vector<Case>& added) const {
  Nominations nominations = screen(parts_.problem, parts_.runner, cases, traces);
  const auto nominate_some = [&](const std::vector<Case>& more, std::size_t most) {
    for (auto test = more.rbegin(); test != more.rend() && nominations.cases.size() < most;
         ++test) {
      if (std::ranges::count(nominations.cases, test->input, &Case::input) == 0)
        nominations.cases.push_back(*test);
    }
  };
  const bool is_compared = traces.size() == 2;
  // Undefined behaviour may show only in the ordinary build.
  if (!is_compared || parts_.is_judged_quickly)
    nominate_some(added, parts_.is_judged_quickly ? SIZE_MAX : kFirstBatch / 2);
  if (!is_compared)
    nominate_some(cases, parts_.is_judged_quickly
                             ? (parts_.problem.judging.function() ? SIZE_MAX : kFirstBatch / 2)
                             : 2);
  return nominations;
}

}  // namespace judge::stress
