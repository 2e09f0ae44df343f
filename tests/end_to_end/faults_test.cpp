#include <algorithm>
#include <csignal>

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class Faults : public testing::Test {
 protected:
  Faults() {
    cli.files.write("problem/judge.yaml", "limits: {time: 30s}\ntests: [{input: 1, answer: 1}]");
    cli.files.write("right.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    cli.files.write(
        "waits.c",
        "#include <stdio.h>\n#include <unistd.h>\nint main() { sleep(3); puts(\"1\"); }");
    cli.files.write("hangs.c", "#include <unistd.h>\nint main() { sleep(600); }");
    cli.files.write("slow.cpp",
                    "#include <bits/stdc++.h>\nint main() { std::cout << std::regex_match(\"a\", "
                    "std::regex(\"a\")); }");
  }

  /// Sends judge the signal once it has a descendant of that name, and expects all to end.
  void interrupt(const Words& command, const char* descendant, int signal) const {
    Started judge = cli.start(command);
    judge.await_descendant(descendant);
    const std::vector<pid_t> processes = judge.descendants();
    kill(judge.id(), signal);
    EXPECT_EQ(judge.wait().signal, signal);
    EXPECT_TRUE(eventually([&] { return std::ranges::none_of(processes, is_running); }));
  }

  [[nodiscard]] bool scratch_is_empty() const {
    return fs::is_empty(cli.files / "cache/v1/scratch");
  }

  CommandLine cli;
};

TEST_F(Faults, CtrlCLeavesNothingRunningOrOnDisk) {
  interrupt({"grade", "problem", "hangs.c"}, "main", SIGINT);
  interrupt({"grade", "problem", "slow.cpp"}, "cc1plus", SIGINT);
  interrupt({"grade", "problem", "hangs.c", "--no-sandbox"}, "main", SIGTERM);
  interrupt({"run", "hangs.c", "--time-limit", "60"}, "main", SIGINT);
  EXPECT_TRUE(scratch_is_empty());
}

TEST_F(Faults, TheCacheSurvivesKill9) {
  interrupt({"grade", "problem", "slow.cpp"}, "cc1plus", SIGKILL);
  EXPECT_FALSE(scratch_is_empty());
  EXPECT_EQ(cli.run({"cache", "--json"}).at("/programs"), "0");
  EXPECT_TRUE(scratch_is_empty());
  EXPECT_EQ(cli.run({"grade", "problem", "right.c"}).exit_code, 0);
}

TEST_F(Faults, AKilledHelperIsNotTheContestantsFault) {
  Started judge = cli.start({"grade", "problem", "waits.c", "-j1"});
  judge.await_descendant("main");
  kill(judge.descendants().at(0), SIGKILL);
  EXPECT_EQ(judge.wait().exit_code, 0);
}

TEST_F(Faults, ProcessesShareACacheThatIsAlwaysOverItsLimit) {
  cli.environment["JUDGE_CACHE_SIZE"] = "1 byte";
  for (int round = 0; round < 5; ++round) {
    Started first = cli.start({"grade", "problem", "right.c"});
    Started second = cli.start({"grade", "problem", "right.c"});
    EXPECT_EQ(cli.run({"cache", "clean"}).exit_code, 0);
    EXPECT_EQ(first.wait().exit_code, 0);
    EXPECT_EQ(second.wait().exit_code, 0);
  }
}

TEST_F(Faults, ACacheThatCannotGrowIsTheJudgesFault) {
  cli.program = "prlimit";
  const Finished result = cli.run(
      {"--fsize=100000:unlimited", judge_binary(), "grade", "--json", "problem", "right.c"});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_EQ(result.at("/submissions/0/verdict"), "JE");
}

}  // namespace
}  // namespace judge::test
