#include "evaluate/evaluator.hpp"

#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "check/compare.hpp"
#include "check/function_values.hpp"
#include "check/protocol.hpp"
#include "evaluate/batch_kind.hpp"
#include "execute/conversation.hpp"
#include "execute/output_files.hpp"

namespace judge {
namespace {

// An arbiter gets the input and the answer as descriptors, so that neither is copied.
constexpr auto kInputPath = "/dev/fd/4";
constexpr auto kAnswerPath = "/dev/fd/5";
constexpr auto kInputCopy = ".test/input";
constexpr auto kAnswerCopy = ".test/answer";
constexpr auto kNextPass = "nextpass.in";
constexpr auto kInteractorOutput = "output";
constexpr std::size_t kFeedbackBytes = 4 * kKiB;
constexpr std::size_t kJudgeMessageBytes = 8 * kMiB;

CheckResult fault(std::string message) {
  return {.accepted = false, .message = std::move(message), .is_fault = true};
}

/// Negative where a score says only whether the output is right.
double worth_of(const Problem& problem, const TestData& test) {
  return problem.judging.pass_fail && problem.judging.partial_credit == PartialCredit::kFails
             ? -1
             : test.points;
}

/// Whether the solution idled too long only if the interactor's slowness is held against it.
bool may_have_waited_for_interactor(const Conversation& talk, Duration wall_limit) {
  const RunResult& solution = talk.submission;
  if (solution.exceeded != Limit::kWall || talk.interactor_ended_first) return false;
  const Duration late_start = std::max(solution.wall - talk.interactor.wall, Duration());
  const Duration excused =
      solution.waited + late_start + talk.interactor.cpu + talk.interactor.waited;
  return solution.wall - excused < wall_limit * 3 / 4;
}

}  // namespace

/// What one pass starts from, and what the arbiter left in its folder.
struct Referee::Pass {
  TestData test;
  std::map<std::string, Blob> kept;  // the whole files, where there can be another pass
  Feedback feedback;
  Fd interactor_output;
  const LooseFiles* loose = nullptr;
};

Referee::Referee(const Problem& problem, Context& context, std::optional<Program> checker,
                 std::optional<Program> interactor)
    : problem_(problem),
      context_(context),
      checker_(std::move(checker)),
      interactor_(std::move(interactor)) {
  Hasher hasher;
  const auto add = [&](const auto& arbiter, const std::optional<Program>& program) {
    if (!arbiter || !program) return void(hasher.add_field(""));
    hasher.add_field(fmt::format("{} {} {} {} {}", program->identity,
                                 static_cast<int>(arbiter->protocol), arbiter->points.value_or(-1),
                                 arbiter->scores_in_test_points, identity_of(arbiter->arguments)));
    hasher.add_field(fmt::format("{} {} {} {}", arbiter->time.value_or(Duration()).count(),
                                 arbiter->memory.value_or(0), arbiter->gives_feedback,
                                 arbiter->scores_failed_runs));
  };
  add(problem.judging.checker, checker_);
  add(problem.judging.interactor(), interactor_);
  for (const Limits& limits : {problem.judging.limits, setter_limits(problem.judging.limits)})
    hasher.add_field(identity_of(run_limits(limits)));
  hasher.add_field(problem.judging.function() ? to_string(*problem.judging.function()) : "");
  hasher.add_field(problem.judging.pass_fail ? "pass-fail" : "scored");
  hasher.add_field(identity_of(problem.judging.comparer))
      .add_field(std::to_string(problem.judging.passes));
  hasher.add_field(std::to_string(static_cast<int>(problem.judging.partial_credit)));
  identity_ = hasher.add_field(problem.judging.named_files().input_file)
                  .add_field(problem.judging.named_files().output_file)
                  .finish_hex();
}

Attempt Referee::attempt(const RunRequest& bare, const TestData& test, bool keep_transcript) const {
  Attempt first = attempt_once(bare, test, keep_transcript);
  if (first.check.came_first && !first.check.accepted) return first;
  return deserves_another_run(first.run) ? attempt_once(bare, test, keep_transcript)
                                         : std::move(first);
}

Attempt Referee::attempt_once(const RunRequest& bare, const TestData& test,
                              bool keep_transcript) const {
  const RunRequest solution = test.equip(bare, context_.store);
  Pass pass{test};
  Attempt last;
  for (unsigned number = 1;; ++number) {
    Attempt next =
        interactor_ ? interact(solution, pass, keep_transcript) : run_alone(solution, pass);
    if (next.check.accepted) check_output(pass, next);
    next.run.cpu = std::max(next.run.cpu, last.run.cpu);
    next.run.wall = std::max(next.run.wall, last.run.wall);
    next.run.peak_memory = std::max(next.run.peak_memory, last.run.peak_memory);
    if (!last.transcript.empty()) next.transcript.insert(0, last.transcript + "---\n");
    last = std::move(next);
    if (!pass.feedback.contains(kNextPass) || last.check.is_fault) return last;
    if (!last.check.accepted) {
      last.check = fault(fmt::format("{} was written for an output that was rejected", kNextPass));
    } else if (ended_well(last.run) && number == problem_.judging.passes) {
      last.check = fault(fmt::format("{} asks for more than {}; raise \"passes\"", kNextPass,
                                     number == 1 ? "one pass" : fmt::format("{} passes", number)));
    }
    if (last.check.is_fault || !ended_well(last.run)) return last;
    pass.test.input = pass.kept.extract(kNextPass).mapped();
    pass.feedback.clear();
  }
}

void Referee::check_output(Pass& pass, Attempt& attempt) const {
  if (!ended_well(attempt.run)) {
    if (!problem_.judging.checker || !problem_.judging.checker->scores_failed_runs) return;
    attempt.check = check(pass, attempt.output);
    if (attempt.check.accepted) attempt.check.rejected_credit = attempt.check.credit;
    return;
  }
  const bool has_answer_to_meet = interactor_ && pass.test.answer.size > 0 &&
                                  problem_.judging.interactor()->protocol == Protocol::kTestlib &&
                                  pass.feedback.contains(kInteractorOutput);
  if (interactor_ && !checker_ && !has_answer_to_meet) return;
  CheckResult result = check(pass, attempt.output);
  if (interactor_ && !checker_) {
    if (result.accepted) return;
    result.message = "the interactor's output differs from the answer: " + result.message;
  }
  result.credit = std::min(result.credit, attempt.check.credit);
  attempt.check = std::move(result);
}

Attempt Referee::write_answer(const RunRequest& bare, const TestData& test) const {
  const RunRequest solution = test.equip(bare, context_.store);
  Pass pass{test};
  return interactor_ ? interact(solution, pass, false) : run_alone(solution, pass);
}

CheckResult Referee::check(const TestData& test, const Fd& output) const {
  Pass pass{test};
  return check(pass, output);
}

CheckResult Referee::check(const TestData& test, const LooseFiles& files, const Fd& output) const {
  Pass pass{.test = test, .loose = &files};
  return check(pass, output);
}

Attempt Referee::interact(const RunRequest& bare, const TestData& test, const LooseFiles& files,
                          bool keep_transcript) const {
  Pass pass{.test = test, .loose = &files};
  return interact(test.equip(bare, context_.store), pass, keep_transcript);
}

CheckResult Referee::check(Pass& pass, const Fd& output) const {
  if (!checker_) {
    const Fd answer = open_file(context_.store.path_of(pass.test.answer));
    const Comparer comparer = pass.test.settings->comparer.value_or(problem_.judging.comparer);
    return problem_.judging.function()
               ? compare_values(comparer, problem_.judging.function()->returns, answer, output)
               : compare(comparer, answer, output);
  }
  const Checker& arbiter = problem_.judging.checker.value();
  RunRequest request = request_for(arbiter, *checker_, pass, "/dev/stdin");
  // What it prints joins its messages. DMOJ's print their feedback, which must not split the
  // points.
  if (arbiter.protocol != Protocol::kDmojTestlib) request.streams = Streams::kResult;
  // In memory, so that the sandbox's user can open it whatever the solution did to its mode.
  const Fd copy = memory_file();
  for_each_chunk(output,
                 [&](std::string_view chunk) { write_all(copy, chunk, "a file in memory"); });
  checked(lseek(copy.get(), 0, SEEK_SET), "rewind an output");
  const Fd printed = memory_file();
  RunResult run =
      context_.runner.run(request, {copy.get(), printed.get()},
                          [&](const RunResult&, const Fd& folder) { collect(folder, pass); });
  if (size_of(printed) > 0) run.error_tail.insert(0, read_start(printed, kFeedbackBytes) + '\n');
  return read_ruling(arbiter,
                     {"the checker", run, request.limits, checker_->language->signs, pass.feedback},
                     worth_of(problem_, pass.test));
}

Attempt Referee::run_alone(const RunRequest& solution, Pass& pass) const {
  auto [run, output] = run_on_input(problem_, solution, pass.test.input, context_);
  return {std::move(run), {}, std::move(output)};
}

Attempt Referee::interact(const RunRequest& solution, Pass& pass, bool keep_transcript) const {
  const Checker& arbiter = *problem_.judging.interactor();
  RunRequest patient = solution;
  RunRequest request = request_for(arbiter, interactor_.value(), pass, kInteractorOutput);
  // It must outlast any solution, even on a busy machine.
  request.limits.wall += kMostWallLimits * (solution.limits.wall + request.limits.cpu);
  const auto ruling = [&](const RunResult& run) {
    return read_ruling(
        arbiter,
        {"the interactor", run, request.limits, interactor_->language->signs, pass.feedback},
        worth_of(problem_, pass.test));
  };
  const ConversationOptions options{
      [&](const RunResult&, const Fd& folder) { collect(folder, pass); },
      [&](const RunResult& run) { return !ruling(run).accepted; }, keep_transcript};
  Conversation talk = converse(context_.runner, patient, request, options);
  for (int patience = 1; may_have_waited_for_interactor(talk, solution.limits.wall);
       patience *= 3) {
    if (patience >= kMostWallLimits)
      throw JudgeError(
          "the machine is too busy to run the interactor; stop other work, or lower -j");
    patient.limits.wall = solution.limits.wall + patience * request.limits.cpu;
    pass.feedback.clear();
    talk = converse(context_.runner, patient, request, options);
  }
  CheckResult result = ruling(talk.interactor);
  result.is_interactive = true;
  result.came_first = talk.interactor_ended_first;
  Fd output = pass.interactor_output ? std::move(pass.interactor_output) : memory_file();

  return {std::move(talk.submission), std::move(result), std::move(output),
          std::move(talk.transcript)};
}

RunRequest Referee::request_for(const Checker& arbiter, const Program& program, const Pass& pass,
                                const std::string& output_path) const {
  std::vector<std::string> arguments{"{input}", "{output}", "{answer}"};
  if (arbiter.protocol == Protocol::kIcpc)
    arguments = {"{input}", "{answer}", std::string(kWorkFolder) + '/'};
  if (arbiter.names_its_files()) arguments.clear();
  arguments.insert(arguments.end(), arbiter.arguments.begin(), arbiter.arguments.end());
  // A program may close our descriptors before it starts another, so one that can gets copies.
  const bool gets_copies = program.language->may_fork;
  const auto path_for = [&](const char* descriptor, const char* copy) {
    return gets_copies ? fmt::format("{}/{}", kWorkFolder, copy) : descriptor;
  };
  for (std::string& word : arguments) {
    word = substitute(word, {{"{input}", path_for(kInputPath, kInputCopy)},
                             {"{output}", output_path},
                             {"{answer}", path_for(kAnswerPath, kAnswerCopy)}});
  }
  std::ranges::copy(pass.test.settings->checker_arguments, std::back_inserter(arguments));
  Limits limits = setter_limits(problem_.judging.limits);
  limits.time = arbiter.time.value_or(limits.time);
  limits.memory = arbiter.memory.value_or(limits.memory);
  RunRequest request = program.request(limits, arguments);
  const Store& store = context_.store;
  request.more_inputs = {store.path_of(pass.test.input), store.path_of(pass.test.answer)};
  if (pass.loose != nullptr) request.more_inputs = {pass.loose->input, pass.loose->answer};
  if (gets_copies) {
    place_file(request, kInputCopy, request.more_inputs[0], fs::file_size(request.more_inputs[0]));
    place_file(request, kAnswerCopy, request.more_inputs[1], fs::file_size(request.more_inputs[1]));
  }
  for (const auto& [name, blob] : pass.kept)
    place_file(request, name, store.path_of(blob), blob.size);
  request.return_work_folder = true;
  return request;
}

void Referee::collect(const Fd& folder, Pass& pass) const {
  const bool asks_for_more = problem_.judging.passes > 1 && open_artifact(folder, kNextPass);
  pass.kept.clear();
  for (const std::string& name : list_artifacts(folder)) {
    Fd file = open_artifact(folder, name);
    if (!file) continue;
    pass.feedback[name] =
        read_start(file, name == "judgemessage.txt" ? kJudgeMessageBytes : kFeedbackBytes);
    if (asks_for_more) pass.kept[name] = context_.store.put_file(file);
    if (name == kInteractorOutput) pass.interactor_output = std::move(file);
  }
}

}  // namespace judge
