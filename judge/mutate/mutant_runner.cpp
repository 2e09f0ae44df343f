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
  for (std::size_t group = 0; group < prepared.tests.size(); ++group) {
    for (std::size_t i = 0; i < prepared.tests[group].size(); ++i)
      tests_.push_back({&problem.judging.groups[group].tests[i], &prepared.tests[group][i]});
  }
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

MutantRunner::Result MutantRunner::note_failure(End end, TimedTest& timed, std::size_t line,
                                                Verdict verdict) {
  const std::scoped_lock lock(mutex_);
  timed.killed_lines.push_back(line);
  return {end, timed.test->name, verdict};
}

MutantRunner::Result MutantRunner::run_with_short_limit(const language::Program& mutant,
                                                        std::size_t line,
                                                        stress::Clock::time_point deadline) {
  Result result;
  unsigned overruns = 0;
  for (TimedTest* timed : order_for(line)) {
    if (stress::Clock::now() >= deadline) return {End::kOutOfTime};
    const Duration time = short_time(timed->cpu, problem_.judging.limits);
    const Verdict verdict = attempt(mutant, *timed, time).verdict;
    if (verdict == Verdict::kAC) continue;
    if (verdict != Verdict::kTLE) return note_failure(End::kKilled, *timed, line, verdict);
    result = note_failure(End::kOverran, *timed, line, verdict);
    if (++overruns == kMostOverruns || time == problem_.judging.limits.time) break;
  }
  return result;
}

MutantRunner::Result MutantRunner::run_with_real_limit(const language::Program& mutant,
                                                       std::size_t line,
                                                       stress::Clock::time_point deadline) {
  for (TimedTest* timed : order_for(line)) {
    const auto left = std::chrono::duration_cast<Duration>(deadline - stress::Clock::now());
    if (left < kShortLimitSlack) return {End::kOutOfTime};
    const Duration time = std::min(left, problem_.judging.limits.time);
    const Verdict verdict = attempt(mutant, *timed, time).verdict;
    if (verdict == Verdict::kTLE && time < problem_.judging.limits.time) return {End::kOutOfTime};
    if (verdict != Verdict::kAC) return note_failure(End::kKilled, *timed, line, verdict);
  }
  return {};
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
