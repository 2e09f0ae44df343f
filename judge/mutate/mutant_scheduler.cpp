#include "mutate/mutant_scheduler.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "base/error.hpp"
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

void record(Mutant& mutant, const MutantRunner::Result& result, Mutant::State if_out_of_time) {
  using End = MutantRunner::End;
  mutant.state = result.end == End::kKilled    ? Mutant::State::kKilled
                 : result.end == End::kPassed  ? Mutant::State::kSurvivor
                 : result.end == End::kOverran ? Mutant::State::kSlow
                                               : if_out_of_time;
  mutant.killer = result.test;
  mutant.verdict = result.verdict;
}

}  // namespace

MutantScheduler::MutantScheduler(Problem problem, evaluate::Context& context,
                                 MutantCompiler& compiler, const std::vector<Mutation>& mutations,
                                 std::vector<Mutant>& mutants)
    : problem_(std::move(problem)),
      context_(context),
      compiler_(compiler),
      mutations_(mutations),
      mutants_(mutants),
      prepared_(grade::prepare_with_time_limit(problem_, context)),
      builder_(problem_, context, false),
      runner_(problem_, prepared_,
              builder_.programs().program(problem_.authoring.reference.value()), context) {
  try {
    stress::require_searchable(problem_);
  } catch (const InputError& error) {
    problem_.warnings.push_back(fmt::format("survivors are not searched: {}", error.what()));
    return;
  }
  tester_.emplace(problem_, context, builder_, prepared_);
  finder_.emplace(problem_, context, *tester_, runner_, compiler, mutants);
}

void MutantScheduler::build_shared_binaries(stress::Clock::time_point deadline) {
  MutantCompiler::Programs programs = compiler_.build_together(
      [&](const language::Program& program) { return runner_.passes_like_reference(program); },
      deadline);
  for (Mutant& mutant : mutants_) {
    mutant.program = std::move(programs[mutant.index]);
    mutant.shares_binary = mutant.program.has_value();
  }
}

void MutantScheduler::run(stress::Clock::time_point deadline, std::size_t most_cases) {
  const bool has_deadline = deadline != stress::Clock::time_point::max();
  const unsigned searches = has_deadline ? kSearchesWithDeadline : kSearchesWithoutDeadline;
  const auto has_tests_to_run = [&] {
    release_deferred();
    return !in_state(Mutant::State::kWaiting).empty() || !in_state(Mutant::State::kSlow).empty();
  };
  while (stress::Clock::now() < deadline &&
         (has_tests_to_run() || !least_searched(searches).empty())) {
    test_waiting(most_of_time_until(deadline), deadline);
    if (const std::vector<Mutant*> survivors = least_searched(searches); !survivors.empty()) {
      std::size_t cases = most_cases / kSearchGrowth;
      for (unsigned i = 0; i < survivors[0]->searches; ++i) cases *= kSearchGrowth;
      finder_->search(survivors, cases,
                      has_tests_to_run() ? most_of_time_until(deadline) : deadline);
    }
    // These come last: they take long, and nearly all are killed.
    if (in_state(Mutant::State::kWaiting).empty())
      test_slow(least_searched(kSearchesWithoutDeadline).empty() ? deadline
                                                                 : most_of_time_until(deadline));
  }
  release_deferred();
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
    const std::size_t line = mutations_[mutant.index].line;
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
  if (!finder_ || finder_->reference_failure()) return {};
  std::vector<Mutant*> survivors = in_state(Mutant::State::kSurvivor);
  unsigned least = most_searches - 1;
  for (const Mutant* mutant : survivors) least = std::min(least, mutant->searches);
  std::erase_if(survivors, [&](const Mutant* mutant) { return mutant->searches != least; });
  return survivors;
}

void MutantScheduler::test_waiting(stress::Clock::time_point last_start,
                                   stress::Clock::time_point deadline) {
  const std::vector<Mutant*> waiting = in_state(Mutant::State::kWaiting);
  context_.pool.for_each(waiting.size(), [&](std::size_t position) {
    if (stress::Clock::now() >= last_start) return;
    Mutant& mutant = *waiting[position];
    const std::size_t line = mutations_[mutant.index].line;
    context_.progress({"testing mutants", position, waiting.size(), fmt::format("line {}", line)});
    if (!mutant.program) mutant.program = compiler_.build_alone(mutant.index);
    if (!mutant.program) {
      mutant.state = Mutant::State::kInvalid;
      return;
    }
    record(mutant, runner_.run_with_short_limit(*mutant.program, line, deadline),
           Mutant::State::kWaiting);
  });
}

void MutantScheduler::test_slow(stress::Clock::time_point deadline) {
  const std::vector<Mutant*> slow = in_state(Mutant::State::kSlow);
  context_.pool.for_each(slow.size(), [&](std::size_t position) {
    if (stress::Clock::now() >= deadline) return;
    Mutant& mutant = *slow[position];
    const std::size_t line = mutations_[mutant.index].line;
    context_.progress({"timing slow mutants", position, slow.size(), fmt::format("line {}", line)});
    if (mutant.shares_binary && runner_.is_time_tight()) {
      if (auto alone = compiler_.build_alone(mutant.index)) mutant.program = std::move(alone);
      mutant.shares_binary = false;
    }
    record(mutant, runner_.run_with_real_limit(mutant.program.value(), line, deadline),
           Mutant::State::kUndecided);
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

std::optional<stress::Failure> MutantScheduler::reference_failure() const {
  return finder_ ? finder_->reference_failure() : std::nullopt;
}

}  // namespace judge::mutate
