#include "evaluate/context.hpp"
#include "execute/worker_pool.hpp"
#include "support/expect.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

class Running : public testing::Test {
 protected:
  language::Program compile(const std::string& source, const std::string& name = "a.c") {
    const language::Compilation result =
        context.compiler.compile({files.write(name, source)}, languages.by_id("c"));
    if (!result.program) throw JudgeError(result.log);
    return *result.program;
  }

  RunResult run(const std::string& source, const Limits& limits = {}) {
    return context.executor.run(compile(source).action(limits)).run;
  }

  RunResult run_shell(const std::string& script, const Limits& limits) {
    return context.executor
        .run({.command = {"/bin/sh", "-c", script},
              .environment = {"PATH=/usr/bin:/bin"},
              .limits = run_limits(limits),
              .may_fork = true})
        .run;
  }

  Scratch files;
  language::Languages languages{{}};
  evaluate::Context context{
      languages, {.cache_folder = files / "cache", .cache_size = kGiB, .helper = judge_binary()}};
};

TEST_F(Running, PeakMemoryIsTheProgramsAndNotTheHarnesss) {
  const std::string ballast(400 * kMiB, 'x');
  execute::SandboxExecutor started_while_large({.scratch = files.path(), .helper = judge_binary()});
  EXPECT_LT(started_while_large.run(compile("int main() {}").action({})).run.peak_memory, 8 * kMiB);
  EXPECT_EQ(ballast.find('y'), std::string::npos);
}

TEST_F(Running, MeasuresABriefPeakOfMemory) {
  const RunResult result = run(R"(#include <sys/mman.h>
    int main() { munmap(mmap(0, 40 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0), 40 << 20); })");
  EXPECT_THAT(result.peak_memory, AllOf(testing::Ge(39 * kMiB), testing::Le(43 * kMiB)));
}

TEST_F(Running, CountsCpuTimeAndNotSleep) {
  const RunResult result = run(R"(#include <time.h>
    #include <unistd.h>
    int main() { usleep(300000); while (clock() < CLOCKS_PER_SEC / 5) {} })");
  EXPECT_THAT(result.cpu, AllOf(testing::Ge(200ms), testing::Lt(300ms)));
  EXPECT_GE(result.wall, 500ms);
}

TEST_F(Running, CountsProcessesTogether) {
  EXPECT_EQ(run_shell("(while :; do :; done) & sleep 30", {.time = 200ms, .wall = 20s}).exceeded,
            Limit::kCpu);
  const std::string hold = "(head -c 20000000 /dev/zero; sleep 30) | tail -c 20000000 & ";
  EXPECT_EQ(run_shell(repeat(hold, 4) + "wait", {.memory = 50 * kMiB, .wall = 20s}).exceeded,
            Limit::kMemory);
}

TEST_F(Running, EndsTheChildrenThatAProgramLeaves) {
  EXPECT_TRUE(ended_well(run_shell("setsid sleep 30 & sleep 30 & exit 0", {})));
  EXPECT_TRUE(ended_well(run_shell("! grep -s '(slee[p])' /proc/*/stat", {})));
}

TEST_F(Running, ManyThreadsCanBuildAndRunAtOnce) {
  execute::WorkerPool(12).for_each(24, [&](std::size_t index) {
    const std::string number = std::to_string(index);
    const language::Program program =
        compile("int main() { return " + number + "; }", number + ".c");
    for (int round = 0; round < 20; ++round) {
      EXPECT_EQ(context.executor.run(program.action({})).run.exit.code, index);
    }
  });
}

TEST_F(Running, AProgramThatCannotStartIsTheJudgesFault) {
  EXPECT_THROW(context.executor.run({.command = {"/missing"}, .limits = run_limits({})}),
               JudgeError);
  EXPECT_TRUE(ended_well(run("int main() {}")));
}

}  // namespace
}  // namespace judge::test
