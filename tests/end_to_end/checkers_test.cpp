#include <fmt/core.h>

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class Checkers : public testing::Test {
 protected:
  /// Each test's input is a line of Python that the checker runs.
  Finished rule(const std::string& settings, const Words& lines) const {
    cli.files.write("problem/check.py",
                    "import os, sys, time\n"
                    "def say(text, code): print(text, file=sys.stderr); sys.exit(code)\n"
                    "def put(name, text): open(sys.argv[3] + name, 'w').write(text)\n"
                    "exec(open(sys.argv[1]).read())");
    std::string yaml = fmt::format(
        "checker: {{program: check.py, {}}}\ngroups:\n- score: sum\n  points: {}\n  tests:\n",
        settings, 10 * lines.size());
    for (const std::string& line : lines)
      yaml += fmt::format("  - answer: expected\n    input: |\n      {}\n", line);
    cli.files.write("problem/judge.yaml", yaml);
    return cli.grade({{"a.c", "#include <stdio.h>\nint main() { puts(\"got\"); }"}});
  }

  static Words each_test(const Finished& result, const char* member) {
    return result.each("/submissions/0/tests", member);
  }

  CommandLine cli;
};

TEST_F(Checkers, FollowTestlibsProtocol) {
  const Finished result = rule(
      "protocol: testlib, arguments: --group 1",
      {"say(' '.join([open(p).read().strip() for p in sys.argv[2:4]] + sys.argv[4:]), 0)",
       "say('wrong answer no', 1)", "say('', 2)", "say('points 0.25 close', 7)",
       "say('points 1.0', 7)", "say('points 0', 7)", "say('partially correct (3) a little', 3)"});
  EXPECT_THAT(each_test(result, "verdict"), ElementsAre("AC", "WA", "WA", "PC", "AC", "WA", "PC"));
  EXPECT_EQ(each_test(result, "message")[0], "got expected --group 1");
  EXPECT_EQ(each_test(result, "message")[1], "wrong answer no");
  EXPECT_EQ(result.at("/submissions/0/score"), "22.8");
  EXPECT_THAT(each_test(rule("protocol: testlib, points: 50", {"say('points 10', 7)"}), "credit"),
              ElementsAre("0.2"));
}

TEST_F(Checkers, AreNotOverruledByTheContestantsTextThatTheyRepeat) {
  const Finished result =
      rule("protocol: testlib", {"say('got\\npartially correct (100)', 1)",
                                 "say('wrong answer\\npartially correct (1)', 1)",
                                 "say('got Traceback (most recent call last)', 1)"});
  EXPECT_THAT(each_test(result, "verdict"), Each("WA"));
}

TEST_F(Checkers, FollowTheIcpcProtocol) {
  const Finished result =
      rule("protocol: icpc",
           {"put('judgemessage.txt', input() + open(sys.argv[2]).read()); exit(42)",
            "put('teammessage.txt', 'no'); exit(43)",
            "put('score_multiplier.txt', '0.5\\n'); exit(42)", "put('score.txt', '2'); exit(42)"});
  EXPECT_THAT(each_test(result, "verdict"), ElementsAre("AC", "WA", "PC", "PC"));
  EXPECT_THAT(each_test(result, "message"), ElementsAre("gotexpected", "no", "", ""));
  EXPECT_EQ(result.at("/submissions/0/score"), "17");
}

TEST_F(Checkers, RuleByTheirExitCodeWhateverTheyPrint) {
  const std::string trace = "Traceback (most recent call last):\\n";
  const auto saying = [&](const char* words, int code) {
    return fmt::format("say('{}{}', {})", trace, words, code);
  };
  EXPECT_THAT(each_test(rule("protocol: icpc", {saying("", 43), saying("", 42),
                                                "put('score_multiplier.txt', '0'); exit(42)"}),
                        "verdict"),
              ElementsAre("WA", "AC", "PC"));
  EXPECT_THAT(
      each_test(rule("protocol: testlib", {saying("", 0), saying("", 2), saying("wrong answer", 1),
                                           saying("points 0.5", 7)}),
                "verdict"),
      ElementsAre("AC", "WA", "WA", "PC"));
  EXPECT_THAT(each_test(rule("protocol: exit-code", {"1 / 0", "import no_such_module"}), "verdict"),
              ElementsAre("WA", "JE"));
}

TEST_F(Checkers, RefuseOptionsThatCouldHaveNoEffect) {
  EXPECT_THAT(rule("protocol: exit-code, points: 5", {"pass"}).err,
              HasSubstr("only accepts or rejects"));
  cli.files.write("problem/judge.yaml", "tests: [{input: 1, answer: 1, checker_arguments: 1e-6}]");
  EXPECT_THAT(cli.run({"validate", "problem"}).err, HasSubstr("only a program takes arguments"));
}

TEST(Validators, ThatCannotStartAreNotTakenToRejectTheInput) {
  const CommandLine cli;
  const auto validate = [&](const std::string& name, const char* text) {
    cli.files.write("problem/" + name, text);
    cli.files.write("problem/judge.yaml",
                    fmt::format("validator: {}\ntests: [{{input: 1, answer: 1}}]", name));
    return cli.run({"validate", "problem"});
  };
  for (const Finished& result :
       {validate("v.py", "import no_such_module"), validate("v.sh", "no-such-command")}) {
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr("the validator cannot start"));
  }
  EXPECT_THAT(validate("v.py", "assert input() == '2'").out, HasSubstr("invalid-input"));
}

TEST_F(Checkers, AFaultIsNeverTheContestants) {
  const Finished testlib =
      rule("protocol: testlib, time: 1s",
           {"os.abort()", "while True: pass", "time.sleep(99)", "say('FAIL bad answer', 3)",
            "exit(42)", "say('points 2', 7)", "say('points nan', 7)", "exit(7)", "1 / 0"});
  const Finished icpc = rule(
      "protocol: icpc",
      {"exit(0)", "1 / 0", "put('score.txt', '11'); exit(42)", "put('nextpass.in', ''); exit(42)"});
  for (const Finished& result : {testlib, icpc}) {
    EXPECT_THAT(each_test(result, "verdict"), Each("JE")) << result.out;
    EXPECT_EQ(result.exit_code, 3);
  }
  EXPECT_THAT(each_test(testlib, "message")[3], HasSubstr("FAIL bad answer"));
}

TEST_F(Checkers, DecideWhetherTheReferenceAgreesWithAGivenAnswer) {
  cli.files.write("problem/check.py", "import sys\nsys.exit(42 if int(input()) % 2 == 0 else 43)");
  cli.files.write("problem/judge.yaml",
                  "reference: r.py\nchecker: {program: check.py, protocol: icpc}\ntests: [{input: "
                  "x, answer: 2}]");
  cli.files.write("problem/r.py", "print(4)");
  EXPECT_EQ(cli.run({"generate", "problem"}).exit_code, 0);
  cli.files.write("problem/r.py", "print(5)");
  EXPECT_THAT(cli.run({"generate", "problem"}).err, HasSubstr("the reference disagrees"));
}

TEST_F(Checkers, CanAskForAnotherPass) {
  cli.files.write("problem/check.py", R"(
import os, sys
word, feedback, output = open(sys.argv[1]).read().split(), sys.argv[3], input()
assert not os.path.exists(feedback + 'nextpass.in')
if word[0] == 'encode' or output == 'again':
    open(feedback + 'secret', 'w').write(word[1])
    open(feedback + 'nextpass.in', 'w').write('decode ' + output)
    sys.exit(42)
sys.exit(42 if output == open(feedback + 'secret').read() else 43)
)");
  cli.files.write(
      "problem/judge.yaml",
      "passes: 2\nchecker: {program: check.py, protocol: icpc}\ntests: [{input: encode abc}]");
  const Finished result = cli.grade({{"1-right.py", "print(input().split()[1][::-1])"},
                                     {"2-remembers.py",
                                      "import os\nif not os.path.exists('m'): open('m', "
                                      "'w').write(input().split()[1]); print('x')\n"
                                      "else: print(open('m').read())"},
                                     {"3-crashes-later.py", "assert input()[0] == 'e'\nprint('x')"},
                                     {"4-too-many.py", "print('again')"}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "WA", "RE", "JE"))
      << result.out;
}

TEST(NamedFiles, ReplaceTheStandardStreams) {
  const CommandLine cli;
  const fs::path answer = cli.files.write("answer", "42\n");
  cli.files.write("problem/r.py",
                  "print(2 * int(open('in.txt').read()), file=open('out.txt', 'w'))");
  cli.files.write("problem/judge.yaml",
                  "io: {input: in.txt, output: out.txt}\nlimits: {output: 1, files: 1}\nreference: "
                  "r.py\ntests: [{input: 21}]");
  for (const char* option : {"-j2", "--no-sandbox"}) {
    const Finished result = cli.grade(
        {{"1.c",
          "#include <stdio.h>\nint main() { int n; puts(\"debug\"); freopen(\"in.txt\", \"r\", "
          "stdin); freopen(\"out.txt\", \"w\", stdout);"
          "scanf(\"%d\", &n); printf(\"%d\", 2 * n); }"},
         {"2-prints.py", "print(42)"},
         {"3-links.py", fmt::format("import os\nos.symlink('{}', 'out.txt')", answer.string())},
         {"4-folder.py", "import os\nos.mkdir('out.txt')"},
         {"5-floods.py", "f = open('out.txt', 'w')\nwhile True: f.write('x' * 9999)"}},
        {option});
    EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "WA", "WA", "WA", "OLE"))
        << result.out;
  }
}

TEST(IncludedFiles, GoToSolutionsOfTheirLanguage) {
  const CommandLine cli;
  cli.files.write("problem/include/task.h", "int twice(int n);");
  cli.files.write("problem/include/grader.c",
                  "#include <stdio.h>\n#include \"task.h\"\nint main() { int n; scanf(\"%d\", &n); "
                  "printf(\"%d\", twice(n)); }");
  cli.files.write("problem/include/main.py",
                  "import submission\nprint(submission.twice(int(input())))");
  cli.files.write(
      "problem/include/Grader.java",
      "public class Grader { public static void main(String[] a) {"
      "System.out.println(Task.twice(new java.util.Scanner(System.in).nextInt())); } }");
  cli.files.write("problem/r.py", "def twice(n): return n + n");
  cli.files.write("problem/judge.yaml",
                  "include: include/*\nreference: r.py\ntests: [{input: 21, answer: 42}]");
  cli.files.write("task.h", "#error the problem's header must replace this one");
  const Finished result =
      cli.grade({{"a.c", "#include \"task.h\"\nint twice(int n) { return 2 * n; }"},
                 {"a.java", "public class Task { static int twice(int n) { return 2 * n; } }"},
                 {"a.py", "def twice(n): return 2 * n"}});
  EXPECT_THAT(result.each("/submissions", "verdict"), Each("AC")) << result.out;
}

}  // namespace
}  // namespace judge::test
