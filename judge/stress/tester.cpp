#include "stress/tester.hpp"

#include <atomic>
#include <map>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "stress/changes.hpp"
#include "stress/shrinker.hpp"

namespace judge::stress {
namespace {

/// A search ends if so many batches in a row hold no valid input.
constexpr std::size_t kMostEmptyBatches = 256;
/// The search for a smaller failure goes on without one for so many times as long as the first
/// failure took.
constexpr std::size_t kSmallerSearchFactor = 16;
constexpr std::size_t kPlainlyFewItems = 2;
constexpr std::size_t kMostItemsWalked = 200;
constexpr Bytes kLargestSearchedAgain = 64 * kKiB;
constexpr std::chrono::seconds kLeastTimeToShrink{5};
constexpr auto kSecretAnswers =
    "the reference fails a test without its answer file, and new inputs have none; let the "
    "interactor take all it needs from the input";

/// Takes the results of batches as they end, and adds them up in their order.
class OrderedResults {
 public:
  OrderedResults(std::size_t most_batches, std::size_t most_cases)
      : end_(most_batches), most_cases_(most_cases) {}

  /// The next batch to try, if one could still matter.
  std::optional<std::size_t> claim() {
    const std::scoped_lock lock(mutex_);
    return next_ < end_ ? std::optional(next_++) : std::nullopt;
  }

  /// At most so many of a batch's cases count.
  [[nodiscard]] std::size_t room() {
    const std::scoped_lock lock(mutex_);
    return most_cases_ - outcome_.cases;
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    end_ = 0;
  }

  /// Returns the number of cases so far.
  std::size_t add(std::size_t place, BatchResult batch_result) {
    const std::scoped_lock lock(mutex_);
    if (batch_result.failure) end_ = std::min(end_, place + 1);
    waiting_[place] = std::move(batch_result);
    while (waiting_.contains(outcome_.batches) && !outcome_.failure &&
           outcome_.cases < most_cases_) {
      BatchResult next = std::move(waiting_.extract(outcome_.batches++).mapped());
      if (next.tried <= most_cases_ - outcome_.cases) outcome_.failure = std::move(next.failure);
      outcome_.cases += std::min(next.tried, most_cases_ - outcome_.cases);
      empty_in_a_row_ = next.tried == 0 ? empty_in_a_row_ + 1 : 0;
      if (empty_in_a_row_ == kMostEmptyBatches) most_cases_ = outcome_.cases;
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
  std::size_t empty_in_a_row_ = 0;
  std::map<std::size_t, BatchResult> waiting_;
  SearchResult outcome_;
};

/// Tries batches on all the search's threads. `show` is told the number of cases so far.
SearchResult try_batches(
    execute::WorkerPool& pool, const Search& search, std::size_t most_batches,
    const std::function<BatchResult(std::size_t place, std::size_t room)>& try_batch,
    const std::function<void(std::size_t)>& show) {
  OrderedResults results(most_batches, search.cases);
  pool.for_each(search.jobs, [&](std::size_t) {
    try {
      while (!search.is_late()) {
        throw_if_interrupted();
        const auto place = results.claim();
        if (!place) return;
        show(results.add(*place, try_batch(*place, results.room())));
      }
    } catch (...) {
      results.stop();
      throw;
    }
  });
  return results.take();
}

std::span<const Case> at_most(std::size_t count, std::span<const Case> cases) {
  return cases.first(std::min(count, cases.size()));
}

/// Lets a constructor refuse the problem before its members are made.
const Problem& searchable(const Problem& problem) {
  require_searchable(problem);
  return problem;
}

/// An interactor may take its secret from the answer file, and a new input comes with none.
void require_no_secret_answers(const Tester& tester, const Problem& problem,
                               const evaluate::PreparedProblem& prepared) {
  if (prepared.tests.back().empty() || prepared.tests.back().front().answer.size() == 0) return;
  const evaluate::TestCase& data = prepared.tests.back().front();
  try {
    const auto solved =
        tester.solve(data.input.read(), &problem.judging.groups.back().tests.front());
    if (!solved || !solved->breaks_reference) return;
  } catch (const JudgeError& error) {
    throw InputError(fmt::format("{}\n{}", error.what(), kSecretAnswers));
  }
  throw InputError(kSecretAnswers);
}

}  // namespace

Tester::Tester(const Problem& problem, evaluate::Context& context,
               const evaluate::TestBuilder& builder, const evaluate::PreparedProblem& prepared,
               Bytes cache_size, Secrecy secrecy)
    : problem_(searchable(problem)),
      runner_(problem, context, builder, prepared, secrecy),
      source_(problem, context, builder, prepared, runner_.settings(), secrecy),
      cache_(cache_size) {
  if (!problem.judging.has_written_answers()) require_no_secret_answers(*this, problem, prepared);
}

bool Tester::prepare_and_fill_up(std::vector<Case>& cases, const Search& search,
                                 std::size_t place) const {
  const std::size_t offered = cases.size();
  if (!runner_.prepare(cases, search)) return false;
  if (2 * cases.size() >= offered) return true;
  std::vector<Case> rearrangements = source_.rearrangements(cases, search.seed, place);
  const bool is_whole = runner_.prepare(rearrangements, search);
  std::ranges::move(rearrangements, std::back_inserter(cases));
  return is_whole;
}

SearchResult Tester::find_smaller(const language::Program& program, const Failure& best,
                                  const Search& search, std::size_t first_batch,
                                  std::size_t most_batches) const {
  const Complexity to_beat = complexity_of(best.test.input);
  const auto try_batch = [&](std::size_t offset, std::size_t room) {
    const std::size_t place = first_batch + offset;
    const bool is_near = place % 2 == 1;
    std::vector<Case> cases = is_near ? source_.neighbours(best.test, search.seed, place)
                                      : source_.batch(search.seed, place, true);
    // A neighbour of the same size is a step sideways, which costs a whole shrinking.
    const bool must_be_shorter = is_near && (place % 4 == 3 || to_beat.items > kMostItemsWalked);
    std::erase_if(cases, [&](const Case& test) {
      const std::size_t items = complexity_of(test.input).items;
      return test.input == best.test.input || items > to_beat.items ||
             (must_be_shorter && items == to_beat.items);
    });
    is_near ? runner_.prepare(cases, search) : prepare_and_fill_up(cases, search, place);
    return runner_.try_cases(program, at_most(room, cases), search, &best);
  };
  return try_batches(runner_.pool(), search, most_batches, try_batch, [&](std::size_t) {
    search.show("looking for a smaller failure", fmt::format("than {} bytes", to_beat.length));
  });
}

SearchResult Tester::search(const language::Program& program, const Search& search) const {
  const auto try_batch = [&](std::size_t place, std::size_t room) {
    const auto cases = cache_.get(search.seed, place, [&](std::vector<Case>& fresh) {
      fresh = source_.batch(search.seed, place);
      return prepare_and_fill_up(fresh, search, place);
    });
    return runner_.try_cases(program, at_most(room, *cases), search);
  };
  return try_batches(runner_.pool(), search, SIZE_MAX, try_batch, [&](std::size_t cases) {
    search.show("searching", fmt::format("{} cases", cases));
  });
}

Failure Tester::shrink(const language::Program& program, Failure failure,
                       const Search& search) const {
  return shrink_failure(problem_, runner_, program, std::move(failure), search);
}

SearchResult Tester::find_smallest(const language::Program& program, const Search& search) const {
  SearchResult outcome = this->search(program, search);
  if (!outcome.failure) return outcome;
  Search rest = search;
  rest.deadline = std::max(search.deadline, Clock::now() + kLeastTimeToShrink);
  Failure& best = *outcome.failure;
  best = shrink(program, best, rest);

  // Shrinking ends where no single change helps, and another failure may lead further.
  rest.deadline = search.deadline;
  const std::size_t extra_batches = kSmallerSearchFactor * outcome.batches;
  std::size_t end = outcome.batches + extra_batches;
  Failure latest = best;  // moves among the failures that are no larger
  while (outcome.batches < end && outcome.cases < search.cases && !search.is_late()) {
    const Complexity to_beat = complexity_of(best.test.input);
    if (to_beat.items <= kPlainlyFewItems || to_beat.length > kLargestSearchedAgain ||
        best.verdict == Verdict::kTLE)
      break;
    rest.cases = search.cases - outcome.cases;
    SearchResult more = find_smaller(program, latest, rest, outcome.batches, end - outcome.batches);
    outcome.batches += more.batches;
    outcome.cases += more.cases;
    if (!more.failure) break;
    latest = shrink(program, std::move(*more.failure), rest);
    const Complexity reached = complexity_of(latest.test.input);
    if (!reached.is_below(to_beat)) continue;
    const auto confirmed = runner_.confirm(program, latest.test, search.limits);
    if (!confirmed || confirmed->verdict != best.verdict) continue;
    best = *confirmed;
    if (reached.items < to_beat.items) end = outcome.batches + extra_batches;
  }
  return outcome;
}

std::optional<Case> Tester::solve(std::string input, const Test* model) const {
  std::vector<Case> cases{{.input = std::move(input), .model = model}};
  runner_.prepare(cases, {});
  return cases.empty() ? std::nullopt : std::optional(std::move(cases[0]));
}

std::optional<Failure> Tester::judge(const language::Program& program, const Case& test,
                                     const Limits& limits) const {
  std::optional<Failure> failure = runner_.judge(program, test, limits);
  if (failure && failure->verdict == Verdict::kTLE) failure = runner_.judge(program, test, limits);
  return failure;
}

}  // namespace judge::stress
