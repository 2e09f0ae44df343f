// Runs of every kind beside a busy loop on every core. JUDGE_SOAK_RUNS=10000 makes it a long one.

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <thread>

#include <fmt/core.h>

#include "base/folder_tree.hpp"
#include "base/text.hpp"
#include "evaluate/evaluator.hpp"
#include "execute/worker_pool.hpp"
#include "support/expect.hpp"
#include "support/modes.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

constexpr auto kChameleon = R"(#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
volatile char memory[64 << 20];
void* nothing(void* unused) { return unused; }
int main() {
  pthread_t thread;
  switch (getchar()) {
    case 'w': return puts("41") < 0;
    case 'r': abort();
    case 'c': for (;;) {}
    case 'i': pause();
    case 'o': for (;;) puts("42 and a great deal more, again and again");
    case 'm': for (int i = 0; i < sizeof memory; i += 1024) memory[i] = 1; break;
    case 's': while (clock() < CLOCKS_PER_SEC / 8) {} break;
    case 'f': if (!fopen("left", "wx")) return 1; break;
    case 't': if (pthread_create(&thread, 0, nothing, 0) || pthread_join(thread, 0)) return 1;
  }
  puts("42");
})";

struct SoakKind {
  const char* input;
  Verdict verdict;
  double weight;
  bool is_script = false;
};

constexpr SoakKind kSoakKinds[] = {
    {"accepted", Verdict::kAC, 100}, {"wrong", Verdict::kWA, 30}, {"runtime", Verdict::kRE, 20},
    {"cpu", Verdict::kTLE, 1},       {"idle", Verdict::kTLE, 1},  {"output", Verdict::kOLE, 4},
    {"memory", Verdict::kMLE, 4},    {"slow", Verdict::kAC, 2},   {"file", Verdict::kAC, 15},
    {"thread", Verdict::kAC, 15},    {"", Verdict::kAC, 8, true}};

/// Of this process and its descendants.
struct Holdings {
  std::size_t processes = 0;
  std::size_t descriptors = 0;
  Bytes memory = 0;
};

Holdings take_stock() {
  const Fd proc = open_file("/proc");
  std::vector<pid_t> family = descendants_of(getpid());
  family.push_back(getpid());
  Holdings holdings{family.size()};
  for (const pid_t process : family) {
    // Only root may list a helper's.
    holdings.descriptors +=
        names_in(Fd(openat(proc.get(), fmt::format("{}/fd", process).c_str(), O_PATH))).size();
    const std::string status = read_kernel_file(proc, fmt::format("{}/status", process));
    holdings.memory += std::stoull(status.substr(status.find("RssAnon:") + 8)) * kKiB;
  }
  return holdings;
}

class Soak : public testing::TestWithParam<Mode> {};

TEST_P(Soak, GivesNoWrongVerdictAndLeaksNothing) {
  CommandLine cli;
  if (const std::string obstacle = GetParam().imitate(cli); !obstacle.empty())
    GTEST_SKIP() << obstacle;
  const language::Languages languages({});
  evaluate::Context context(
      languages,
      {.cache_folder = cli.files / "cache",
       .cache_size = kGiB,
       .isolation = *std::ranges::find(sandbox::kSandboxes, GetParam().isolation, sandbox::name_of),
       .helper = judge_binary()});
  const auto compile = [&](const char* name, const char* text) {
    const fs::path path = cli.files.write(name, text);
    return context.compiler.compile({path}, *languages.by_extension(path)).program.value();
  };
  const language::Program native = compile("a.c", kChameleon);
  const language::Program script = compile("a.sh", "sleep 60 & echo 42 | cat");
  const evaluate::Evaluator evaluator(Judging(), context);
  const auto run = [&](const SoakKind& kind) {
    const evaluate::TestCase test{execute::Data(std::string(kind.input)),
                                  execute::Data(std::string("42\n"))};
    const Limits limits{.time = 250ms, .memory = 32 * kMiB, .output = kMiB, .wall = 600ms};
    const Judgement judgement =
        evaluator.evaluate(kind.is_script ? script : native, test, {limits}).judgement;
    EXPECT_EQ(judgement.verdict, kind.verdict) << kind.input << ": " << judgement.message;
  };

  const std::string setting = environment_variable("JUDGE_SOAK_RUNS");
  std::vector<std::size_t> plan(setting.empty() ? 200 : std::stoul(setting));
  std::vector<double> weights;
  for (const SoakKind& kind : kSoakKinds) weights.push_back(kind.weight);
  std::discrete_distribution<std::size_t> pick(weights.begin(), weights.end());
  std::ranges::generate(plan, [&, random = std::mt19937(1)]() mutable { return pick(random); });
  std::vector<std::jthread> busy_loops(usable_cores());
  for (std::jthread& loop : busy_loops) {
    loop = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
      }
    });
  }

  constexpr unsigned kJobs = 2;
  execute::WorkerPool(kJobs).for_each(2 * std::size(kSoakKinds),
                                      [&](std::size_t i) { run(kSoakKinds[i / 2]); });
  const Holdings before = take_stock();
  execute::WorkerPool(kJobs).for_each(plan.size(),
                                      [&](std::size_t i) { run(kSoakKinds[plan[i]]); });
  const Holdings after = take_stock();
  fmt::print("{} runs; processes {} to {}, descriptors {} to {}, memory {} to {}\n", plan.size(),
             before.processes, after.processes, before.descriptors, after.descriptors,
             format_size(before.memory), format_size(after.memory));
  EXPECT_EQ(after.processes, before.processes);
  // A helper keeps up to four roots of two descriptors each.
  EXPECT_LE(after.descriptors, before.descriptors + kJobs * 8);
#ifndef __SANITIZE_ADDRESS__  // which holds freed memory back
  EXPECT_LE(after.memory, before.memory + kMiB);
#endif
}

INSTANTIATE_TEST_SUITE_P(, Soak, testing::Values(kWithNamespaces, kWithLandlock), kByName);

}  // namespace
}  // namespace judge::test
