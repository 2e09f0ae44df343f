// Each test's input tells probe.cpp what to try, and its answer is what must come of that.

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fmt/core.h>

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class Sandbox : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    if (!GetParam()) return;
    if (geteuid() != 0)
      GTEST_SKIP() << "already an ordinary user, and only root can become another";
    cli.become_ordinary_user();
  }

  /// The attempts run one after another in one helper.
  Finished attempt(const Words& attempts, const char* answer,
                   const Words& options = {"-j1", "--all"}) {
    std::string yaml = "limits: {files: 8, threads: 10}\ntests:\n";
    for (const std::string& input : attempts)
      yaml += fmt::format("- {{input: '{}', answer: {}}}\n", input, answer);
    cli.files.write("problem/judge.yaml", yaml);
    return cli.grade(
        {{"class/probe.cpp", read_whole(open_file(source_folder() / "tests/sandbox/probe.cpp"))}},
        options);
  }

  void expect(const char* answer, const Words& attempts) {
    const Finished result = attempt(attempts, answer);
    EXPECT_EQ(result.at("/sandbox/isolation"), "namespaces");
    EXPECT_EQ(result.each("/submissions/0/tests", "verdict"), Words(attempts.size(), "AC"))
        << result.out;
  }

  [[nodiscard]] std::string path(const char* name) const { return cli.files / name; }

  CommandLine cli;
};

TEST_P(Sandbox, AllowsOrdinaryWork) {
  expect("allowed", {"read /dev/stdin", "write /dev/stdout", "write /dev/stderr", "write /dev/null",
                     "write here", "write /tmp/file", "read /proc/self/status", "read /dev/urandom",
                     "threads 9", "fill 7"});
}

TEST_P(Sandbox, HidesAnswersSubmissionsTheCacheAndTheEnvironment) {
  cli.files.write("class/other.cpp", "");
  cli.files.write("home/notes", "");
  cli.environment["SECRET"] = "x";
  expect("refused",
         {"read " + path("problem/judge.yaml"), "read " + path("class/other.cpp"),
          "read " + path("home/notes"), "read " + path("cache/v1/data"), "read /proc/1/root",
          "read /proc/1/environ", "variable SECRET", "descriptors"});
}

TEST_P(Sandbox, HidesAProblemThatLiesInsideAToolchain) {
  cli.files.write("config/languages.yaml",
                  fmt::format("languages: {{cpp: {{mounts: ['{}']}}}}", cli.files.path().string()));
  cli.files.write("shown", "");
  expect("allowed", {"read " + path("shown")});
  expect("refused", {"read " + path("problem/judge.yaml"), "read " + path("class/probe.cpp"),
                     "read " + path("cache/v1/data"), "write " + path("new")});
}

TEST_P(Sandbox, RefusesWritesOutsideTheWorkFolder) {
  expect("refused",
         {"write /new", "write /sandbox/program/bin/new", "write " + path("new"), "change-input"});
  EXPECT_FALSE(fs::exists(path("new")));
}

TEST_P(Sandbox, HasNoNetwork) {
  const Fd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  ASSERT_EQ(bind(listener.get(), generic, size) + listen(listener.get(), 4) +
                getsockname(listener.get(), generic, &size),
            0);
  const Words connect{fmt::format("connect {}", ntohs(address.sin_port))};
  expect("refused", connect);
  EXPECT_EQ(attempt(connect, "allowed", {"--no-sandbox"}).at("/submissions/0/verdict"), "AC");
}

TEST_P(Sandbox, BoundsProcessesThreadsAndFiles) {
  expect("refused", {"fork", "threads 10", "fill 9", "memory-file"});
}

TEST_P(Sandbox, KeepsTheJudgeAndItsHelperOutOfReach) {
  expect("refused",
         {fmt::format("find-process {}", getpid()), "limit-helper", "be-root", "namespace"});
  // The kernel lets the signal be sent to the first process of a namespace, and drops it.
  EXPECT_THAT(
      attempt({"kill-helper", "kill-helper"}, "refused").each("/submissions/0/tests", "verdict"),
      Each(testing::AnyOf("AC", "WA")));
}

TEST_P(Sandbox, LeavesNothingForTheNextRun) {
  expect("refused", {"trace file", "trace mode", "trace time", "trace none"});
}

TEST_P(Sandbox, EndsAProgramThatUsesAForeignAbi) {
  EXPECT_THAT(attempt({"foreign-abi"}, "allowed").at("/submissions/0/message"),
              HasSubstr("SIGSYS"));
}

TEST_P(Sandbox, SaysWhyItCannotStartAndRunsWithoutOnlyOnRequest) {
  cli.forbid_namespaces = true;
  const Finished refused = attempt({"write here"}, "allowed");
  EXPECT_EQ(refused.exit_code, 3);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("cannot create namespaces"), HasSubstr("--no-sandbox")));
  const Finished open = attempt({"trace file", "trace none"}, "refused", {"--no-sandbox", "-j1"});
  EXPECT_EQ(open.exit_code, 0);
  EXPECT_EQ(open.at("/sandbox/isolation"), "none");
  EXPECT_TRUE(fs::is_empty(path("cache/v1/scratch")));
}

INSTANTIATE_TEST_SUITE_P(, Sandbox, testing::Bool(), [](const auto& user) {
  return user.param ? "AsOrdinaryUser" : "AsThisUser";
});

}  // namespace
}  // namespace judge::test
