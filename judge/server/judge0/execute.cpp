#include "server/judge0/execute.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/serialise.hpp"
#include "base/text.hpp"
#include "evaluate/evaluator.hpp"
#include "server/judge0/recipe.hpp"

namespace judge::server::judge0 {
namespace {

constexpr Bytes kLeastStack = 256 * kKiB;
/// What a shell adds to the number of the signal that killed its command.
constexpr int kKilledBase = 128;

Duration duration_of(double seconds) {
  return std::chrono::ceil<Duration>(std::chrono::duration<double>(seconds));
}

/// In Judge0, 0 switches a limit off. Here it stands for the greatest.
Limits limits_of(const Payload& payload) {
  const auto size = [](double kib, int most) {
    return static_cast<Bytes>(kib > 0 ? kib : most) * kKiB;
  };
  return {
      .time = duration_of(payload.cpu_time_limit > 0 ? payload.cpu_time_limit : kMostCpuSeconds),
      .memory = static_cast<Bytes>(payload.memory_limit) * kKiB,
      .output = size(payload.max_file_size, kMostFileKib),
      .threads = static_cast<unsigned>(payload.max_processes_and_or_threads),
      .wall = duration_of(payload.wall_time_limit),
      .stack = std::max(size(payload.stack_limit, kMostStackKib), kLeastStack)};
}

Bytes room_for(const fs::path& folder) {
  Bytes size = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    size += (entry.is_regular_file() ? entry.file_size() : 0) + 4 * kKiB;
  return size;
}

/// A shell starts the program and becomes it. It copies the box, so that the program owns those
/// files and can start them, and bounds each file as Judge0 does. And if what the submitter made
/// cannot be started, that is then an exit code, not a failure of the sandbox.
language::Program in_shell(const Payload& payload, const language::Program& program,
                           const std::string& box, Limits& limits) {
  language::Program shell = program;
  execute::Action& start = shell.start = program.action(limits);
  // In blocks of 512 bytes. One more lets the sandbox see that the output is too long.
  std::string script = fmt::format(R"(ulimit -f {}; exec "$@")", limits.output / 512 + 1);
  if (const fs::path folder = fs::path(program.folder()) / box;
      !box.empty() && fs::exists(folder)) {
    std::string copy = fmt::format(R"(cp -R "$0/{}/." . && chmod -R u+w .)", box);
    if (const fs::path archive = folder.string() + ".tar"; fs::exists(archive)) {
      copy += fmt::format(R"( && tar -xmof "$0/{}.tar")", box);
      limits.files += fs::file_size(archive) / 512 * 4 * kKiB;  // a page for each entry
    }
    script = copy + " || exit; " + script;
    limits.files += room_for(folder);
    limits.threads = std::max(limits.threads, 2U);
  }
  start.command.insert(start.command.begin(), {"/bin/sh", "-c", script, sandbox::kProgramFolder});
  // A runtime that is told its stack's size needs more than that to report an overflow.
  if (join(program.start.command, " ").find("{stack_kib}") != std::string::npos)
    limits.stack = start.limits.stack + 2 * kMiB;
  start.may_fork = true;
  start.streams =
      payload.redirect_stderr_to_stdout ? sandbox::Streams::kMerged : sandbox::Streams::kBoth;
  return shell;
}

/// That shell would turn a runtime that has been removed into the submitter's exit code.
void require_runtime(const language::Program& program) {
  const fs::path runtime = program.start.command.at(0);
  if (runtime.is_absolute() && !is_within(runtime, sandbox::kProgramFolder) && !fs::exists(runtime))
    throw JudgeError(fmt::format("{} is gone; install it again", runtime.string()));
}

/// Text that is cut at the limit stays UTF-8, so that it can be shown without Base64.
std::string read_stream(const execute::Data& stream, Bytes most) {
  std::string bytes = stream.read(most);
  for (std::size_t cut = 0; cut <= 3 && stream.size() > most; ++cut) {
    if (is_utf8(std::string_view(bytes).substr(0, most - cut))) return bytes.substr(0, most - cut);
  }
  return bytes;
}

StatusId status_for_signal(int signal) {
  if (signal == SIGSEGV) return StatusId::kSigsegv;
  if (signal == SIGXFSZ) return StatusId::kSigxfsz;
  if (signal == SIGFPE) return StatusId::kSigfpe;
  return signal == SIGABRT ? StatusId::kSigabrt : StatusId::kOtherRuntimeError;
}

/// Our judgement of a run that did not end well, as Judge0's clients know it.
Result failure_from(const Judgement& judgement, const RunResult& run) {
  const auto ending = [](StatusId status, std::string message, int code, int signal) {
    return Result{
        .status = status, .message = std::move(message), .run = Result::Run{code, signal}};
  };
  const Exit& exit = run.exit;
  if (judgement.verdict == Verdict::kTLE) {
    const bool is_wall = run.exceeded == Limit::kWall;
    return ending(StatusId::kTimeLimitExceeded,
                  is_wall ? "Time limit exceeded (wall clock)" : "Time limit exceeded", 0, 0);
  }
  if (judgement.verdict == Verdict::kMLE) {
    // There the kernel kills the program, and the shell that started it exits with 137.
    const int signal = run.exceeded ? SIGKILL : exit.signal;
    return ending(StatusId::kNonZeroExit, "Memory limit exceeded: " + judgement.message,
                  signal != 0 ? kKilledBase + signal : exit.code, 0);
  }
  if (judgement.verdict == Verdict::kOLE)
    return ending(StatusId::kSigxfsz, "File size limit exceeded: " + judgement.message, 0, SIGXFSZ);
  if (run.exceeded) {
    return ending(StatusId::kOtherRuntimeError, "Process limit exceeded: " + judgement.message, 0,
                  SIGKILL);
  }
  if (exit.signal != 0) {
    return ending(status_for_signal(exit.signal),
                  fmt::format("Caught fatal signal {}", exit.signal), 0, exit.signal);
  }
  return ending(StatusId::kNonZeroExit, fmt::format("Exited with error status {}", exit.code),
                exit.code, 0);
}

/// One run on the payload's input and under its limits. `box` is that of the program's Recipe.
Execution run_program(const Payload& payload, const language::Program& program,
                      const std::string& box, evaluate::Context& context) {
  evaluate::RunOptions options{.limits = limits_of(payload),
                               .cpu_overtime = duration_of(payload.cpu_extra_time)};
  const language::Program shell = in_shell(payload, program, box, options.limits);
  const evaluate::TestCase test{.input = execute::Data(payload.input.value_or("")),
                                .arguments = words_of(payload.command_line_arguments)};
  const evaluate::Evaluation evaluation =
      evaluate::Evaluator(Judging(), context).solve(shell, test, options);
  const RunResult& run = evaluation.run;
  std::string output = read_stream(evaluation.output, options.limits.output);

  Execution outcome{Verdict::kAC, {.status = StatusId::kAccepted, .run = Result::Run()}};
  if (!ended_well(run)) {
    require_runtime(program);
    const Judgement& judgement = evaluation.judgement;
    outcome = {judgement.verdict, failure_from(judgement, run)};
  } else if (payload.expected_output && !is_expected(output, *payload.expected_output)) {
    outcome.verdict = Verdict::kWA;
    outcome.result.status = StatusId::kWrongAnswer;
  }
  Result::Run& usage = outcome.result.run.value();
  usage.cpu = run.cpu;
  usage.wall = run.wall;
  usage.memory = run.peak_memory;
  outcome.result.output = std::move(output);
  outcome.result.errors = read_stream(evaluation.errors, options.limits.output);
  return outcome;
}

/// Clients send a source once for each test, so its errors are remembered. Only until the minute
/// is over, since a failure may be the machine's doing.
language::Compilation compile_or_recall(const Recipe& recipe, evaluate::Context& context) {
  const auto minute = std::chrono::floor<std::chrono::minutes>(std::chrono::system_clock::now());
  const std::string key = digest_of(minute.time_since_epoch(), recipe.language.id,
                                    recipe.language.compile, recipe.sources);
  Store& store = context.store;
  if (auto log = store.recall(key)) return {.log = std::move(*log)};
  language::Compilation compilation =
      context.compiler.compile_sources(recipe.sources, recipe.language);
  if (!compilation.program && !compilation.was_stopped) store.remember(key, compilation.log);
  return compilation;
}

/// Judge0's compilers default to C++14, where a global named `data` or `size` is no error. Changes
/// the recipe's language if only that standard will do.
language::Compilation compile_recipe(Recipe& recipe, const Payload& payload,
                                     evaluate::Context& context) {
  language::Compilation first = compile_or_recall(recipe, context);
  const bool names_standard =
      payload.compiler_options.value_or("").find("-std") != std::string::npos;
  if (first.program || first.was_stopped || !recipe.original.is("cpp") || names_standard)
    return first;
  recipe.language = with_options(recipe.language, {"-std=gnu++14"});
  language::Compilation second = compile_or_recall(recipe, context);
  return second.program ? second : first;
}

/// The last run, with the mean time and memory. It stops at the first that is not accepted.
Execution run_repeatedly(const Payload& payload, const language::Program& program,
                         const std::string& box, evaluate::Context& context) {
  Duration cpu{};
  Bytes memory = 0;
  for (int runs = 1;; ++runs) {
    Execution outcome = run_program(payload, program, box, context);
    Result::Run& run = outcome.result.run.value();
    cpu += run.cpu;
    memory += run.memory;
    if (outcome.verdict == Verdict::kAC && runs < payload.number_of_runs) continue;
    run.cpu = cpu / runs;
    run.memory = memory / runs;
    return outcome;
  }
}

}  // namespace

Execution execute(const Payload& payload, evaluate::Context& context) {
  Recipe recipe = recipe_for(payload, context.languages, context.compiler);
  language::Compilation compilation = compile_recipe(recipe, payload, context);
  Execution outcome{Verdict::kCE, {.status = StatusId::kCompilationError}};
  if (compilation.program) {
    // The toolchain is tried without the submitter's options before a failure is blamed on them.
    compilation.program->language = &recipe.original;
    outcome = run_repeatedly(payload, *compilation.program, recipe.box, context);
  } else {
    context.compiler.require_working(recipe.original);
  }
  outcome.result.compile_output = std::move(compilation.log);
  return outcome;
}

}  // namespace judge::server::judge0
