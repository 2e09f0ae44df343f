#include "stress/joint_search.hpp"

#include <fmt/core.h>

namespace judge::stress {
namespace {

constexpr Duration kFirstHorizon = std::chrono::milliseconds(10);
constexpr Duration kTimeToShrinkOne = std::chrono::seconds(5);
/// After the deadline, for the inputs that some programs have not yet been tried on.
constexpr Duration kTimeToFinish = std::chrono::seconds(20);

}  // namespace

JointSearch::JointSearch(const Tester& tester, std::vector<Entrant> entrants, Search search)
    : tester_(tester),
      entrants_(std::move(entrants)),
      search_(std::move(search)),
      inputs_seen_(entrants_.size()) {
  for (const Entrant& entrant : entrants_) {
    Search own = search_;
    own.submission = entrant.submission;
    schedulers_.push_back(
        std::make_unique<Scheduler>(tester.strategies_for(*entrant.program, own)));
  }
}

bool JointSearch::is_open(std::size_t index) const {
  const Entrant& entrant = entrants_[index];
  return !entrant.failure && entrant.cases < search_.cases && !schedulers_[index]->is_exhausted();
}

void JointSearch::try_known_inputs(std::size_t index, const Search& bounds) {
  Entrant& entrant = entrants_[index];
  while (!bounds.is_late()) {
    std::unique_lock lock(mutex_);
    if (inputs_seen_[index] == inputs_.size()) return;
    const std::size_t place = inputs_seen_[index]++;
    const Case test = inputs_[place];
    lock.unlock();
    if (std::ranges::count(entrant.exposed_by, place) > 0) continue;
    // One timeout is enough to wait for.
    if (entrant.failure && entrant.failure->verdict == Verdict::kTLE) continue;
    std::optional<Failure> failure =
        tester_.runner().try_cases(*entrant.program, {&test, 1}, bounds).failure;
    if (!failure || failure->blames_reference()) continue;
    entrant.exposed_by.push_back(place);
    failed_ += entrant.failure ? 0 : 1;
    if (!entrant.failure || test.input.size() < entrant.failure->test.input.size())
      entrant.failure = std::move(failure);
  }
}

void JointSearch::take_turn(std::size_t index, Duration horizon, unsigned jobs) {
  Entrant& entrant = entrants_[index];
  Search bounds = search_;
  bounds.jobs = jobs;
  bounds.show = [](auto, auto) {};
  if (!entrant.failure) try_known_inputs(index, bounds);
  if (entrant.failure || bounds.is_late()) return;
  SearchResult result = schedulers_[index]->run(
      tester_.runner().pool(), bounds,
      [&](std::size_t) {
        search_.show("searching", fmt::format("{} of {} fail", failed_.load(), entrants_.size()));
      },
      horizon);
  entrant.cases = result.cases;
  if (!result.failure) return;
  bounds.deadline = Clock::now() + kTimeToShrinkOne;
  bounds.submission = entrant.submission;
  Failure failure = tester_.shrink(*entrant.program, std::move(*result.failure), bounds);
  const std::scoped_lock lock(mutex_);
  if (failure.blames_reference()) {
    reference_failure_ = std::move(failure);
    return;
  }
  const std::size_t place =
      std::ranges::find(inputs_, failure.test.input, &Case::input) - inputs_.begin();
  if (place == inputs_.size()) inputs_.push_back(failure.test);
  entrant.exposed_by.push_back(place);
  entrant.failure = std::move(failure);
  ++failed_;
}

void JointSearch::run() {
  execute::WorkerPool& pool = tester_.runner().pool();
  for (Duration horizon = kFirstHorizon; !search_.is_late() && !reference_failure_;
       horizon += horizon / 2) {
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < entrants_.size(); ++index) {
      if (is_open(index)) open.push_back(index);
    }
    if (open.empty()) break;
    const auto jobs = static_cast<unsigned>(std::max<std::size_t>(search_.jobs / open.size(), 1));
    pool.for_each(open.size(), [&](std::size_t turn) { take_turn(open[turn], horizon, jobs); });
  }
  Search last = search_;
  last.deadline = std::max(search_.deadline, Clock::now() + kTimeToFinish);
  pool.for_each(entrants_.size(), [&](std::size_t index) { try_known_inputs(index, last); });
}

}  // namespace judge::stress
