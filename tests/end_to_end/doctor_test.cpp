#include "doctor/doctor.hpp"

#include "support/expect.hpp"
#include "support/modes.hpp"

namespace judge::test {
namespace {

TEST(Doctor, TriesTheSandboxAndLanguagesAndNamesEachFix) {
  const CommandLine cli;
  cli.files.write("config/languages.yaml", R"(languages:
    go: {tools: {go: {find: no-such-go}}}
    bash: {run: "{bash} /no/such/script"})");
  EXPECT_EQ(cli.run({"doctor", "c", "python"}).exit_code, 0);
  EXPECT_EQ(cli.run({"doctor", "go"}).exit_code, 1);
  const Finished result = cli.run({"doctor", "--json", "c", "go", "bash"});
  EXPECT_THAT(result.each("/languages", "status"), ElementsAre("works", "missing", "broken"));
  EXPECT_THAT(result.each("/languages", "cure"),
              ElementsAre("", "sudo apt-get install golang-go", HasSubstr("--reinstall bash")));
  EXPECT_THAT(result.at("/languages/2/detail"), HasSubstr("/no/such/script"));
  EXPECT_EQ(cli.run({"doctor", "pyhton"}).exit_code, 2);
}

TEST(Doctor, PutsAToolsComplaintOnOneLine) {
  const CommandLine cli;
  cli.files.write(
      "config/languages.yaml",
      "languages: {bash: {tools: {bash: {probe: [-c, 'echo a; echo; echo b; false']}}}}");
  EXPECT_THAT(cli.run({"doctor", "bash"}).out, HasSubstr("fails: a b)"));
}

TEST(Doctor, ReportsTheFallback) {
  CommandLine cli;
  if (const std::string obstacle = kWithLandlock.imitate(cli); !obstacle.empty())
    GTEST_SKIP() << obstacle;
  const Finished result = cli.run({"doctor", "--json", "bash"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.at("/sandbox/isolation"), "landlock");
  EXPECT_EQ(result.at("/host/1/status"), "missing");
  EXPECT_NE(result.at("/host/1/cure"), "");
  EXPECT_EQ(result.at("/host/2/status"), "works");
}

TEST(Doctor, WithNoSandboxNothingRunsExceptOnRequest) {
  CommandLine cli;
  cli.environment["JUDGE_SANDBOX"] = "";
  cli.forbid_namespaces = cli.forbid_landlock = true;
  const Finished doctor = cli.run({"doctor"});
  EXPECT_EQ(doctor.exit_code, 3);
  EXPECT_THAT(doctor.out, AllOf(HasSubstr("cannot create namespaces"), HasSubstr("$ ")));

  cli.files.write("problem/judge.yaml", "tests: [{input: 1, answer: 1}]");
  const Finished refused = cli.grade({{"a.sh", "cat"}});
  EXPECT_EQ(refused.exit_code, 3);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("cannot create namespaces"), HasSubstr("Landlock"),
                                 HasSubstr("judge doctor"), HasSubstr("--no-sandbox")));
  const Finished open = cli.grade({{"a.sh", "cat"}}, {"--no-sandbox"});
  EXPECT_EQ(open.exit_code, 0);
  EXPECT_EQ(open.at("/sandbox/isolation"), "none");
}

TEST(Doctor, ASettingThatCannotBeMetIsAnError) {
  CommandLine cli;
  cli.files.write("a.sh", "");
  cli.environment["JUDGE_SANDBOX"] = "none";
  EXPECT_EQ(cli.run({"run", "a.sh"}).exit_code, 2);
  cli.environment["JUDGE_SANDBOX"] = "namespaces";
  cli.forbid_namespaces = true;
  EXPECT_EQ(cli.run({"run", "a.sh"}).exit_code, 3);
  cli.environment["JUDGE_SANDBOX"] = "";
  cli.environment["JUDGE_CGROUP"] = cli.files.path();
  const Finished result = cli.run({"run", "a.sh"});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, HasSubstr("no memory controller"));
}

TEST(Doctor, TheFixFitsTheHost) {
  const auto fix = [](sandbox::Isolation isolation, Files settings) {
    const Scratch host;
    settings.try_emplace("proc/sys/kernel/osrelease", "6.8.0\n");
    host.write_all(".", settings);
    return doctor::fix_for(isolation, host.path()).command;
  };
  EXPECT_EQ(fix(sandbox::Isolation::kNamespaces,
                {{"proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n"}}),
            "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0");
  EXPECT_THAT(fix(sandbox::Isolation::kNamespaces, {{"proc/sys/user/max_user_namespaces", "0\n"}}),
              HasSubstr("user.max_user_namespaces="));
  EXPECT_THAT(fix(sandbox::Isolation::kNamespaces, {{".dockerenv", ""}}), HasSubstr("docker run"));
  EXPECT_THAT(fix(sandbox::Isolation::kLandlock, {{"proc/sys/kernel/osrelease", "5.4.0\n"}}),
              HasSubstr("linux-image"));
  EXPECT_THAT(fix(sandbox::Isolation::kLandlock, {{"sys/kernel/security/lsm", "yama,apparmor"}}),
              HasSubstr("lsm=landlock,yama,apparmor"));
}

}  // namespace
}  // namespace judge::test
