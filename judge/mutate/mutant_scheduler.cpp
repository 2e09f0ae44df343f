#include "mutate/mutant_scheduler.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "grade/time_limit.hpp"
#include "stress/save.hpp"

namespace judge::mutate {
namespace {

/// Each search of a survivor has this many times the cases of the one before. A short one comes
/// first, since the inputs that it finds spare other mutants a long one.
constexpr std::size_t kSearchGrowth = 8;
constexpr unsigned kSearchesWithoutDeadline = 2;
constexpr unsigned kSearchesWithDeadline = 8;

/// What one step may take of the time that is left, when another is to follow.
stress::Clock::time_point most_of_time_until(stress::Clock::time_point deadline) {
  return share_of(deadline, 5, 3);
}

unsigned searches_wanted(bool has_deadline) {
  return has_deadline ? kSearchesWithDeadline : kSearchesWithoutDeadline;
}

std::size_t cases_after(unsigned searches, std::size_t most_cases) {
  std::size_t cases = most_cases / kSearchGrowth;
  for (unsigned i = 0; i < searches; ++i) cases *= kSearchGrowth;
  return cases;
}

}  // namespace

MutantScheduler::MutantScheduler(Problem problem, evaluate::Context& context,
                                 MutantCompiler& compiler)
    : problem_(std::move(problem)),
      context_(context),
      compiler_(compiler),
      prepared_(grade::prepare_with_time_limit(problem_, context)),
      builder_(problem_, context),
      runner_(problem_, prepared_,
              builder_.programs().program(problem_.authoring.reference.value()), context) {
  try {
    stress::require_searchable(problem_);
  } catch (const InputError& error) {
    problem_.warnings.push_back(fmt::format("survivors are not searched: {}", error.what()));
    return;
  }
  finder_.emplace(problem_, context, builder_, prepared_, runner_, compiler);
}

void MutantScheduler::resume(bool has_deadline, std::size_t most_cases) {
  std::vector<stress::Case> inputs =
      checkpoint_.emplace(problem_, prepared_, builder_, context_, mutants_).restore();
  if (finder_) finder_->inputs() = std::move(inputs);
  if (!has_deadline) return;
  // The series of cases is always the same, so a search no longer than an earlier one is in vain.
  for (Mutant& mutant : mutants_) {
    while (mutant.cases >= cases_after(mutant.searches, most_cases)) ++mutant.searches;
  }
}

bool MutantScheduler::has_tests_to_run() const {
  return !in_state(Mutant::State::kWaiting).empty() || !in_state(Mutant::State::kSlow).empty();
}

bool MutantScheduler::has_work(bool has_deadline) {
  release_deferred();
  return has_tests_to_run() || !least_searched(searches_wanted(has_deadline)).empty();
}

void MutantScheduler::run(stress::Clock::time_point deadline, std::size_t most_cases) {
  const bool has_deadline = deadline != stress::Clock::time_point::max();
  const std::size_t untested = count_untested();
  try {
    while (stress::Clock::now() < deadline && has_work(has_deadline)) {
      run_round(deadline, most_cases);
      save_checkpoint(!has_deadline);
    }
    if (count_untested() == untested) take_one_step();
  } catch (const Interrupted&) {
    save_checkpoint(false);
    throw;
  }
  release_deferred();
  save_checkpoint(!has_deadline);
}

void MutantScheduler::run_round(stress::Clock::time_point deadline, std::size_t most_cases) {
  test_all_waiting(most_of_time_until(deadline), deadline);
  release_deferred();
  const bool has_deadline = deadline != stress::Clock::time_point::max();
  if (const std::vector<Mutant*> survivors = least_searched(searches_wanted(has_deadline));
      !survivors.empty()) {
    finder_->search(survivors, cases_after(survivors[0]->searches, most_cases),
                    has_tests_to_run() ? most_of_time_until(deadline) : deadline);
  }
  // These come last: they take long, and nearly all are killed.
  if (in_state(Mutant::State::kWaiting).empty())
    test_all_slow(least_searched(kSearchesWithoutDeadline).empty() ? deadline
                                                                   : most_of_time_until(deadline));
}

std::size_t MutantScheduler::count_untested() const {
  return std::ranges::count_if(
      mutants_, [](const Mutant& mutant) { return mutant.state < Mutant::State::kInvalid; });
}

/// Else a time that is too short for one mutant would leave every later run where this one is.
void MutantScheduler::take_one_step() {
  const auto never = stress::Clock::time_point::max();
  for (const auto state :
       {Mutant::State::kWaiting, Mutant::State::kSlow, Mutant::State::kUndecided}) {
    const std::vector<Mutant*> untested = in_state(state);
    if (untested.empty()) continue;
    return state == Mutant::State::kWaiting ? test_waiting(*untested[0], never)
                                            : test_slow(*untested[0], never);
  }
}

void MutantScheduler::save_checkpoint(bool are_searches_whole) {
  if (!checkpoint_) return;
  // The reference's failure is not kept, so the next run must come upon it again.
  checkpoint_->save(finder_ ? finder_->inputs() : std::vector<stress::Case>(),
                    are_searches_whole && !reference_failure());
}

void MutantScheduler::release_deferred() {
  for (std::size_t i = 1; i < mutants_.size(); ++i) {
    const Mutant::State before = mutants_[i - 1].state;
    const bool is_wrong = before == Mutant::State::kKilled || before == Mutant::State::kHole;
    if (mutants_[i].state == Mutant::State::kDeferred && is_wrong)
      mutants_[i].state = Mutant::State::kWaiting;
  }
}

std::vector<Mutant*> MutantScheduler::in_state(Mutant::State state) const {
  std::map<std::size_t, std::size_t> seen_on_line;
  std::vector<std::tuple<bool, std::size_t, std::uint32_t, Mutant*>> ranked;
  for (Mutant& mutant : mutants_) {
    if (mutant.state != state) continue;
    const std::size_t line = mutant.mutation.line;
    // Multiples of the golden ratio scatter the lines evenly over the file.
    ranked.emplace_back(!mutant.program, seen_on_line[line]++,
                        static_cast<std::uint32_t>(line * 2654435769U), &mutant);
  }
  std::ranges::sort(ranked);
  std::vector<Mutant*> order;
  order.reserve(ranked.size());
  for (const auto& entry : ranked) order.push_back(std::get<Mutant*>(entry));
  return order;
}

std::vector<Mutant*> MutantScheduler::least_searched(unsigned most_searches) const {
  if (!finder_ || reference_failure()) return {};
  std::vector<Mutant*> survivors = in_state(Mutant::State::kSurvivor);
  unsigned least = most_searches - 1;
  for (const Mutant* mutant : survivors) least = std::min(least, mutant->searches);
  std::erase_if(survivors, [&](const Mutant* mutant) { return mutant->searches != least; });
  // Runs that are each too short for all of them then take them in turn.
  std::ranges::stable_sort(survivors, {}, &Mutant::cases);
  return survivors;
}

void MutantScheduler::test_waiting(Mutant& mutant, stress::Clock::time_point deadline) {
  if (!mutant.program) mutant.program = compiler_.build_alone(mutant);
  if (mutant.program) return runner_.run_with_short_limit(mutant, deadline);
  mutant.state = Mutant::State::kInvalid;
}

void MutantScheduler::test_slow(Mutant& mutant, stress::Clock::time_point deadline) {
  compiler_.program_of(mutant);
  if (mutant.shares_binary && runner_.is_time_tight()) {
    if (auto alone = compiler_.build_alone(mutant)) mutant.program = std::move(alone);
    mutant.shares_binary = false;
  }
  runner_.run_with_real_limit(mutant, deadline);
}

void MutantScheduler::test_all_waiting(stress::Clock::time_point last_start,
                                       stress::Clock::time_point deadline) {
  const std::vector<Mutant*> waiting = in_state(Mutant::State::kWaiting);
  context_.pool.for_each(waiting.size(), [&](std::size_t position) {
    if (stress::Clock::now() >= last_start) return;
    Mutant& mutant = *waiting[position];
    context_.progress({"testing mutants", position, waiting.size(),
                       fmt::format("line {}", mutant.mutation.line)});
    test_waiting(mutant, deadline);
  });
}

void MutantScheduler::test_all_slow(stress::Clock::time_point deadline) {
  const std::vector<Mutant*> slow = in_state(Mutant::State::kSlow);
  context_.pool.for_each(slow.size(), [&](std::size_t position) {
    if (stress::Clock::now() >= deadline) return;
    Mutant& mutant = *slow[position];
    context_.progress({"timing slow mutants", position, slow.size(),
                       fmt::format("line {}", mutant.mutation.line)});
    test_slow(mutant, deadline);
  });
}

std::vector<std::string> MutantScheduler::save(FileTransaction& transaction) const {
  const std::vector<stress::Case> cases = finder_ ? finder_->cover() : std::vector<stress::Case>();
  if (cases.empty()) return {};
  std::vector<std::string> names;
  for (const stress::SavedTest& test :
       stress::save_tests(problem_, builder_, prepared_, cases, "mutant", transaction)) {
    if (!test.file.empty()) names.push_back(test.name);
  }
  return names;
}

}  // namespace judge::mutate
