#include "mutate/mutant_runner.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/error.hpp"
#include "grade/judge_test.hpp"

namespace judge {
namespace {

using std::chrono::milliseconds;

constexpr int kBriskFactor = 4;
constexpr Duration kBriskSlack = milliseconds(30);
/// A mutant that overruns on a few tests likely does on all.
constexpr unsigned kMostOverruns = 3;
constexpr int kTightShare = 20;
constexpr Duration kCostOfStarting = milliseconds(1);
/// What a test that has killed nothing is worth, against 1 for each kill on the same line.
constexpr double kPriorPromise = 0.05;

Limits with_time(Limits limits, Duration time) {
  if (time != limits.time) limits.wall.reset();
  limits.time = time;
  return limits;
}

Duration brisk_time(Duration reference, const Limits& limits) {
  return std::min(kBriskFactor * reference + kBriskSlack, limits.time);
}

}  // namespace

Gauntlet::Gauntlet(const Problem& problem, const PreparedProblem& prepared,
                   const Program& reference, Context& context)
    : problem_(problem), evaluator_(prepared.judging, context) {
  for (std::size_t group = 0; group < prepared.tests.size(); ++group) {
    for (std::size_t i = 0; i < prepared.tests[group].size(); ++i)
      stages_.push_back({&problem.judging.groups[group].tests[i], &prepared.tests[group][i]});
  }
  context.pool.for_each(size(), [&](std::size_t index) {
    Stage& stage = stages_[index];
    context.progress({"timing the reference", index, size(), stage.test->name});
    const TestReport report = attempt(reference, stage, problem.judging.limits.time);
    stage.cpu = report.cpu;
    if (report.verdict == Verdict::kAC) return;
    throw InputError(
        fmt::format("the reference gets {} on test {} ({}); it must pass every test to be mutated",
                    code_of(report.verdict), stage.test->name, report.message));
  });
}

TestReport Gauntlet::attempt(const Program& program, const Stage& stage, Duration time) const {
  TestReport report =
      judge_test(evaluator_, program, *stage.data, {with_time(problem_.judging.limits, time)})
          .report;
  if (report.verdict == Verdict::kJE)
    throw JudgeError(fmt::format("test {}: {}", stage.test->name, report.message));
  return report;
}

bool Gauntlet::admit(const Program& program) {
  std::vector<Duration> times;
  for (const Stage& stage : stages_) {
    const TestReport report = attempt(program, stage, problem_.judging.limits.time);
    if (report.verdict != Verdict::kAC) return false;
    times.push_back(report.cpu);
  }
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < size(); ++i) stages_[i].cpu = std::max(stages_[i].cpu, times[i]);
  return true;
}

std::vector<Gauntlet::Stage*> Gauntlet::order_for(std::size_t line) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::pair<double, Stage*>> ranked;
  for (Stage& stage : stages_) {
    double promise = kPriorPromise;
    for (const std::size_t other : stage.killed_lines)
      promise += 1 / static_cast<double>(1 + std::max(line, other) - std::min(line, other));
    ranked.emplace_back(static_cast<double>((stage.cpu + kCostOfStarting).count()) / promise,
                        &stage);
  }
  std::ranges::sort(ranked);
  std::vector<Stage*> order;
  order.reserve(ranked.size());
  for (const auto& entry : ranked) order.push_back(entry.second);
  return order;
}

Gauntlet::Result Gauntlet::note_failure(End end, Stage& stage, std::size_t line, Verdict verdict) {
  const std::scoped_lock lock(mutex_);
  stage.killed_lines.push_back(line);
  return {end, stage.test->name, verdict};
}

Gauntlet::Result Gauntlet::run_briskly(const Program& mutant, std::size_t line,
                                       stress::Clock::time_point deadline) {
  Result result;
  unsigned overruns = 0;
  for (Stage* stage : order_for(line)) {
    if (stress::Clock::now() >= deadline) return {End::kOutOfTime};
    const Duration time = brisk_time(stage->cpu, problem_.judging.limits);
    const Verdict verdict = attempt(mutant, *stage, time).verdict;
    if (verdict == Verdict::kAC) continue;
    if (verdict != Verdict::kTLE) return note_failure(End::kKilled, *stage, line, verdict);
    result = note_failure(End::kOverran, *stage, line, verdict);
    if (++overruns == kMostOverruns || time == problem_.judging.limits.time) break;
  }
  return result;
}

Gauntlet::Result Gauntlet::run_patiently(const Program& mutant, std::size_t line,
                                         stress::Clock::time_point deadline) {
  for (Stage* stage : order_for(line)) {
    const auto left = std::chrono::duration_cast<Duration>(deadline - stress::Clock::now());
    if (left < kBriskSlack) return {End::kOutOfTime};
    const Duration time = std::min(left, problem_.judging.limits.time);
    const Verdict verdict = attempt(mutant, *stage, time).verdict;
    if (verdict == Verdict::kTLE && time < problem_.judging.limits.time) return {End::kOutOfTime};
    if (verdict != Verdict::kAC) return note_failure(End::kKilled, *stage, line, verdict);
  }
  return {};
}

Duration Gauntlet::slowest() const {
  Duration most{};
  for (const Stage& stage : stages_) most = std::max(most, stage.cpu);
  return most;
}

Limits Gauntlet::brisk_limits() const {
  // A new input may well be harder than any test.
  constexpr int kHarder = 4;
  return with_time(problem_.judging.limits,
                   brisk_time(kHarder * slowest() + kBriskSlack, problem_.judging.limits));
}

bool Gauntlet::is_time_tight() const {
  return kTightShare * slowest() > problem_.judging.limits.time;
}

}  // namespace judge
