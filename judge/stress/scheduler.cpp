#include "stress/scheduler.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "stress/work.hpp"

namespace judge::stress {
namespace {

/// A strategy ends if so many steps in a row have no valid input.
constexpr std::size_t kMostEmptySteps = 256;
constexpr Duration kLeastWork = std::chrono::milliseconds(1);
/// A failure waits no longer for its turn, even if another might have come before it.
constexpr Duration kLongestWait = std::chrono::seconds(2);

}  // namespace

Scheduler::Scheduler(std::vector<Strategy> strategies) {
  for (Strategy& strategy : strategies) {
    const Duration delay = strategy.delay;
    series_.push_back({.strategy = std::move(strategy), .clock = delay});
  }
}

bool Scheduler::is_exhausted() const {
  return std::ranges::all_of(series_, &Series::is_over);
}

SearchResult Scheduler::run(execute::WorkerPool& pool, const Search& search,
                            const std::function<void(std::size_t)>& show, Duration horizon) {
  Search bounds = search;
  bounds.is_settled = &is_settled_;
  pool.for_each(search.jobs, [&](std::size_t) {
    try {
      work(bounds, show, horizon);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      is_settled_ = true;
      has_changed_.notify_all();
      throw;
    }
  });
  take_waiting_failure(search);
  total_.ended = Clock::now();
  if (!total_.failure && !series_.empty()) total_.steps = series_[0].taken;
  return total_;
}

void Scheduler::work(const Search& search, const std::function<void(std::size_t)>& show,
                     Duration horizon) {
  std::unique_lock lock(mutex_);
  while (!search.is_late()) {
    throw_if_interrupted();
    if (failure_waits_since_ && Clock::now() > *failure_waits_since_ + kLongestWait)
      is_settled_ = true;
    Series* series = is_settled_ ? nullptr : next_to_start(horizon);
    if (series == nullptr) {
      if (std::ranges::none_of(series_, &Series::running)) break;
      has_changed_.wait_for(lock, kLongestWait / 8);
      continue;
    }
    const std::size_t place = series->started++;
    const std::size_t room = search.cases - total_.cases;
    ++series->running;
    lock.unlock();
    const Duration before = work_done();
    BatchResult result = series->strategy.step(place, room, search);
    const Duration work = std::max(work_done() - before, kLeastWork) / series->strategy.share;
    lock.lock();
    --series->running;
    if (result.failure && !failure_waits_since_) failure_waits_since_ = Clock::now();
    series->ahead += series->latest = work;
    series->finished[place] = {std::move(result), work};
    take_results(search);
    has_changed_.notify_all();
    show(total_.cases);
  }
}

Scheduler::Series* Scheduler::next_in_turn() {
  Series* first = nullptr;
  for (Series& series : series_) {
    if (!series.is_over() && (first == nullptr || series.clock < first->clock)) first = &series;
  }
  return first;
}

Scheduler::Series* Scheduler::next_to_start(Duration horizon) {
  const auto can_start = [&](const Series& series) {
    return series.started < series.strategy.steps &&
           !(series.strategy.is_sequential && series.running > 0);
  };
  if (failure_waits_since_) {
    Series* awaited = next_in_turn();
    return awaited != nullptr && awaited->running == 0 && can_start(*awaited) ? awaited : nullptr;
  }
  Series* first = nullptr;
  for (Series& series : series_) {
    if (can_start(series) && series.projected() < (first != nullptr ? first->projected() : horizon))
      first = &series;
  }
  return first;
}

void Scheduler::take_results(const Search& search) {
  while (!is_settled_) {
    Series* series = next_in_turn();
    if (series == nullptr || !series->finished.contains(series->taken)) return;
    auto [result, work] = std::move(series->finished.extract(series->taken++).mapped());
    series->clock += work;
    series->ahead -= work;
    const std::size_t room = search.cases - total_.cases;
    total_.cases += std::min(result.tried, room);
    if (result.failure && result.tried <= room)
      total_ = {total_.cases, std::move(result.failure), series->strategy.name, series->taken};
    series->empty_in_a_row = result.tried == 0 ? series->empty_in_a_row + 1 : 0;
    if (series->empty_in_a_row == kMostEmptySteps) series->strategy.steps = series->taken;
    is_settled_ = total_.failure || total_.cases == search.cases;
  }
}

/// The search has ended before its turn came.
void Scheduler::take_waiting_failure(const Search& search) {
  for (Series& series : series_) {
    for (auto& [place, finished] : series.finished) {
      const std::size_t cases = total_.cases + finished.result.tried;
      if (total_.failure || !finished.result.failure || cases > search.cases) continue;
      total_ = {cases, std::move(finished.result.failure), series.strategy.name, place + 1};
    }
  }
}

}  // namespace judge::stress
