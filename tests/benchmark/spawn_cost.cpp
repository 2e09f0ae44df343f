// Times one tiny static program in three ways, in alternating rounds so that a change in the
// machine's speed falls on all of them alike.

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/error.hpp"
#include "benchmark/spawn_bare.hpp"
#include "grade/judge_test.hpp"
#include "support/command_line.hpp"

namespace judge::test {
namespace {

constexpr int kTests = 2000;
constexpr int kRounds = 7;
constexpr auto kSource = R"(#include <cstdio>
int main() { int a, b; if (std::scanf("%d %d", &a, &b) == 2) std::printf("%d\n", a + b); })";

struct Way {
  const char* name;
  std::function<void()> run_all_tests;
  std::vector<double> milliseconds_per_test;
};

void measure(std::vector<Way>& ways) {
  for (int round = 0; round <= kRounds; ++round) {
    for (Way& way : ways) {
      const auto start = std::chrono::steady_clock::now();
      way.run_all_tests();
      const std::chrono::duration<double, std::milli> time =
          std::chrono::steady_clock::now() - start;
      if (round > 0) way.milliseconds_per_test.push_back(time.count() / kTests);  // 0 warms up
    }
  }
  fmt::print("{} tests, {} rounds\n{:<44}{:>10}{:>16}{:>8}\n", kTests, kRounds, "per test",
             "median ms", "range", "ratio");
  for (Way& way : ways) {
    std::vector<double>& times = way.milliseconds_per_test;
    std::ranges::sort(times);
    fmt::print("{:<44}{:>10.3f}{:>9.3f}-{:.3f}{:>9.2f}\n", way.name, times[kRounds / 2],
               times.front(), times.back(),
               times[kRounds / 2] / ways[0].milliseconds_per_test[kRounds / 2]);
  }
}

void run_benchmark() {
  const CommandLine cli;
  const Languages languages({});
  Workshop workshop(
      languages,
      {.cache_folder = cli.files / "cache", .cache_size = kGiB, .helper = judge_binary()});
  const Program program =
      workshop.compiler.compile({cli.files.write("sum.cpp", kSource)}, languages.by_id("cpp"))
          .program.value();
  cli.files.write("judge.yaml", "tests: [{files: data/*.in}]");
  std::vector<TestData> tests;
  for (int i = 0; i < kTests; ++i) {
    const fs::path input = cli.files.write(fmt::format("data/{}.in", i), fmt::format("{} 1\n", i));
    const fs::path answer =
        cli.files.write(fmt::format("data/{}.ans", i), fmt::format("{}\n", i + 1));
    tests.push_back(
        {workshop.store.put_file(open_file(input)), workshop.store.put_file(open_file(answer))});
  }
  const auto bare = [&] {
    for (const TestData& test : tests)
      spawn_bare(program.view.program + "/bin/main", workshop.store.path_of(test.input));
  };
  const Problem problem;
  const Referee referee(problem, workshop);
  const auto sandboxed = [&] {
    for (const TestData& test : tests) {
      if (judge_test(referee, {}, program, test, workshop).report.verdict != Verdict::kAC)
        throw JudgeError("a test failed");
    }
  };
  const auto whole = [&] {
    if (cli.run({"grade", "-j1", ".", "sum.cpp"}).exit_code != 0)
      throw JudgeError("grading failed");
  };
  std::vector<Way> ways{{"bare posix_spawn and wait", bare},
                        {"one sandboxed test: run, measure, compare", sandboxed},
                        {"judge grade -j1 as a whole process", whole}};
  measure(ways);
}

}  // namespace
}  // namespace judge::test

int main() {
  try {
    judge::test::run_benchmark();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
