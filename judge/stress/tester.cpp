#include "stress/tester.hpp"

#include <atomic>
#include <map>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "stress/changes.hpp"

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

/// Tries batches on all the search's threads, and adds up their results in their order. At most
/// `room` of a batch's cases count. `show` is told the number of cases so far.
SearchResult try_batches(
    execute::WorkerPool& pool, const Search& search, std::size_t most_batches,
    const std::function<BatchResult(std::size_t place, std::size_t room)>& try_batch,
    const std::function<void(std::size_t)>& show) {
  std::mutex mutex;
  SearchResult total;
  std::map<std::size_t, BatchResult> waiting;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> end = most_batches;  // of those that could still matter
  std::atomic<std::size_t> room = search.cases;
  std::size_t empty_in_a_row = 0;
  const auto add = [&](std::size_t place, BatchResult result) {
    const std::scoped_lock lock(mutex);
    if (result.failure && place < end) end = place + 1;
    waiting[place] = std::move(result);
    while (waiting.contains(total.batches) && !total.failure && room > 0) {
      BatchResult batch = std::move(waiting.extract(total.batches++).mapped());
      if (batch.tried <= room) total.failure = std::move(batch.failure);
      total.cases += std::min(batch.tried, room.load());
      empty_in_a_row = batch.tried == 0 ? empty_in_a_row + 1 : 0;
      room = empty_in_a_row == kMostEmptyBatches ? 0 : search.cases - total.cases;
    }
    if (room == 0) end = 0;
    return total.cases;
  };
  pool.for_each(search.jobs, [&](std::size_t) {
    try {
      for (std::size_t place = 0; !search.is_late() && (place = next++) < end;) {
        throw_if_interrupted();
        show(add(place, try_batch(place, room)));
      }
    } catch (...) {
      const std::scoped_lock lock(mutex);
      end = 0;
      throw;
    }
  });
  return total;
}

std::span<const Case> at_most(std::size_t count, std::span<const Case> cases) {
  return cases.first(std::min(count, cases.size()));
}

bool has_seeded_test(const Group& group) {
  return std::ranges::any_of(group.tests, [](const Test& test) {
    const auto* call = std::get_if<GeneratorCall>(&test.input);
    return call != nullptr && !call->unseeded.empty();
  });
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

const Problem& require_searchable(const Problem& problem) {
  const bool is_ours = problem.origin.format == "judge";
  if (!problem.authoring.reference) {
    throw InputError(fmt::format("{} has no reference to compare with; {}", problem.name,
                                 is_ours ? "name a right solution under \"reference\" in judge.yaml"
                                 : problem.origin.format.starts_with("icpc")
                                     ? "put a right solution into submissions/accepted"
                                     : "write a judge.yaml that names one under \"reference\""));
  }
  if (problem.judging.passes > 1) {
    throw InputError(fmt::format(
        "{} takes several passes, which a search does not support; add tests and grade them",
        problem.name));
  }
  if (!problem.authoring.description && problem.authoring.validators.empty() &&
      std::ranges::none_of(problem.judging.groups, has_seeded_test)) {
    throw InputError(fmt::format(
        "{} has no source of new inputs; {}", problem.name,
        is_ours ? "describe them under \"input\", add a test that runs a generator with {seed}, or "
                  "add a \"validator\" so that the tests can be varied"
                : "add an input validator, so that the tests can be varied"));
  }
  return problem;
}

Tester::Tester(const Problem& problem, evaluate::Context& context,
               const evaluate::TestBuilder& builder, const evaluate::PreparedProblem& prepared,
               Bytes cache_size, Secrecy secrecy)
    : problem_(require_searchable(problem)),
      runner_(problem, context, builder, prepared, secrecy),
      source_(problem, context, builder, prepared, runner_.settings(), secrecy),
      cache_room_(cache_size) {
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

Tester::Batch Tester::batch_at(std::size_t place, const Search& search) const {
  std::unique_lock lock(cache_mutex_);
  if (cache_.contains({search.seed, place})) return cache_.at({search.seed, place});
  lock.unlock();
  const auto batch = std::make_shared<std::vector<Case>>(source_.batch(search.seed, place));
  const bool is_whole = prepare_and_fill_up(*batch, search, place);
  Bytes size = sizeof(Case);
  for (const Case& test : *batch) size += sizeof(Case) + test.input.size() + test.answer.size();
  lock.lock();
  if (is_whole && size <= cache_room_ && cache_.try_emplace({search.seed, place}, batch).second)
    cache_room_ -= size;
  return batch;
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
    return runner_.try_cases(program, at_most(room, *batch_at(place, search)), search);
  };
  return try_batches(runner_.pool(), search, SIZE_MAX, try_batch, [&](std::size_t cases) {
    search.show("searching", fmt::format("{} cases", cases));
  });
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
