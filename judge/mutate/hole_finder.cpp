#include "mutate/hole_finder.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "input/input.hpp"
#include "stress/cover.hpp"

namespace judge::mutate {
namespace {

/// Undefined behaviour can fail once by chance, and a test made from that would close nothing.
constexpr unsigned kRepeats = 3;
/// Equal shares would be too short: the first search makes the inputs that the others reuse.
constexpr std::size_t kMostShares = 3;
constexpr std::size_t kMostLargeInputs = 12;
/// A validator may reject most of them.
constexpr unsigned kMostLargeDraws = 64;
constexpr Bytes kMostLargeBytes = 32 * kMiB;

/// A few solved inputs at the description's greatest sizes, the same on every run. A short search
/// meets too few of them to make a narrow type overflow.
std::vector<stress::Case> draw_large_inputs(const Problem& problem, const stress::Tester& tester,
                                            const stress::Search& bounds) {
  std::vector<stress::Case> cases;
  if (!problem.authoring.description) return cases;
  Bytes drawn = 0;
  for (unsigned attempt = 0; attempt < kMostLargeDraws; ++attempt) {
    if (cases.size() == kMostLargeInputs || drawn > kMostLargeBytes || bounds.is_late()) break;
    std::string input;
    try {
      input = input::draw_input(problem.authoring.description,
                                {.seed = bounds.seed, .attempt = attempt});
    } catch (const InputError&) {
      break;  // none this large can be drawn
    }
    drawn += input.size();
    std::optional<stress::Case> solved = tester.solve(std::move(input));
    if (solved && !solved->breaks_reference) cases.push_back(std::move(*solved));
  }
  return cases;
}

void note_exposure(Mutant& mutant, std::size_t input, stress::Failure failure) {
  mutant.state = Mutant::State::kHole;
  mutant.exposed_by.push_back(input);
  if (!mutant.failure || failure.test.input.size() < mutant.failure->test.input.size())
    mutant.failure = std::move(failure);
}

}  // namespace

stress::Clock::time_point share_of(stress::Clock::time_point deadline, std::size_t parts,
                                   long taken) {
  if (deadline == stress::Clock::time_point::max()) return deadline;
  const auto now = stress::Clock::now();
  return now + (deadline - now) / static_cast<long>(parts) * taken;
}

void HoleFinder::search(const std::vector<Mutant*>& survivors, std::size_t cases,
                        stress::Clock::time_point deadline) {
  try_known_inputs(deadline);
  for (std::size_t i = 0; i < survivors.size() && !reference_failure_; ++i) {
    Mutant& mutant = *survivors[i];
    if (stress::Clock::now() >= deadline) return;
    if (mutant.state != Mutant::State::kSurvivor) continue;
    context_.progress({"searching for holes", i, survivors.size(), ""});
    compiler_.program_of(mutant);  // before its share of the time begins
    // A first search that is cut short may not even have its inputs ready, and then did nothing.
    const std::size_t shares = mutant.cases == 0 ? 1 : std::min(survivors.size() - i, kMostShares);
    search_one(mutant,
               {.limits = runner_.short_limits(),
                .deadline = share_of(deadline, shares),
                .cases = cases,
                .jobs = context_.pool.cores(),
                .is_guided = true},
               deadline);
    ++mutant.searches;
    try_known_inputs(deadline);
  }
}

void HoleFinder::search_one(Mutant& mutant, stress::Search bounds,
                            stress::Clock::time_point deadline) {
  stress::SearchResult outcome = tester_.search(mutant.program.value(), bounds);
  mutant.cases = std::max(mutant.cases, outcome.cases);
  if (!outcome.failure && mutant.searches == 0) outcome.failure = try_large_inputs(mutant, bounds);
  if (!outcome.failure) return;
  const stress::Failure& found = *outcome.failure;
  const auto shrunk = [&] {
    // A hole is worth more than its share of the time.
    constexpr std::size_t kShrinkingShare = 4;
    stress::Search longer = bounds;
    longer.deadline = std::max(bounds.deadline, share_of(deadline, kShrinkingShare));
    return tester_.shrink(mutant.program.value(), found, longer);
  };
  if (found.blames_reference()) {
    reference_failure_ = shrunk();
    return;
  }
  stress::Failure failure = shrunk();
  if (!is_repeatable(mutant, failure, deadline)) {
    const bool is_same = failure.test.input == found.test.input;
    if (is_same || !is_repeatable(mutant, found, deadline)) {
      // It is only slower, which must not hide whatever else is wrong with it.
      if (found.verdict != Verdict::kTLE || bounds.limits.time == problem_.judging.limits.time)
        return;
      bounds.limits = problem_.judging.limits;
      return search_one(mutant, bounds, deadline);
    }
    failure = found;
  }
  inputs_.push_back(failure.test);
  note_exposure(mutant, inputs_.size() - 1, std::move(failure));
  mutant.inputs_seen = inputs_.size();
}

std::optional<stress::Failure> HoleFinder::try_large_inputs(const Mutant& mutant,
                                                            const stress::Search& bounds) {
  if (!large_inputs_) large_inputs_ = draw_large_inputs(problem_, tester_, bounds);
  for (const stress::Case& test : *large_inputs_) {
    if (bounds.is_late()) break;
    if (auto failure = tester_.judge(mutant.program.value(), test, bounds.limits)) return failure;
  }
  return std::nullopt;
}

void HoleFinder::try_known_inputs(stress::Clock::time_point deadline) {
  const Limits limits = runner_.short_limits();
  context_.pool.for_each(mutants_.size(), [&](std::size_t index) {
    Mutant& mutant = mutants_[index];
    if (mutant.state != Mutant::State::kSurvivor && mutant.exposed_by.empty()) return;
    while (mutant.inputs_seen < inputs_.size() && stress::Clock::now() < deadline) {
      const std::size_t input = mutant.inputs_seen++;
      auto failure = tester_.judge(compiler_.program_of(mutant), inputs_[input], limits);
      // One timeout under the real limit is enough to wait for.
      if (!failure || (failure->verdict == Verdict::kTLE && mutant.failure)) continue;
      if (is_repeatable(mutant, *failure, deadline))
        note_exposure(mutant, input, std::move(*failure));
    }
  });
}

bool HoleFinder::is_repeatable(Mutant& mutant, const stress::Failure& failure,
                               stress::Clock::time_point deadline) {
  const bool is_timeout = failure.verdict == Verdict::kTLE;
  if (is_timeout && deadline - stress::Clock::now() < problem_.judging.limits.time) return false;
  const bool needs_own_binary = is_timeout && mutant.shares_binary && runner_.is_time_tight();
  const std::optional<language::Program> program =
      needs_own_binary ? compiler_.build_alone(mutant) : mutant.program;
  for (unsigned run = 0; run < (is_timeout ? 1 : kRepeats); ++run) {
    if (!program || !tester_.judge(*program, failure.test, problem_.judging.limits)) return false;
  }
  return true;
}

std::vector<stress::Case> HoleFinder::cover() const {
  std::vector<std::vector<std::size_t>> exposed_by;
  exposed_by.reserve(mutants_.size());
  for (const Mutant& mutant : mutants_) exposed_by.push_back(mutant.exposed_by);
  std::vector<stress::Case> chosen;
  for (const std::size_t input : stress::cover(exposed_by)) chosen.push_back(inputs_[input]);
  return chosen;
}

}  // namespace judge::mutate
