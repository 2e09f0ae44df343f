#include "stress/tester.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "model/authoring.hpp"
#include "stress/changes.hpp"
#include "stress/reproducer.hpp"

namespace judge::stress {
namespace {

/// The search for a smaller failure goes on without one for up to so many times as long as the
/// first failure took.
constexpr std::size_t kSmallerSearchFactor = 16;
constexpr std::size_t kPlainlyFewItems = 2;
constexpr std::size_t kMostItemsWalked = 200;
constexpr Bytes kLargestSearchedAgain = 64 * kKiB;
constexpr std::chrono::seconds kLeastTimeToShrink{5};
constexpr auto kSecretAnswers =
    "the reference fails a test without its answer file, and new inputs have none; let the "
    "interactor take all it needs from the input";

constexpr std::size_t kFewestSmallerBatches = 4;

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
  if (problem.judging.is_output_only()) {
    throw InputError(
        problem.name +
        " is output-only, so no new input could tell a right submission from a wrong one");
  }
  if (!problem.authoring.reference) {
    throw InputError(
        fmt::format("{} has no reference to compare with; {}", problem.name,
                    is_ours ? "name a right solution under \"reference\" in judge.yaml"
                    : problem.origin.format.starts_with("icpc")
                        ? "put a right solution into submissions/accepted"
                        : "name a right solution with \"judge stress --reference FILE\""));
  }
  if (problem.judging.passes > 1) {
    throw InputError(fmt::format(
        "{} takes several passes, which a search does not support; add tests and grade them",
        problem.name));
  }
  const auto has_seeded_test = [&](const Group& group) {
    return std::ranges::any_of(group.tests,
                               [&](const Test& test) { return seeded_command(test).has_value(); });
  };
  if (!can_validate(problem) && !problem.authoring.given_generator &&
      std::ranges::none_of(problem.judging.groups, has_seeded_test)) {
    throw InputError(fmt::format(
        "{} has no source of new inputs; {}", problem.name,
        is_ours ? "describe them under \"input\", add a test that runs a generator with {seed}, or "
                  "add a \"validator\" so that the tests can be varied"
                : "give \"judge stress\" a --generator, or a --validator so that the tests can be "
                  "varied"));
  }
  return problem;
}

Tester::Tester(const Problem& problem, evaluate::Context& context,
               const evaluate::TestBuilder& builder, const evaluate::PreparedProblem& prepared,
               Bytes cache_size, Secrecy secrecy)
    : problem_(require_searchable(problem)),
      context_(context),
      runner_(problem, context, builder, prepared, secrecy),
      source_(problem, runner_.executor(), builder, prepared, runner_.settings(), secrecy),
      reference_tracer_(problem, context, runner_, problem.authoring.reference.value(),
                        runner_.reference()),
      cache_room_(cache_size) {
  if (cache_size > 0) shared_guidance_ = guidance_for(nullptr, nullptr);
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
  const Reproducer reproducer(problem_, context_, runner_, reference_tracer_, program, best,
                              search);
  const auto try_batch = [&](std::size_t offset, std::size_t room, const Search& bounds) {
    const std::size_t place = first_batch + offset;
    const bool is_near = place % 2 == 1;
    std::vector<Case> cases = is_near ? source_.neighbours(best.test, search.seed, place)
                              : source_.batch_count() == SIZE_MAX
                                  ? source_.batch(search.seed, place, true)
                                  : source_.generated(search.seed, place);
    // A neighbour of the same size is a step sideways, which costs a whole shrinking.
    const bool must_be_shorter = is_near && (place % 4 == 3 || to_beat.items > kMostItemsWalked);
    std::erase_if(cases, [&](const Case& test) {
      const std::size_t items = complexity_of(test.input).items;
      return test.input == best.test.input || items > to_beat.items ||
             (must_be_shorter && items == to_beat.items);
    });
    if (is_near || problem_.authoring.validators.empty()) {
      cases.resize(std::min(room, cases.size()));
      return reproducer.try_cases(std::move(cases), bounds);
    }
    prepare_and_fill_up(cases, bounds, place);
    cases.resize(std::min(room, cases.size()));
    return runner_.try_cases(program, cases, bounds, &best);
  };
  return Scheduler({{.step = try_batch, .steps = most_batches}})
      .run(runner_.pool(), search, [&](std::size_t) {
        search.show("looking for a smaller failure", fmt::format("than {} bytes", to_beat.length));
      });
}

SearchResult Tester::search(const language::Program& program, const Search& search) const {
  return Scheduler(strategies_for(program, search))
      .run(runner_.pool(), search,
           [&](std::size_t cases) { search.show("searching", fmt::format("{} cases", cases)); });
}

SearchResult Tester::find_smallest(const language::Program& program, const Search& search) const {
  SearchResult outcome = this->search(program, search);
  if (!outcome.failure || !can_validate(problem_)) return outcome;
  Search rest = search;
  Failure& best = *outcome.failure;
  // What took guidance to find is mostly fragile, and each step on a large timeout is slow.
  const bool is_brief = best.test.is_hostile || (best.verdict == Verdict::kTLE &&
                                                 best.test.input.size() > kLargestSearchedAgain);
  const Clock::time_point soon = Clock::now() + kLeastTimeToShrink;
  rest.deadline = is_brief ? soon : std::max(search.deadline, soon);
  best = shrink(program, best, rest);

  // Shrinking ends where no single change helps, and another failure may lead further.
  rest.deadline = std::min(rest.deadline, search.deadline);
  // Random inputs will hardly meet again what took guidance to find.
  const bool is_random = outcome.strategy == kRandomStrategy;
  const std::size_t in_proportion = std::min(kSmallerSearchFactor * outcome.steps,
                                             outcome.cases / (program.is_function ? 16 : 2));
  const std::size_t extra_batches = std::max(is_random ? in_proportion : 0, kFewestSmallerBatches);
  std::size_t batches = is_random ? outcome.steps : 0;
  std::size_t end = batches + extra_batches;
  Failure latest = best;  // moves among the failures that are no larger
  while (batches < end && outcome.cases < search.cases && !rest.is_late()) {
    const Complexity to_beat = complexity_of(best.test.input);
    if (to_beat.items <= kPlainlyFewItems || to_beat.length > kLargestSearchedAgain ||
        best.verdict == Verdict::kTLE)
      break;
    rest.cases = search.cases - outcome.cases;
    SearchResult more = find_smaller(program, latest, rest, batches, end - batches);
    batches += more.steps;
    outcome.cases += more.cases;
    if (!more.failure) break;
    latest = shrink(program, std::move(*more.failure), rest);
    const Complexity reached = complexity_of(latest.test.input);
    if (!reached.is_below(to_beat)) continue;
    const auto confirmed = runner_.confirm(program, latest.test, search.limits);
    if (!confirmed || confirmed->verdict != best.verdict) continue;
    best = *confirmed;
    if (reached.items < to_beat.items) end = batches + extra_batches;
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
