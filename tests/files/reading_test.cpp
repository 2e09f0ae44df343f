#include "base/archive.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

constexpr auto kPrivateText = "4242424242";

/// A downloaded package beside files of the user's own.
class Reading : public testing::Test {
 protected:
  Reading() {
    cli.files.write_all("private", {{"1.in", kPrivateText},
                                    {"1.ans", kPrivateText},
                                    {"notes.md", kPrivateText},
                                    {"secret.h", std::string("#error ") + kPrivateText},
                                    {"secret.py", std::string("print(") + kPrivateText + ')'}});
    cli.files.write("one.py", "print(1)");
  }

  void set(const Files& files) const {
    fs::remove_all(cli.files / "problem");
    cli.files.write_all("problem", files);
  }

  [[nodiscard]] Finished grade(const std::string& problem, Words options = {}) const {
    options.insert(options.begin(), {"grade", problem, "one.py"});
    return cli.run(options);
  }

  static void expect_refusal(const Finished& result, const std::string& name) {
    EXPECT_EQ(result.exit_code, 2) << name << result.out;
    EXPECT_THAT(result.err, AllOf(HasSubstr(name), HasSubstr("outside the package")));
    EXPECT_THAT(result.out + result.err, Not(HasSubstr(kPrivateText)));
  }

  CommandLine cli;
  const std::string outside = cli.files / "private";
  const std::string one_test = "tests: [{input: 1, answer: 1}]\n";
};

TEST_F(Reading, RefusesEachKeyThatLeadsOutsideByName) {
  for (const std::string& folder : {outside, std::string("../private")}) {
    for (const std::string& yaml :
         {"tests: [{files: " + folder + "/1.in}]", "tests: [{files: '" + folder + "/*.in'}]",
          "tests: [{input: 1, answer: 1, work_files: " + folder + "}]",
          one_test + "statement: " + folder + "/notes.md",
          one_test + "reference: " + folder + "/secret.py",
          one_test + "validator: " + folder + "/secret.py",
          one_test + "checker: {protocol: icpc, program: " + folder + "/secret.py}",
          one_test + "generators: {gen: " + folder + "/secret.py}",
          one_test + "submissions: {" + folder + "/secret.py: WA}"}) {
      SCOPED_TRACE(yaml);
      set({{"judge.yaml", yaml}});
      expect_refusal(grade("problem"), "private");
    }
  }
}

TEST_F(Reading, RefusesALinkOutOfAnyFormat) {
  const std::vector<std::pair<Files, std::string>> packages{
      {{{"judge.yaml", "tests: [{files: 1.in}]"}, {"1.ans", "1"}}, "1.in"},
      {{{"judge.yaml", "tests: [{files: 1.in}]"}, {"1.in", "1"}}, "1.ans"},
      {{{"judge.yaml", one_test}}, "statement.md"},
      {{{"1.in", "1"}}, "1.out"},
      {{{"problem.yaml", "name: x"}, {"data/secret/1.in", "1"}}, "data/secret/1.ans"},
      {{{"init.yml", "test_cases: [{in: 1.in, out: 1.out, points: 1}]"}, {"1.in", "1"}}, "1.out"}};
  for (const auto& [files, link] : packages) {
    set(files);
    fs::create_symlink(outside + "/1.in", cli.files / "problem" / link);
    expect_refusal(grade("problem"), fs::path(link).filename());
  }
}

TEST_F(Reading, KeepsWhatAProgramIncludesInside) {
  for (const std::string& folder : {outside, std::string("../private")}) {
    set({{"judge.yaml", one_test + "checker: {program: check.c, protocol: icpc}"},
         {"check.c", "#include \"" + folder + "/secret.h\"\nint main() {}"}});
    expect_refusal(grade("problem"), "secret.h");
  }
}

TEST_F(Reading, AFolderReadsItsRepositoryAndWhatTheUserAllows) {
  set({{"judge.yaml", "tests: [{files: ../private/1.in}]"}});
  EXPECT_THAT(grade("problem").err, HasSubstr("--allow-path"));
  EXPECT_EQ(grade("problem", {"--allow-path", "private"}).exit_code, 1);
  cli.environment["JUDGE_ALLOW_PATH"] = outside;
  EXPECT_EQ(grade("problem").exit_code, 1);
  cli.environment.erase("JUDGE_ALLOW_PATH");
  cli.files.write_all(".git", {{"1.in", kPrivateText}, {"1.ans", kPrivateText}});
  EXPECT_EQ(grade("problem").exit_code, 1);

  set({{"judge.yaml", "tests: [{files: ../.git/1.in}]"}});
  expect_refusal(grade("problem"), ".git");
}

TEST_F(Reading, AHomeFolderInGitIsNoPackagesRepository) {
  cli.files.write(".git/HEAD", "");
  cli.environment["HOME"] = cli.files.path();
  set({{"judge.yaml", "tests: [{files: ../private/1.in}]"}});
  expect_refusal(grade("problem"), "private");
}

TEST_F(Reading, AnArchiveReadsOnlyWhatItHolds) {
  cli.files.write(".git/HEAD", "");
  set({{"judge.yaml", "tests: [{files: " + outside + "/1.in}]"}});
  pack_archive(cli.files / "problem", cli.files / "problem.zip");
  expect_refusal(grade("problem.zip", {"--allow-path", "private"}), "private");
}

TEST_F(Reading, ADamagedTarLosesNoTestUnnoticed) {
  set({{"1.in", "1"}, {"1.out", "1"}, {"2.in", "2"}, {"2.out", "2"}});
  pack_archive(cli.files / "problem", cli.files / "problem.tar");
  std::string bytes = cli.files.read("problem.tar");
  for (const char* name : {"2.in", "2.out"}) bytes[bytes.find(name)] = '3';
  cli.files.write("problem.tar", bytes);
  const Finished result = grade("problem.tar");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("cannot unpack problem.tar: Damaged"));
}

}  // namespace
}  // namespace judge::test
