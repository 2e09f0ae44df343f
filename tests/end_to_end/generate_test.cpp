#include <fmt/core.h>

#include "base/encoding.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class Generate : public testing::Test {
 protected:
  Generate() {
    cli.files.write(".judge-root", "");
    cli.files.write("common/step.h", "#define STEP 1");
    cli.files.write("problem/gen.c",
                    "#include <stdio.h>\n#include <stdlib.h>\n#include \"../common/step.h\"\n"
                    "int main(int n, char** a) { printf(\"%d\\n\", atoi(a[1]) * STEP); }");
    cli.files.write("problem/double.py", "print(2 * int(input()))");
    cli.files.write("problem/valid.py",
                    "import sys\nsys.exit(42 if int(input()) > 0 else 'n must be positive')");
    set_tests("{name: t, run: 'gen {index}', count: 2}, {input: 5, answer: 10}");
  }

  void set_tests(const std::string& tests, const std::string& more = "") const {
    cli.files.write(
        "problem/judge.yaml",
        fmt::format("reference: double.py\nvalidator: valid.py\ngenerators: {{gen: gen.c}}\n"
                    "tests: [{}]\n{}",
                    tests, more));
  }

  [[nodiscard]] std::string problem_error() const {
    const Finished result = cli.grade({{"a.py", ""}});
    EXPECT_EQ(result.exit_code, 2) << result.out;
    return result.err;
  }

  CommandLine cli;
};

TEST_F(Generate, WritesTheDataAndTheLock) {
  const Finished result = cli.run({"generate", "problem", "--out", "out", "--json"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.each("/tests", "name"), ElementsAre("tests/t-01", "tests/t-02", "tests/03"));
  EXPECT_EQ(cli.files.read("out/tests/t-02.in"), "2\n");
  EXPECT_EQ(cli.files.read("out/tests/t-02.ans"), "4\n");
  // The SHA-256 of "2\n".
  EXPECT_THAT(cli.files.read("problem/judge.lock"),
              HasSubstr("53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3"));
}

TEST_F(Generate, ProblemsInOneFolderKeepTheirOwnLocks) {
  cli.files.write("set/a.yaml", "tests: [{input: 1, answer: 2}]");
  cli.files.write("set/broken.yaml", "[");
  cli.run({"generate", "set/a.yaml"});
  const std::string first = cli.files.read("set/judge.lock");

  cli.files.write("set/b.yaml", "tests: [{input: 3, answer: 4}]");
  EXPECT_THAT(cli.run({"generate", "set/b.yaml"}).out, HasSubstr("set/b.yaml.lock is created"));
  EXPECT_EQ(cli.files.read("set/judge.lock"), first);
  EXPECT_EQ(cli.run({"generate", "set/a.yaml", "--check"}).exit_code, 0);
  EXPECT_EQ(cli.run({"generate", "set/b.yaml", "--check"}).exit_code, 0);

  cli.run({"generate", "set/a.yaml"});
  cli.files.write("set/judge.yaml", "tests: [{input: 5, answer: 6}]");
  EXPECT_THAT(cli.run({"generate", "set"}).out, HasSubstr("set/judge.lock is updated"));
  EXPECT_EQ(cli.files.read("set/a.yaml.lock"), first);
  cli.files.write("set/a.yaml", "tests: [{input: 1, answer: 7}]");
  EXPECT_THAT(cli.run({"generate", "set/a.yaml", "--check"}).out,
              HasSubstr("set/a.yaml.lock differs"));
}

TEST_F(Generate, CheckWritesNothingAndNoticesAChangedHeader) {
  EXPECT_EQ(cli.run({"generate", "problem", "--check"}).exit_code, 1);
  EXPECT_FALSE(fs::exists(cli.files / "problem/judge.lock"));
  cli.run({"generate", "problem"});
  const std::string lock = cli.files.read("problem/judge.lock");
  EXPECT_EQ(cli.run({"generate", "problem", "--check"}).exit_code, 0);

  cli.files.write("common/step.h", "#define STEP 2");
  const Finished changed = cli.run({"generate", "problem", "--check"});
  EXPECT_EQ(changed.exit_code, 1);
  EXPECT_THAT(changed.out, HasSubstr("tests/t-01: input changed"));
  EXPECT_THAT(cli.grade({{"a.py", ""}}).err, HasSubstr("warning: the data differs"));
  EXPECT_EQ(cli.files.read("problem/judge.lock"), lock);
}

TEST_F(Generate, RunsAGeneratorOnceButCheckRunsItAgain) {
  cli.files.write("problem/gen.c",
                  "#include <stdio.h>\n#include <sys/random.h>\n"
                  "int main() { unsigned long n; getrandom(&n, 8, 0); printf(\"%lu\", n); }");
  cli.run({"generate", "problem"});
  EXPECT_EQ(cli.run({"generate", "problem", "--json"}).at("/changes"), "[]");
  EXPECT_EQ(cli.run({"generate", "problem", "--check"}).exit_code, 1);
}

TEST_F(Generate, GradingWritesNothingIntoTheProblem) {
  const auto before = fs::last_write_time(cli.files / "problem");
  EXPECT_EQ(cli.run({"grade", "problem", "problem/double.py"}).exit_code, 0);
  EXPECT_EQ(fs::last_write_time(cli.files / "problem"), before);
}

TEST_F(Generate, NormalisesDataFilesUnlessTheyAreBinary) {
  cli.files.write("problem/1.in", std::string(kUtf8Bom) + "a\r\nb");
  cli.files.write("problem/1.ans", encode("한\r\n", "UTF-16"));
  for (const char* checker : {"tokens", "lines", "unordered-lines", "float"}) {
    cli.files.write("problem/judge.yaml",
                    fmt::format("checker: {}\ntests: [{{files: 1.in}}]", checker));
    EXPECT_EQ(
        cli.grade({{"a.py", "assert open(0, 'rb').read() == b'a\\nb'\nprint('한')"}}).exit_code, 0)
        << checker;
  }
  cli.files.write("problem/judge.yaml", "tests: [{files: 1.in, binary: true}]");
  cli.run({"generate", "problem", "--out", "out"});
  EXPECT_EQ(cli.files.read("out/tests/1.in"), cli.files.read("problem/1.in"));
}

TEST_F(Generate, AFaultOfTheProblemIsNamedAndNeverAVerdict) {
  set_tests("{input: 1}, {input: 0}");
  EXPECT_THAT(problem_error(), HasSubstr("judge.yaml:4:21: test tests/02: the validator rejects "
                                         "the input (exit code 1): n must be positive"));
  set_tests("{input: 1, answer: 3}");
  EXPECT_THAT(
      problem_error(),
      HasSubstr(
          "the reference disagrees with the given answer: line 1, token 1: expected 3, got 2"));
  set_tests("{run: gen}");
  EXPECT_THAT(problem_error(),
              HasSubstr("the generator command \"gen\" failed: killed by SIGSEGV"));
  set_tests("{input: 50000}", "limits: {output: 4 bytes}");
  EXPECT_THAT(problem_error(), HasSubstr("the reference's answer exceeds the output limit"));
  set_tests("{input: 1}");
  cli.files.write("problem/double.py", "print(1 / 0)");
  EXPECT_THAT(problem_error(),
              AllOf(HasSubstr("the reference failed"), HasSubstr("ZeroDivisionError")));
  cli.files.write("problem/double.py",
                  "import threading\nthreading.Thread(target=lambda: 1 / 0).start()");
  EXPECT_THAT(problem_error(), HasSubstr("the reference failed: a thread crashed"));
  cli.files.write("problem/double.py", "print(");
  EXPECT_THAT(problem_error(), HasSubstr("judge.yaml:1:12: the reference does not compile"));
}

}  // namespace
}  // namespace judge::test
