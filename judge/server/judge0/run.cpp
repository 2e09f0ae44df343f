#include "server/judge0/run.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "server/judge0/compare.hpp"

namespace judge::judge0 {
namespace {

constexpr Bytes kLeastStack = 256 * kKiB;
constexpr std::size_t kErrorsSearched = 16 * kKiB;
/// What a shell adds to the number of the signal that killed its command.
constexpr int kKilledBase = 128;

Duration duration_of(double seconds) {
  return std::chrono::ceil<Duration>(std::chrono::duration<double>(seconds));
}

/// In Judge0, 0 switches a limit off. Here it stands for the greatest.
Limits limits_of(const Order& order) {
  const auto size = [](double kib, int most) {
    return static_cast<Bytes>(kib > 0 ? kib : most) * kKiB;
  };
  return {.time = duration_of(order.cpu_time_limit > 0 ? order.cpu_time_limit : kMostCpuSeconds),
          .memory = static_cast<Bytes>(order.memory_limit) * kKiB,
          .output = size(order.max_file_size, kMostFileKib),
          .threads = static_cast<unsigned>(order.max_processes_and_or_threads),
          .wall = duration_of(order.wall_time_limit),
          .stack = std::max(size(order.stack_limit, kMostStackKib), kLeastStack)};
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
RunRequest request_for(const Order& order, const Program& program, const std::string& box) {
  RunRequest request = program.request(limits_of(order), words_of(order.command_line_arguments));
  // In blocks of 512 bytes. One more lets the sandbox see that the output is too long.
  std::string script = fmt::format(R"(ulimit -f {}; exec "$@")", request.limits.output / 512 + 1);
  if (const fs::path folder = fs::path(program.view.program) / box;
      !box.empty() && fs::exists(folder)) {
    script = fmt::format(R"(cp -R "$0/{}/." . && chmod -R u+w . || exit; {})", box, script);
    request.limits.files += room_for(folder);
    request.limits.threads = std::max(request.limits.threads, 2U);
  }
  request.command.insert(request.command.begin(), {"/bin/sh", "-c", script, kProgramFolder});
  // A runtime that is told its stack's size needs more than that to report an overflow.
  if (join(program.command, " ").find("{stack_kib}") != std::string::npos)
    request.limits.stack += 2 * kMiB;
  request.may_fork = true;
  request.streams = order.redirect_stderr_to_stdout ? Streams::kMerged : Streams::kBoth;
  return request;
}

/// That shell would turn a runtime that has been removed into the submitter's exit code.
void require_runtime(const Program& program) {
  const fs::path runtime = program.command.at(0);
  if (runtime.is_absolute() && !is_within(runtime, kProgramFolder) && !fs::exists(runtime))
    throw JudgeError(fmt::format("{} is gone; install it again", runtime.string()));
}

/// Text that is cut at the limit stays UTF-8, so that it can be shown without Base64.
std::string read_stream(const Fd& file, Bytes most) {
  std::string bytes = read_start(file, most);
  for (std::size_t cut = 0; cut <= 3 && size_of(file) > most; ++cut) {
    if (is_utf8(std::string_view(bytes).substr(0, most - cut))) return bytes.substr(0, most - cut);
  }
  return bytes;
}

struct Attempt {
  RunResult run;
  std::string output;
  std::string errors;
};

Attempt attempt_run(const Order& order, RunRequest request, Runner& runner) {
  const Duration cpu_limit = request.limits.cpu;
  request.limits.cpu += duration_of(order.cpu_extra_time);
  const Fd input = memory_file(order.input.value_or(""));
  checked(lseek(input.get(), 0, SEEK_SET), "rewind the input");
  const Fd output = memory_file();
  const Fd errors = memory_file();
  RunResult run = runner.run(request, {input.get(), output.get(), errors.get()});
  // Whatever else happened in the extra time, it had lost by then.
  if (run.cpu > cpu_limit) run.exceeded = Limit::kCpu;
  Attempt attempt{std::move(run), read_stream(output, request.limits.output),
                  read_stream(errors, request.limits.output)};
  const std::string& said = order.redirect_stderr_to_stdout ? attempt.output : attempt.errors;
  attempt.run.error_tail = said.substr(said.size() - std::min(said.size(), kErrorsSearched));
  return attempt;
}

StatusId status_for_signal(int signal) {
  switch (signal) {
    case SIGSEGV:
      return StatusId::kSigsegv;
    case SIGXFSZ:
      return StatusId::kSigxfsz;
    case SIGFPE:
      return StatusId::kSigfpe;
    case SIGABRT:
      return StatusId::kSigabrt;
    default:
      return StatusId::kOtherRuntimeError;
  }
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

}  // namespace

Outcome run_program(const Order& order, const Program& program, const std::string& box,
                    Runner& runner) {
  const RunRequest request = request_for(order, program, box);
  Attempt attempt = attempt_run(order, request, runner);
  if (deserves_another_run(attempt.run)) attempt = attempt_run(order, request, runner);
  const RunResult& run = attempt.run;

  Outcome outcome{Verdict::kAC, {.status = StatusId::kAccepted, .run = Result::Run()}};
  if (!ended_well(run)) {
    require_runtime(program);
    const Judgement judgement = program.judge(request, run);
    outcome = {judgement.verdict, failure_from(judgement, run)};
  } else if (order.expected_output && !is_expected(attempt.output, *order.expected_output)) {
    outcome.verdict = Verdict::kWA;
    outcome.result.status = StatusId::kWrongAnswer;
  }
  Result::Run& usage = outcome.result.run.value();
  usage.cpu = run.cpu;
  usage.wall = run.wall;
  usage.memory = run.peak_memory;
  outcome.result.output = std::move(attempt.output);
  outcome.result.errors = std::move(attempt.errors);
  return outcome;
}

}  // namespace judge::judge0
