#include "base/error.hpp"
#include "base/text.hpp"
#include "evaluate/kinds.hpp"

namespace judge::evaluate {
namespace {

/// Whether the solution idled too long only if the interactor's slowness is held against it.
bool may_have_waited_for_interactor(const execute::Outcome& outcome, Duration wall_limit) {
  const RunResult& solution = outcome.run;
  const RunResult& interactor = outcome.peer[0].run;
  if (solution.exceeded != Limit::kWall || outcome.has_peer_ended_first) return false;
  const Duration late_start = std::max(solution.wall - interactor.wall, Duration());
  const Duration excused = solution.waited + late_start + interactor.cpu + interactor.waited;
  return solution.wall - excused < wall_limit * 3 / 4;
}

}  // namespace

Evaluation run_pass(const InteractiveKind& kind, execute::Action solution, Pass& pass) {
  for (const std::string& word : kind.pipes)
    solution.command.push_back(substitute(word, {{"{in}", "/dev/fd/0"}, {"{out}", "/dev/fd/3"}}));
  // What it prints is then no part of the conversation.
  if (!kind.pipes.empty()) solution.streams = sandbox::Streams::kResult;
  const CheckerProgram& interactor = pass.rules.interactor.value();
  const Duration wall_limit = solution.limits.wall;
  execute::Action& peer = solution.peer.emplace_back(interactor.interaction(pass.test, pass.kept));
  // It must outlast any solution, even on a busy machine.
  peer.limits.wall += sandbox::kMostWallLimits * (wall_limit + peer.limits.cpu);
  for (int extensions = 1;;) {
    execute::Outcome outcome = pass.executor.run(solution);
    CheckResult check = interactor.read(peer, outcome.peer.at(0), pass.test);
    // An unusual code, such as that of testlib's _pc(), has stopped a solution that it accepts.
    if (check.accepted && outcome.has_peer_ended_first &&
        peer.success_codes.insert(outcome.peer[0].run.exit.code).second)
      continue;
    if (!may_have_waited_for_interactor(outcome, wall_limit)) {
      check.is_interactive = true;
      check.came_first = outcome.has_peer_ended_first;
      pass.feedback = std::move(outcome.peer[0].files);
      const auto output = pass.feedback.find(kInteractorOutput);
      return {
          .run = std::move(outcome.run),
          .check = std::move(check),
          .output = output != pass.feedback.end() ? output->second : execute::Data(std::string()),
          .transcript = std::move(outcome.transcript)};
    }
    if (extensions >= sandbox::kMostWallLimits)
      throw JudgeError(
          "the machine is too busy to run the interactor; stop other work, or lower -j");
    solution.limits.wall = wall_limit + extensions * peer.limits.cpu;
    extensions *= 3;
  }
}

/// As on Polygon, where the file that an interactor writes is compared with the answer.
CheckResult compare_output(const InteractiveKind& kind, const Comparer& comparer, const Pass& pass,
                           const execute::Data& output) {
  if (kind.interactor.protocol != Protocol::kTestlib || pass.test.answer.size() == 0 ||
      !pass.feedback.contains(kInteractorOutput))
    return {};
  CheckResult result = compare_output(BatchKind(), comparer, pass, output);
  if (!result.accepted)
    result.message.insert(0, "the interactor's output differs from the answer: ");
  return result;
}

}  // namespace judge::evaluate
