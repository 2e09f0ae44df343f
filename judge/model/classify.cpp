#include "model/classify.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <fmt/core.h>

#include "base/cut_text.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t kErrorBytesInMessage = 400;

struct SignalWords {
  int number;
  std::string_view words;
};

constexpr std::array<SignalWords, 12> kSignals{{
    {SIGSEGV, "SIGSEGV (segmentation fault: a bad pointer or index, or a stack overflow)"},
    {SIGABRT, "SIGABRT (aborted: a failed assertion or an uncaught exception)"},
    {SIGFPE, "SIGFPE (arithmetic error, such as a division by zero)"},
    {SIGILL, "SIGILL (illegal instruction: undefined behaviour, such as a missing return)"},
    {SIGTRAP, "SIGTRAP (trap: undefined behaviour or a breakpoint)"},
    {SIGBUS, "SIGBUS (bus error: a bad memory access)"},
    {SIGSYS, "SIGSYS (a forbidden system call)"},
    {SIGPIPE, "SIGPIPE (wrote to a closed pipe)"},
    {SIGXFSZ, "SIGXFSZ (wrote too large a file)"},
    {SIGKILL, "SIGKILL (killed)"},
    {SIGTERM, "SIGTERM (terminated)"},
    {SIGALRM, "SIGALRM (alarm)"},
}};

Judgement judge_limit(Limit limit, const RunResult& run, const RunLimits& limits) {
  switch (limit) {
    case Limit::kCpu:
      return {Verdict::kTLE,
              fmt::format("used more than {} of CPU time", format_duration(limits.cpu))};
    case Limit::kWall:
      return {Verdict::kTLE, fmt::format("idled past the wall limit of {}, using {} of CPU time",
                                         format_duration(limits.wall), format_duration(run.cpu))};
    case Limit::kMemory:
      return {Verdict::kMLE,
              fmt::format("used more than {} of memory", format_size(limits.memory))};
    case Limit::kFiles:
      return {Verdict::kOLE, fmt::format("wrote more than {} of files, or too many of them",
                                         format_size(limits.files))};
    case Limit::kThreads:
      return {Verdict::kRE,
              fmt::format("started more than {} processes and threads", limits.threads)};
    case Limit::kOutput:
      break;
  }
  return {Verdict::kOLE, fmt::format("wrote more than {} of output", format_size(limits.output))};
}

/// The last whole lines that fit.
std::string end_of(std::string_view errors) {
  errors = trim(errors);
  if (errors.size() <= kErrorBytesInMessage) return std::string(errors);
  errors.remove_prefix(errors.size() - kErrorBytesInMessage);
  if (const std::size_t cut = errors.find('\n'); cut != std::string::npos)
    errors.remove_prefix(cut);
  return "…" + std::string(from_whole_character(errors));
}

}  // namespace

bool ended_well(const RunResult& run) {
  return !run.exceeded && run.exit.is_clean();
}

bool deserves_another_run(const RunResult& run) {
  const bool was_killed = run.exit.signal == SIGKILL;
  if (!run.exceeded) return was_killed;
  if (run.exceeded != Limit::kCpu && run.exceeded != Limit::kWall) return false;
  // Programs that share a core also share its caches, and need more time on it.
  return !was_killed || run.waited > run.wall / 5;
}

Judgement classify(const RunResult& run, const RunLimits& limits, const FailureSigns& signs,
                   const CheckResult& check) {
  if (check.is_fault) return {Verdict::kJE, check.message};
  if (check.came_first && !check.accepted) return {Verdict::kWA, check.message};
  if (run.exceeded) {
    Judgement judgement = judge_limit(*run.exceeded, run, limits);
    if (check.is_interactive && run.exceeded == Limit::kWall) {
      judgement.message += "; flush the output after each query, and read each reply";
    }
    return judgement;
  }
  const bool is_clean = run.exit.is_clean();
  if (is_clean && check.accepted)
    return {check.credit < 1 ? Verdict::kPC : Verdict::kAC, check.message};
  const auto is_shown = [&](const std::string& sign) {
    return run.error_tail.find(sign) != std::string::npos;
  };
  if (const auto sign = std::ranges::find_if(signs.out_of_memory, is_shown);
      sign != signs.out_of_memory.end()) {
    return {Verdict::kMLE, fmt::format("an allocation was refused ({})", trim(*sign))};
  }
  if (is_clean && std::ranges::none_of(signs.crash, is_shown)) return {Verdict::kWA, check.message};
  const std::string errors = end_of(run.error_tail);
  return {Verdict::kRE, (is_clean ? "a thread crashed" : describe(run.exit)) +
                            (errors.empty() ? "" : "\n" + errors)};
}

std::string describe(const Exit& exit) {
  if (exit.signal == 0) return fmt::format("exit code {}", exit.code);
  const auto* known = std::ranges::find(kSignals, exit.signal, &SignalWords::number);
  if (known == kSignals.end()) return fmt::format("killed by signal {}", exit.signal);
  return fmt::format("killed by {}", known->words);
}

}  // namespace judge
