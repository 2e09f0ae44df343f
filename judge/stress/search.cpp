#include "stress/search.hpp"

#include <atomic>
#include <map>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "stress/batch_cache.hpp"
#include "stress/changes.hpp"
#include "stress/input_source.hpp"
#include "stress/shrinker.hpp"

namespace judge::stress {
namespace {

/// A search ends if so many lots in a row hold no valid input.
constexpr std::size_t kMostBarrenLots = 256;
/// The search for a smaller failure goes on without one for so many times as long as the first
/// failure took.
constexpr std::size_t kPatienceFactor = 16;
constexpr std::size_t kPlainlyFewItems = 2;
constexpr std::size_t kMostItemsWalked = 200;
constexpr Bytes kLargestRivalled = 64 * kKiB;
constexpr std::chrono::seconds kLeastTimeToShrink{5};
constexpr auto kSecretAnswers =
    "the reference fails a test without its answer file, and new inputs have none; let the "
    "interactor take all it needs from the input";

/// Takes the trials of lots as they end, and adds them up in their order.
class Tally {
 public:
  Tally(std::size_t most_lots, std::size_t most_cases) : end_(most_lots), most_cases_(most_cases) {}

  /// The next lot to try, if one could still matter.
  std::optional<std::size_t> claim() {
    const std::scoped_lock lock(mutex_);
    return next_ < end_ ? std::optional(next_++) : std::nullopt;
  }

  /// At most so many of a lot's cases count.
  [[nodiscard]] std::size_t room() {
    const std::scoped_lock lock(mutex_);
    return most_cases_ - outcome_.cases;
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    end_ = 0;
  }

  /// Returns the number of cases so far.
  std::size_t add(std::size_t place, Trial trial) {
    const std::scoped_lock lock(mutex_);
    if (trial.failure) end_ = std::min(end_, place + 1);
    waiting_[place] = std::move(trial);
    while (waiting_.contains(outcome_.lots) && !outcome_.failure && outcome_.cases < most_cases_) {
      Trial next = std::move(waiting_.extract(outcome_.lots++).mapped());
      if (next.tried <= most_cases_ - outcome_.cases) outcome_.failure = std::move(next.failure);
      outcome_.cases += std::min(next.tried, most_cases_ - outcome_.cases);
      barren_ = next.tried == 0 ? barren_ + 1 : 0;
      if (barren_ == kMostBarrenLots) most_cases_ = outcome_.cases;
    }
    if (outcome_.cases == most_cases_) end_ = 0;
    return outcome_.cases;
  }

  [[nodiscard]] SearchResult take() { return std::move(outcome_); }

 private:
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::size_t end_;
  std::size_t most_cases_;
  std::size_t barren_ = 0;
  std::map<std::size_t, Trial> waiting_;
  SearchResult outcome_;
};

/// Tries lots on all the search's threads. `show` is told the number of cases so far.
SearchResult try_lots(WorkerPool& pool, const Search& search, std::size_t most_lots,
                      const std::function<Trial(std::size_t place, std::size_t room)>& try_lot,
                      const std::function<void(std::size_t)>& show) {
  Tally tally(most_lots, search.cases);
  pool.for_each(search.jobs, [&](std::size_t) {
    try {
      while (!search.is_late()) {
        throw_if_interrupted();
        const auto place = tally.claim();
        if (!place) return;
        show(tally.add(*place, try_lot(*place, tally.room())));
      }
    } catch (...) {
      tally.stop();
      throw;
    }
  });
  return tally.take();
}

std::span<const Case> at_most(std::size_t count, std::span<const Case> cases) {
  return cases.first(std::min(count, cases.size()));
}

/// An interactor may take its secret from the answer file, and a new input comes with none.
void require_no_secret_answers(const Hunter& hunter, const Problem& problem,
                               const PreparedProblem& prepared) {
  if (prepared.tests.back().empty() || prepared.tests.back().front().answer.size() == 0) return;
  const TestCase& data = prepared.tests.back().front();
  try {
    const auto solved =
        hunter.solve(data.input.read(), &problem.judging.groups.back().tests.front());
    if (!solved || !solved->defeats_reference) return;
  } catch (const JudgeError& error) {
    throw InputError(fmt::format("{}\n{}", error.what(), kSecretAnswers));
  }
  throw InputError(kSecretAnswers);
}

}  // namespace

class Hunter::Parts {
 public:
  Parts(const Problem& own_problem, Context& context, const TestBuilder& builder,
        const PreparedProblem& prepared, Bytes pool_size, Secrecy secrecy)
      : problem(own_problem),
        bench(problem, context, builder, prepared, secrecy),
        supply(problem, context, builder, prepared, bench.settings(), secrecy),
        pool(pool_size) {}

  /// Prepares a lot, and fills it up if most of it was invalid. Returns whether it is whole.
  bool prepare_with_kin(std::vector<Case>& cases, const Search& search, std::size_t place) const {
    const std::size_t offered = cases.size();
    if (!bench.prepare(cases, search)) return false;
    if (2 * cases.size() >= offered) return true;
    std::vector<Case> kin = supply.kin(cases, search.seed, place);
    const bool is_whole = bench.prepare(kin, search);
    std::ranges::move(kin, std::back_inserter(cases));
    return is_whole;
  }

  /// Among small inputs from `first_lot` on and small changes to the best, a failure of its kind
  /// that is simpler, or that may shrink to something simpler.
  [[nodiscard]] SearchResult find_rival(const Program& program, const Failure& best,
                                        const Search& search, std::size_t first_lot,
                                        std::size_t most_lots) const {
    const Complexity to_beat = complexity_of(best.test.input);
    const auto try_lot = [&](std::size_t offset, std::size_t room) {
      const std::size_t place = first_lot + offset;
      const bool is_near = place % 2 == 1;
      std::vector<Case> cases = is_near ? supply.neighbours(best.test, search.seed, place)
                                        : supply.lot(search.seed, place, true);
      // A neighbour of the same size is a step sideways, which costs a whole shrinking.
      const bool must_be_shorter = is_near && (place % 4 == 3 || to_beat.items > kMostItemsWalked);
      std::erase_if(cases, [&](const Case& test) {
        const std::size_t items = complexity_of(test.input).items;
        return test.input == best.test.input || items > to_beat.items ||
               (must_be_shorter && items == to_beat.items);
      });
      is_near ? bench.prepare(cases, search) : prepare_with_kin(cases, search, place);
      return bench.try_cases(program, at_most(room, cases), search, &best);
    };
    return try_lots(bench.pool(), search, most_lots, try_lot, [&](std::size_t) {
      search.show("looking for a smaller failure", fmt::format("than {} bytes", to_beat.length));
    });
  }

  const Problem& problem;
  Bench bench;
  Supply supply;
  Pool pool;
};

Hunter::Hunter(const Problem& problem, Context& context, const TestBuilder& builder,
               const PreparedProblem& prepared, Bytes pool_size, Secrecy secrecy) {
  require_huntable(problem);
  parts_ = std::make_unique<Parts>(problem, context, builder, prepared, pool_size, secrecy);
  if (!problem.judging.has_written_answers()) require_no_secret_answers(*this, problem, prepared);
}

Hunter::~Hunter() = default;

SearchResult Hunter::search(const Program& program, const Search& search) const {
  const Bench& bench = parts_->bench;
  const auto try_lot = [&](std::size_t place, std::size_t room) {
    const auto cases = parts_->pool.get(search.seed, place, [&](std::vector<Case>& fresh) {
      fresh = parts_->supply.lot(search.seed, place);
      return parts_->prepare_with_kin(fresh, search, place);
    });
    return bench.try_cases(program, at_most(room, *cases), search);
  };
  return try_lots(bench.pool(), search, SIZE_MAX, try_lot, [&](std::size_t cases) {
    search.show("searching", fmt::format("{} cases", cases));
  });
}

Failure Hunter::shrink(const Program& program, Failure failure, const Search& search) const {
  return shrink_failure(parts_->problem, parts_->bench, program, std::move(failure), search);
}

SearchResult Hunter::find_smallest(const Program& program, const Search& search) const {
  SearchResult outcome = this->search(program, search);
  if (!outcome.failure) return outcome;
  Search rest = search;
  rest.deadline = std::max(search.deadline, Clock::now() + kLeastTimeToShrink);
  Failure& best = *outcome.failure;
  best = shrink(program, best, rest);

  // Shrinking ends where no single change helps, and another failure may lead further.
  rest.deadline = search.deadline;
  const std::size_t patience = kPatienceFactor * outcome.lots;
  std::size_t end = outcome.lots + patience;
  Failure latest = best;  // wanders among those that are no larger
  while (outcome.lots < end && outcome.cases < search.cases && !search.is_late()) {
    const Complexity to_beat = complexity_of(best.test.input);
    if (to_beat.items <= kPlainlyFewItems || to_beat.length > kLargestRivalled ||
        best.verdict == Verdict::kTLE)
      break;
    rest.cases = search.cases - outcome.cases;
    SearchResult more = parts_->find_rival(program, latest, rest, outcome.lots, end - outcome.lots);
    outcome.lots += more.lots;
    outcome.cases += more.cases;
    if (!more.failure) break;
    latest = shrink(program, std::move(*more.failure), rest);
    const Complexity reached = complexity_of(latest.test.input);
    if (!reached.is_below(to_beat)) continue;
    const auto rival = parts_->bench.confirm(program, latest.test, search.limits);
    if (!rival || rival->verdict != best.verdict) continue;
    best = *rival;
    if (reached.items < to_beat.items) end = outcome.lots + patience;
  }
  return outcome;
}

std::optional<Case> Hunter::solve(std::string input, const Test* model) const {
  std::vector<Case> cases{{.input = std::move(input), .model = model}};
  parts_->bench.prepare(cases, {});
  return cases.empty() ? std::nullopt : std::optional(std::move(cases[0]));
}

std::optional<Failure> Hunter::judge(const Program& program, const Case& test,
                                     const Limits& limits) const {
  std::optional<Failure> failure = parts_->bench.judge(program, test, limits);
  if (failure && failure->verdict == Verdict::kTLE)
    failure = parts_->bench.judge(program, test, limits);
  return failure;
}

}  // namespace judge::stress
