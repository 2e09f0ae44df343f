#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "support/expect.hpp"
#include "support/modes.hpp"

namespace judge::test {
namespace {

class Faults : public testing::TestWithParam<Mode> {
 protected:
  Faults() {
    cli.files.write("problem/judge.yaml", "limits: {time: 30s}\ntests: [{input: 1, answer: 1}]");
    cli.files.write("right.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    cli.files.write(
        "waits.c",
        "#include <stdio.h>\n#include <unistd.h>\nint main() { sleep(1); puts(\"1\"); }");
    cli.files.write("hangs.c", "#include <unistd.h>\nint main() { sleep(600); }");
    cli.files.write("slow.cpp",
                    "#include <bits/stdc++.h>\nint main() { std::cout << std::regex_match(\"a\", "
                    "std::regex(\"a\")); }");
  }

  void SetUp() override {
    if (const std::string obstacle = GetParam().imitate(cli); !obstacle.empty())
      GTEST_SKIP() << obstacle;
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

TEST_P(Faults, CtrlCLeavesNothingRunningOrOnDisk) {
  interrupt({"grade", "problem", "hangs.c"}, "main", SIGINT);
  interrupt({"grade", "problem", "slow.cpp"}, "cc1plus", SIGINT);
  interrupt({"grade", "problem", "hangs.c", "--no-sandbox"}, "main", SIGTERM);
  interrupt({"run", "hangs.c", "--time-limit", "60"}, "main", SIGINT);
  EXPECT_TRUE(scratch_is_empty());
}

TEST_P(Faults, TheCacheSurvivesKill9) {
  interrupt({"grade", "problem", "slow.cpp"}, "cc1plus", SIGKILL);
  EXPECT_FALSE(scratch_is_empty());
  EXPECT_EQ(cli.run({"cache", "--json"}).at("/programs"), "0");
  EXPECT_TRUE(scratch_is_empty());
  EXPECT_EQ(cli.run({"grade", "problem", "right.c"}).exit_code, 0);
}

TEST_P(Faults, AKilledHelperIsNotTheContestantsFault) {
  Started judge = cli.start({"grade", "problem", "waits.c", "-j1"});
  judge.await_descendant("main");
  kill(judge.descendants().at(0), SIGKILL);
  EXPECT_EQ(judge.wait().exit_code, 0);
  EXPECT_TRUE(scratch_is_empty());
}

TEST_P(Faults, AProgramKilledFromOutsideRunsAgain) {
  Started judge = cli.start({"grade", "problem", "waits.c", "-j1"});
  kill(judge.await_descendant("main"), SIGKILL);
  EXPECT_EQ(judge.wait().exit_code, 0);
}

TEST_P(Faults, AFullDiskIsNeverAVerdict) {
  if (const std::string obstacle = kWithNamespaces.imitate(cli); !obstacle.empty())
    GTEST_SKIP() << "it mounts a small disk, and " << obstacle;
  cli.files.write("writes.c", R"(#include <stdio.h>
    char block[6 << 20];
    int main() { if (fwrite(block, sizeof block, 1, fopen("f", "w")) == 1) puts("1"); })");
  fs::create_directory(cli.files / "cache");
  cli.environment["JUDGE_SANDBOX"] = GetParam().isolation;
  cli.program = "unshare";
  std::set<int> exit_codes;
  for (const char* room :
       {"nr_inodes=4", "nr_inodes=14", "size=4k", "size=64k", "size=3m", "size=18m", "size=64m"}) {
    const Finished result =
        cli.run({"--map-root-user", "--mount", "sh", "-c",
                 R"(mount -t tmpfs -o "$1" disk cache && "$0" grade problem writes.c; code=$?
            ls cache/v1/scratch 2>/dev/null | grep judge && exit 99; exit $code)",
                 judge_binary(), room});
    EXPECT_THAT(result.exit_code, testing::AnyOf(0, 3)) << room << result.out << result.err;
    exit_codes.insert(result.exit_code);
  }
  EXPECT_THAT(exit_codes, ElementsAre(0, 3));
}

TEST_P(Faults, ADamagedCacheEntryIsMadeAgain) {
  cli.files.write("problem/judge.yaml", "reference: echo.sh\ntests: [{input: 1}]");
  cli.files.write("problem/echo.sh", "read a; echo $a $a");
  cli.files.write("twice.c",
                  "#include <stdio.h>\nint main() { int a = getchar(); printf(\"%c %c\", a, a); }");
  const Words grade{"grade", "problem", "twice.c", "problem/echo.sh"};
  const std::function<void(const fs::path&)> damages[] = {
      [](const fs::path& file) { fs::remove(file); },
      [](const fs::path& file) { fs::resize_file(file, fs::file_size(file) / 2); },
      [](const fs::path& file) {
        const std::string other(fs::file_size(file), '7');
        write_all(create_file(file, 0555), other, "damage");
      }};
  for (const char* part : {"data", "notes", "programs"}) {
    for (const auto& damage : damages) {
      ASSERT_EQ(cli.run(grade).exit_code, 0) << part;
      for (const auto& entry : fs::recursive_directory_iterator(cli.files / "cache/v1" / part)) {
        if (!entry.is_regular_file() || entry.path().filename() == ".judge-seal") continue;
        fs::permissions(entry, fs::perms::owner_write, fs::perm_options::add);
        damage(entry);
      }
    }
  }
  EXPECT_EQ(cli.run(grade).exit_code, 0);
}

TEST_P(Faults, AReadOnlyHomeIsReportedWithItsFix) {
  if (geteuid() == 0) cli.become_ordinary_user();
  fs::create_directory(cli.files / "home");
  fs::permissions(cli.files / "home", static_cast<fs::perms>(0555));
  cli.environment["HOME"] = cli.files / "home";
  cli.environment["XDG_CACHE_HOME"] = "";
  EXPECT_EQ(cli.run({"grade", "problem", "right.c"}).exit_code, 0);
  cli.environment["JUDGE_CACHE_DIR"] = "";
  const Finished result = cli.run({"grade", "problem", "right.c"});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, HasSubstr("set JUDGE_CACHE_DIR"));
}

TEST_P(Faults, ProcessesShareACacheThatIsAlwaysOverItsLimit) {
  cli.environment["JUDGE_CACHE_SIZE"] = "1 byte";
  for (int round = 0; round < 5; ++round) {
    Started first = cli.start({"grade", "problem", "right.c"});
    Started second = cli.start({"grade", "problem", "right.c"});
    EXPECT_EQ(cli.run({"cache", "clean"}).exit_code, 0);
    EXPECT_EQ(first.wait().exit_code, 0);
    EXPECT_EQ(second.wait().exit_code, 0);
  }
}

TEST_P(Faults, ACacheThatCannotGrowIsTheJudgesFault) {
  cli.program = "prlimit";
  const Finished result = cli.run(
      {"--fsize=100000:unlimited", judge_binary(), "grade", "--json", "problem", "right.c"});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_EQ(result.at("/submissions/0/verdict"), "JE");
}

INSTANTIATE_TEST_SUITE_P(, Faults, testing::Values(kWithNamespaces, kWithLandlock), kByName);

}  // namespace
}  // namespace judge::test
