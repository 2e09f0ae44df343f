#include "mutate/mutant_runner.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/error.hpp"
#include "grade/judge_test.hpp"

namespace judge::mutate {
namespace {

using std::chrono::milliseconds;

constexpr int kShortLimitFactor = 4;
constexpr Duration kShortLimitSlack = milliseconds(30);
/// A mutant that overruns on a few tests likely does on all.
constexpr unsigned kMostOverruns = 3;
constexpr int kTightShare = 20;
constexpr Duration kCostOfStarting = milliseconds(1);
/// What a test that has killed nothing is worth, against 1 for each kill on the same line.
constexpr double kPriorKillChance = 0.05;

Limits with_time(Limits limits, Duration time) {
  if (time != limits.time) limits.wall.reset();
  limits.time = time;
  return limits;
}

Duration short_time(Duration reference, const Limits& limits) {
  return std::min(kShortLimitFactor * reference + kShortLimitSlack, limits.time);
}

}  // namespace

MutantRunner::MutantRunner(const Problem& problem, const evaluate::PreparedProblem& prepared,
                           const language::Program& reference, evaluate::Context& context)
    : problem_(problem), evaluator_(prepared.judging, context) {
  for (const auto& [group, test, data] : evaluate::list_tests(problem.judging, prepared.tests))
    tests_.push_back({test, data});
  context.pool.for_each(size(), [&](std::size_t index) {
    TimedTest& timed = tests_[index];
    context.progress({"timing the reference", index, size(), timed.test->name});
    const TestReport report = attempt(reference, timed, problem.judging.limits.time);
    timed.cpu = report.cpu;
    if (report.verdict == Verdict::kAC) return;
    throw InputError(
        fmt::format("the reference gets {} on test {} ({}); it must pass every test to be mutated",
                    code_of(report.verdict), timed.test->name, report.message));
  });
}

TestReport MutantRunner::attempt(const language::Program& program, const TimedTest& timed,
                                 Duration time) const {
  TestReport report = grade::judge_test(evaluator_, program, *timed.data,
                                        {with_time(problem_.judging.limits, time)})
                          .report;
  if (report.verdict == Verdict::kJE)
    throw JudgeError(fmt::format("test {}: {}", timed.test->name, report.message));
  return report;
}

bool MutantRunner::passes_like_reference(const language::Program& program) {
  std::vector<Duration> times;
  for (const TimedTest& timed : tests_) {
    const TestReport report = attempt(program, timed, problem_.judging.limits.time);
    if (report.verdict != Verdict::kAC) return false;
    times.push_back(report.cpu);
  }
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < size(); ++i) tests_[i].cpu = std::max(tests_[i].cpu, times[i]);
  return true;
}

std::vector<MutantRunner::TimedTest*> MutantRunner::order_for(std::size_t line) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::pair<double, TimedTest*>> ranked;
  for (TimedTest& timed : tests_) {
    double kill_chance = kPriorKillChance;
    for (const std::size_t other : timed.killed_lines)
      kill_chance += 1 / static_cast<double>(1 + std::max(line, other) - std::min(line, other));
    ranked.emplace_back(static_cast<double>((timed.cpu + kCostOfStarting).count()) / kill_chance,
                        &timed);
  }
  std::ranges::sort(ranked);
  std::vector<TimedTest*> order;
  order.reserve(ranked.size());
  for (const auto& entry : ranked) order.push_back(entry.second);
  return order;
}

void MutantRunner::note_failure(const Mutant& mutant, TimedTest& timed) {
  const std::scoped_lock lock(mutex_);
  timed.killed_lines.push_back(mutant.mutation.line);
}

void MutantRunner::kill(Mutant& mutant, TimedTest& timed, Verdict verdict) {
  note_failure(mutant, timed);
  mutant.state = Mutant::State::kKilled;
  mutant.killer = timed.test->name;
  mutant.verdict = verdict;
}

void MutantRunner::run_with_short_limit(Mutant& mutant, stress::Clock::time_point deadline) {
  unsigned overruns = 0;
  for (TimedTest* timed : order_for(mutant.mutation.line)) {
    if (stress::Clock::now() >= deadline) return;
    const Duration time = short_time(timed->cpu, problem_.judging.limits);
    const Verdict verdict = attempt(mutant.program.value(), *timed, time).verdict;
    if (verdict == Verdict::kAC) continue;
    if (verdict != Verdict::kTLE) return kill(mutant, *timed, verdict);
    note_failure(mutant, *timed);
    if (++overruns == kMostOverruns || time == problem_.judging.limits.time) break;
  }
  mutant.state = overruns > 0 ? Mutant::State::kSlow : Mutant::State::kSurvivor;
}

void MutantRunner::run_with_real_limit(Mutant& mutant, stress::Clock::time_point deadline) {
  mutant.state = Mutant::State::kUndecided;
  for (TimedTest* timed : order_for(mutant.mutation.line)) {
    const auto left = std::chrono::duration_cast<Duration>(deadline - stress::Clock::now());
    if (left < kShortLimitSlack) return;
    const Duration time = std::min(left, problem_.judging.limits.time);
    const Verdict verdict = attempt(mutant.program.value(), *timed, time).verdict;
    if (verdict == Verdict::kTLE && time < problem_.judging.limits.time) return;
    if (verdict != Verdict::kAC) return kill(mutant, *timed, verdict);
  }
  mutant.state = Mutant::State::kSurvivor;
}

Duration MutantRunner::slowest() const {
  Duration most{};
  for (const TimedTest& timed : tests_) most = std::max(most, timed.cpu);
  return most;
}

Limits MutantRunner::short_limits() const {
  // A new input may well be harder than any test.
  constexpr int kHarder = 4;
  return with_time(problem_.judging.limits,
                   short_time(kHarder * slowest() + kShortLimitSlack, problem_.judging.limits));
}

bool MutantRunner::is_time_tight() const {
  return kTightShare * slowest() > problem_.judging.limits.time;
}

}  // namespace judge::mutate
