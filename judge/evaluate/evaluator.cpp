#include "evaluate/evaluator.hpp"

#include <fmt/core.h>

#include "evaluate/kinds.hpp"
#include "evaluate/setter_programs.hpp"

namespace judge::evaluate {
namespace {

constexpr auto kNextPass = "nextpass.in";

CheckResult fault(std::string message) {
  return {.accepted = false, .message = std::move(message), .is_fault = true};
}

CheckerProgram compile_checker(const std::string& role, const Checker& checker,
                               const Judging& judging, Context& context) {
  Limits limits = setter_limits(judging.limits);
  limits.time = checker.time.value_or(limits.time);
  limits.memory = checker.memory.value_or(limits.memory);
  return {role, checker,
          compile_setter_program(role, checker.source, rules_for_tools(judging), context), limits,
          !judging.pass_fail || judging.partial_credit != PartialCredit::kFails};
}

}  // namespace

Evaluator::Evaluator(const Judging& judging, Context& context, execute::Executor& executor)
    : rules_{judging.kind, judging.passes, judging.comparer},
      compiler_(context.compiler),
      executor_(executor) {
  if (judging.checker)
    rules_.checker = compile_checker("the checker", *judging.checker, judging, context);
  if (judging.interactor()) {
    rules_.interactor = compile_checker("the interactor", *judging.interactor(), judging, context);
    rules_.interactor->has_last_word = !judging.checker;
  }
}

Evaluation Evaluator::evaluate(const language::Program& program, const TestCase& test,
                               const RunOptions& options) const {
  return run(program, test, options, /*has_answer=*/true);
}

Evaluation Evaluator::solve(const language::Program& program, const TestCase& test,
                            const RunOptions& options) const {
  return run(program, test, options, /*has_answer=*/false);
}

Evaluation Evaluator::run(const language::Program& program, const TestCase& test,
                          const RunOptions& options, bool has_answer) const {
  execute::Action action = test.added_to(program.action(options.limits));
  const RunLimits limits = action.limits;
  action.limits.cpu += options.cpu_overtime;
  action.limits.wall += options.wall_overtime;
  action.keeps_transcript = options.keeps_transcript;

  Evaluation result = run_passes(action, test, has_answer);
  const bool was_rejected_first = result.check.came_first && !result.check.accepted;
  if (!was_rejected_first && deserves_another_run(result.run))
    result = run_passes(action, test, has_answer);
  // Whatever else happened in the overtime, it would have been stopped first.
  if (options.cpu_overtime > Duration() && result.run.cpu > limits.cpu) {
    result.run.exceeded = Limit::kCpu;
    result.check = {};
  }
  result.judgement = has_answer || !result.check.accepted
                         ? program.judge(limits, result.run, result.check)
                         : program.judge_unchecked(limits, result.run);
  if (result.judgement.verdict == Verdict::kRE) compiler_.require_working(*program.language);
  return result;
}

Evaluation Evaluator::run_passes(const execute::Action& solution, const TestCase& test,
                                 bool has_answer) const {
  Pass pass{rules_, executor_, test};
  Evaluation last;
  for (unsigned number = 1;; ++number) {
    Evaluation next =
        std::visit([&](const auto& kind) { return run_pass(kind, solution, pass); }, rules_.kind);
    if (!has_answer) return next;
    if (next.check.accepted) check_output(pass, next);
    next.run.cpu = std::max(next.run.cpu, last.run.cpu);
    next.run.wall = std::max(next.run.wall, last.run.wall);
    next.run.peak_memory = std::max(next.run.peak_memory, last.run.peak_memory);
    if (!last.transcript.empty()) next.transcript.insert(0, last.transcript + "---\n");
    last = std::move(next);

    if (!pass.feedback.contains(kNextPass) || last.check.is_fault) return last;
    if (!last.check.accepted) {
      last.check = fault(fmt::format("{} was written for an output that was rejected", kNextPass));
    } else if (ended_well(last.run) && number == rules_.passes) {
      last.check = fault(fmt::format("{} asks for more than {}; raise \"passes\"", kNextPass,
                                     number == 1 ? "one pass" : fmt::format("{} passes", number)));
    }
    if (last.check.is_fault || !ended_well(last.run)) return last;
    pass.test.input = pass.feedback.extract(kNextPass).mapped();
    pass.kept = std::exchange(pass.feedback, {});
  }
}

/// After a run that no interactor has rejected.
void Evaluator::check_output(Pass& pass, Evaluation& evaluation) const {
  const bool has_failed = !ended_well(evaluation.run);
  if (has_failed && !(rules_.checker && rules_.checker->settings.scores_failed_runs)) return;
  CheckResult result = check(pass, evaluation.output);
  // A comparer that agrees has nothing to add to what an interactor said.
  if (result.accepted && !rules_.checker) return;
  result.credit = std::min(result.credit, evaluation.check.credit);
  if (has_failed && result.accepted) result.rejected_credit = result.credit;
  evaluation.check = std::move(result);
}

CheckResult Evaluator::check(const TestCase& test, const execute::Data& output) const {
  Pass pass{rules_, executor_, test};
  return check(pass, output);
}

CheckResult Evaluator::check(Pass& pass, const execute::Data& output) const {
  if (!rules_.checker) {
    const Comparer comparer = pass.test.comparer.value_or(rules_.comparer);
    return std::visit(
        [&](const auto& kind) { return compare_output(kind, comparer, pass, output); },
        rules_.kind);
  }
  const CheckerProgram& checker = *rules_.checker;
  execute::Action action = checker.action(pass.test, pass.kept, "/dev/stdin");
  action.input = output;
  // What it prints joins its messages. DMOJ's print feedback, which must not split their points,
  // and CMS's print the credit.
  if (const Protocol protocol = checker.settings.protocol;
      protocol != Protocol::kDmojTestlib && protocol != Protocol::kCms)
    action.streams = sandbox::Streams::kResult;
  execute::Outcome outcome = executor_.run(action);
  CheckResult result = checker.read(action, outcome, pass.test);
  pass.feedback = std::move(outcome.files);
  return result;
}

}  // namespace judge::evaluate
