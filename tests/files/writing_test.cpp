#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class Writing : public testing::Test {
 protected:
  Writing() { cli.files.write("one.py", "print(1)"); }

  /// Every file below a folder, with its content.
  [[nodiscard]] Files content_of(const std::string& folder) const {
    Files files;
    for (const auto& entry : fs::recursive_directory_iterator(cli.files / folder)) {
      if (entry.is_regular_file())
        files[entry.path().lexically_relative(cli.files / folder)] = cli.files.read(entry.path());
    }
    return files;
  }

  void expect_refusal(const Words& command, const std::string& reason) const {
    const Files before = content_of("problem");
    const Finished result = cli.run(command);
    EXPECT_EQ(result.exit_code, 2) << result.out;
    EXPECT_THAT(result.err, HasSubstr(reason));
    EXPECT_EQ(content_of("problem"), before);
  }

  void set_tests(const std::string& tests) const {
    cli.files.write("problem/judge.yaml", "tests: [" + tests + ']');
  }

  CommandLine cli;
};

TEST_F(Writing, GenerateLeavesTheSettersOwnDataAlone) {
  set_tests("{files: 'tests/*.in'}");
  cli.files.write_all("problem/tests", {{"01.in", "1\r\n"}, {"01.ans", "1\n"}});
  expect_refusal({"generate", "problem", "--out", "problem"}, "it is an input of this command");

  cli.files.write("problem/tests/01.in", "1\n");
  fs::rename(cli.files / "problem/tests/01.ans", cli.files / "problem/tests/01.out");
  expect_refusal({"generate", "problem", "--out", "problem"}, "01.ans");

  set_tests("{files: '**/*.in'}");
  expect_refusal({"generate", "problem", "--out", "problem/out"}, "cannot write problem/out/");
}

TEST_F(Writing, GenerateReplacesNoFileThatItDidNotWrite) {
  set_tests("{input: 1, answer: 1}");
  cli.files.write("out/tests/01.in", "mine");
  expect_refusal({"generate", "problem", "--out", "out"}, "another file has that name");
  EXPECT_EQ(content_of("out"), (Files{{"tests/01.in", "mine"}}));
}

TEST_F(Writing, FollowsNoLink) {
  set_tests("{input: 1, answer: 1}");
  cli.files.write("elsewhere/01.in", "mine");
  fs::create_directories(cli.files / "by-file/tests");
  fs::create_symlink(cli.files / "elsewhere/01.in", cli.files / "by-file/tests/01.in");
  fs::create_directory(cli.files / "by-folder");
  fs::create_symlink(cli.files / "elsewhere", cli.files / "by-folder/tests");
  fs::create_symlink(cli.files / "elsewhere/01.in", cli.files / "report.json");
  expect_refusal({"generate", "problem", "--out", "by-file"}, "is a link");
  expect_refusal({"generate", "problem", "--out", "by-folder"}, "is a link");
  expect_refusal({"grade", "problem", "one.py", "--report", "report.json"}, "is a link");
  EXPECT_EQ(content_of("elsewhere"), (Files{{"01.in", "mine"}}));
}

TEST_F(Writing, GenerateRemovesItsOwnStaleFilesAndNoOthers) {
  set_tests("{input: 1, answer: 1}, {input: 2, answer: 2}, {input: 3, answer: 3}");
  ASSERT_EQ(cli.run({"generate", "problem", "--out", "out"}).exit_code, 0);
  cli.files.write_all("out/tests", {{"03.in", "edited"}, {"04.in", "mine"}});
  set_tests("{input: 5, answer: 5}");
  ASSERT_EQ(cli.run({"generate", "problem", "--out", "out"}).exit_code, 0);
  EXPECT_EQ(content_of("out/tests"),
            (Files{{"01.in", "5\n"}, {"01.ans", "5\n"}, {"03.in", "edited"}, {"04.in", "mine"}}));
}

TEST_F(Writing, ExportDoesNotSpoilAFolderOfPairs) {
  cli.files.write_all("problem", {{"1.in", "1\n"}, {"1.out", "1\n"}});
  for (const char* format : {"judge", "icpc"})
    expect_refusal({"export", "problem", "--to", format, "--out", "problem/new"}, "cannot write");
  EXPECT_EQ(cli.run({"grade", "problem", "one.py"}).exit_code, 0);
}

TEST_F(Writing, AReportReplacesNoInputAndBecomesNone) {
  set_tests("{input: 1, answer: 1}");
  expect_refusal({"grade", "problem", "one.py", "--report", "problem/statement.html"},
                 "the problem would take it");
  cli.files.write("problem/statement.html", "<p>Print 1.");
  for (const char* command : {"verify", "validate", "mutate"}) {
    expect_refusal({command, "problem", "--report", "problem/../problem/statement.html"},
                   "it is an input of this command");
  }
  cli.files.write("program.json", "print(1)");
  expect_refusal({"run", "program.json", "--language", "python", "--report", "program.json"},
                 "it is an input of this command");
}

TEST_F(Writing, AReplacedFileKeepsItsModeAndItsOtherNames) {
  set_tests("{input: 1, answer: 1}");
  const fs::path report = cli.files.write("marks.csv", "old", 0600);
  fs::create_hard_link(report, cli.files / "backup.csv");
  ASSERT_EQ(cli.run({"grade", "problem", "one.py", "--report", "marks.csv"}).exit_code, 0);
  EXPECT_THAT(cli.files.read("marks.csv"), HasSubstr("one.py"));
  EXPECT_EQ(fs::status(report).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(cli.files.read("backup.csv"), "old");
}

TEST_F(Writing, MutateSavesIntoAnIcpcPackageAllOrNothing) {
  cli.files.write_all(
      "problem", {{"problem.yaml", "name: Sign"},
                  {".timelimit", "2"},
                  {"data/secret/1.in", "5\n"},
                  {"data/secret/1.ans", "1\n"},
                  {"input_validators/valid.py",
                   "import re, sys\nsys.exit(42 if re.fullmatch(r'-?[1-9]\\n|0\\n', "
                   "sys.stdin.read()) else 43)"},
                  {"submissions/accepted/sign.py", "n = int(input())\nprint(1 if n > 0 else 0)"}});
  const Finished saved = cli.run({"mutate", "problem", "--save", "--json"});
  EXPECT_EQ(saved.exit_code, 1) << saved.err;
  EXPECT_TRUE(fs::exists(cli.files / "problem/data/secret/mutant-1.ans"));
  EXPECT_EQ(cli.run({"mutate", "problem"}).exit_code, 0);
}

TEST_F(Writing, CleaningTheCacheLeavesOtherFilesInItsFolder) {
  const Files own{{"v1/data/1.in", "mine"}, {"v1/scratch/notes/a.txt", "mine"}};
  cli.files.write_all("cache", own);
  ASSERT_EQ(cli.run({"cache", "clean"}).exit_code, 0);
  for (const auto& [name, text] : own) EXPECT_EQ(cli.files.read("cache/" + name), text);
}

}  // namespace
}  // namespace judge::test
