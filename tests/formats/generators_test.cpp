// BAPCtools' generators.yaml, and its answer validators.

#include "base/text.hpp"
#include "support/packages.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

const std::string kRulesHead = "solution: /submissions/accepted/right.c\n";

class Generators : public Package {
 protected:
  static Files package(const std::string& rules, const Files& more = {}) {
    return changed(
        {{"problem.yaml",
          "problem_format_version: 2025-09\nlimits: {time_limit: 5}\nconstants: {most: 99}"},
         {"generators/generators.yaml", kRulesHead + rules},
         {"generators/say.sh", "echo $*"},
         {"input_validators/valid.ctd", "INT(0, {{most}}) NEWLINE"},
         {"submissions/accepted/right.c", kTwice}},
        more);
  }

  /// "NAME INPUT ANSWER" for each test.
  [[nodiscard]] Words tests() const {
    const Finished result = cli.run({"generate", "--json", "problem", "--out", "out"});
    Words lines = result.each("/tests", "name");
    for (std::string& name : lines) {
      const auto read = [&](const char* extension) {
        return cli.files.read(fmt::format("out/{}.{}", name, extension));
      };
      name = on_one_line(fmt::format("{} {} {}", name, read("in"), read("ans")));
    }
    return lines;
  }
};

TEST_F(Generators, NamesAndMakesTestsAsTheRulesSay) {
  set(package(R"(generators: {both: [files.sh]}
data:
  secret:
    data:
      - ~: say.sh {{most}}
      - many: {generate: "say.sh {count}", count: 9..=10}
      - inner:
          include: [first]
          data: {b: {copy: manual/b}, a: "both {name}"}
      - other: {in: "4", solution: /generators/zero.sh}
  sample:
    data:
      - first: {in: "1", ans: "2"}
)",
              {{"generators/manual/b.in", "7\r\n"},
               {"generators/files.sh", "echo 5 > $1.in; echo 11 > $1.ans; echo ignored"},
               {"generators/zero.sh", "echo 0"}}));
  EXPECT_THAT(tests(),
              ElementsAre("sample/1-first 1 2", "secret/1-inner/1-first 1 2",
                          "secret/1-inner/a 5 11", "secret/1-inner/b 7 14", "secret/2 99 198",
                          "secret/3-many-09 9 18", "secret/4-many-10 10 20", "secret/5-other 4 0"));
}

TEST_F(Generators, TakesAStatementsTitleFromTheSettings) {
  for (const char* title : {"\\problemname{\\problemyamlname}", "\\problemname{}"}) {
    set(with_tests({{"problem.yaml", "name: {en: Twice, nl: 2 & meer}\nlimits: {time_limit: 5}"},
                    {"problem_statement/problem.nl.tex", title + std::string(" Tekst")}},
                   {{"data/secret/1", 1}}));
    EXPECT_EQ(cli.run({"statement", "problem", "--out", "out.html"}).err, "");
    EXPECT_THAT(cli.files.read("out.html"), HasSubstr("<h1>2 &#38; meer</h1>"));
    fs::remove_all(cli.files / "sent");
    ASSERT_EQ(cli.run({"export", "problem", "--to", "icpc", "--out", "sent"}).exit_code, 0);
    EXPECT_EQ(cli.files.read("sent/problem_statement/problem.nl.tex"),
              "\\problemname{2 \\& meer} Tekst");
  }
}

const std::string kInPypy = "import sys\nprint(int(input()) * (2 if 'PyPy' in sys.version else 3))";
const std::string kNamesItsPython = "import sys\nprint(1 if 'PyPy' in sys.version else 2)";

TEST_F(Generators, RunsPythonInPypyUnlessTheContestSaysOtherwise) {
  if (const std::string missing = missing_tool_for("pypy"); !missing.empty())
    GTEST_SKIP() << missing;
  set(package("data: {secret: {data: {a: which.py, b: which.cpy}}}",
              {{"generators/which.py", kNamesItsPython},
               {"generators/which.cpy", kNamesItsPython},
               {"submissions/accepted/fast.py", kInPypy},
               {"submissions/accepted/folder/main.py", kInPypy},
               {"submissions/wrong_answer/usual.cpy", kInPypy}}));
  const auto verdict = [&](const Words& options) {
    return cli.grade({{"a.py", kInPypy}}, options).at("/submissions/0/verdict");
  };
  EXPECT_THAT(tests(), ElementsAre("secret/a 1 2", "secret/b 2 4"));
  EXPECT_THAT(errors(), IsEmpty());
  EXPECT_EQ(verdict({}), "AC");
  EXPECT_EQ(verdict({"--language", "python"}), "WA");
  cli.files.write("class/ada/a.py", kInPypy);
  EXPECT_THAT(cli.run({"grade", "problem", "--class", "class"}).out, HasSubstr("100"));
  EXPECT_THAT(cli.run({"export", "problem", "--to", "judge", "--out", "ours"}).err,
              HasSubstr("pass --language pypy"));
  EXPECT_THAT(errors("ours"), IsEmpty());

  for (const char* languages : {"cpython3: {priority: 900}", "python3: {run: 'python3 {mainfile}'}",
                                "python3: {files: '*.py3'}"}) {
    cli.files.write("languages.yaml", languages);
    EXPECT_EQ(verdict({}), "WA") << languages;
  }

  // The file alone marks a contest as one of BAPCtools, unless it is ours.
  set(with_tests({{"problem.yaml", "limits: {time_limit: 5}"}}, {{"data/secret/1", 1}}));
  cli.files.write("languages.yaml", "version: 1\nlanguages: {python: {run: x}}");
  EXPECT_EQ(verdict({}), "WA");
  cli.files.write("languages.yaml",
                  "cpp:\n  compile: g++ -O2 -Wall -DFAST -o {binary} {files} -lgmp");
  EXPECT_EQ(verdict({}), "AC");
  EXPECT_THAT(cli.grade({{"a.py", kInPypy}}).err,
              HasSubstr("languages.yaml:2:12: programs are compiled without -DFAST -lgmp;"));
}

TEST_F(Generators, FallsBackOnCPythonWithAWarning) {
  set(package("data: {secret: {data: {a: {generate: which.py, ans: '4'}}}}",
              {{"generators/which.py", kNamesItsPython}}));
  CommandLine shell;
  shell.program = "python3";
  const fs::path python(trim(shell.run({"-c", "import sys; print(sys.executable)"}).out));
  fs::create_directory(cli.files / "bin");
  fs::create_symlink(python, cli.files / "bin/python3");
  cli.environment["PATH"] = cli.files / "bin";
  const Finished graded = cli.grade({{"a.py", "print(2 * int(input()))"}});
  EXPECT_EQ(graded.at("/submissions/0/verdict"), "AC");
  EXPECT_THAT(graded.err, HasSubstr("install pypy3"));
}

// Each is the SHA-512 of the salt, the count and the command, modulo 2^31.
TEST_F(Generators, GivesTheSeedsOfBapcTools) {
  set(package(R"(data:
  secret:
    data:
      a: say.sh {seed}
      b: {generate: "say.sh {seed:1}", count: 2, random_salt: abc}
      c: {generate: "odd.sh {seed}", retries: 2}
)",
              {{"generators/odd.sh", "(( $1 % 2 )) && echo $1"},
               {"submissions/accepted/right.c", printing("0L")}}));
  EXPECT_THAT(tests(), ElementsAre("secret/a 1940288092 0", "secret/b-1 289055634 0",
                                   "secret/b-2 324937356 0", "secret/c 559694841 0"));
}

TEST_F(Generators, StartsAValidatorAsAGeneratorByItsPath) {
  set(package("data: {secret: {data: {a: both.c}}}",
              {{"generators/both.c",
                "#include <stdio.h>\n#include <string.h>\nint main(int n, char** w) { "
                "puts(strstr(w[0], \"generators/\") ? \"3\" : \"4\"); }"}}));
  EXPECT_THAT(tests(), ElementsAre("secret/a 3 6"));
}

TEST_F(Generators, TakesBuiltFilesHoweverTheyAreNumbered) {
  set(with_tests(package("data: {sample: {data: [{a: {in: '1'}}]}, secret: {data: [{a: say.sh 2}, "
                         "{a: say.sh 3}, {b: say.sh 4}]}}"),
                 {{"data/sample/1-a", 8},
                  {"data/secret/1-a", 2},
                  {"data/secret/2-a", 30},
                  {"data/secret/by-hand", 6}}));
  EXPECT_THAT(tests(), ElementsAre("sample/1-a 1 2", "secret/1-a 2 4", "secret/2-a 30 60",
                                   "secret/4-b 4 8", "secret/by-hand 6 12"));
  EXPECT_THAT(findings(), ElementsAre("warning package problem", "warning stale-test secret/2-a"));
}

TEST_F(Generators, AppliesSettingsAndListedCases) {
  set(package(
      R"(data:
  secret:
    test_group.yaml: {output_validator_args: [float_absolute_tolerance, "1"]}
    data:
      near: say.sh 2
      exact: {in: "30", yaml: {output_validator_args: []}}
  invalid_input: {data: {large: say.sh 100, fine: say.sh 5}}
  invalid_answer: {data: {odd: {in: "1", ans: "3"}, even: {in: "1", ans: "4"}}}
)",
      {{"answer_validators/even.sh", "read -r n; (( n % 2 == 0 )) && [[ -s $1 ]] && exit 42"}}));
  EXPECT_THAT(results({printing("2 * n + (n < 9)"), printing("2 * n + 1")}),
              ElementsAre("AC 100/100", "WA 0/100"));
  EXPECT_THAT(findings(), ElementsAre("warning weak-validator invalid_input/fine",
                                      "warning weak-validator invalid_answer/even"));
}

TEST_F(Generators, AnswerValidatorsSeeEveryAnswer) {
  set(package("data: {secret: {data: {a: say.sh 2, b: say.sh 60}}}",
              {{"answer_validators/small.ctd", "INT(0, 99) NEWLINE"}}));
  EXPECT_THAT(errors(), ElementsAre("error invalid-answer secret/b"));
  EXPECT_EQ(cli.run({"export", "problem", "--to", "judge", "--out", "copy"}).exit_code, 0);
  EXPECT_THAT(errors("copy"), ElementsAre("error invalid-answer secret/b"));
}

TEST_F(Generators, SavesAFoundTestAsARule) {
  const std::string wrong = printing("n > 20 ? 0 : 2 * n");
  cli.files.write("wrong.c", wrong);
  std::string nine;
  for (int n = 1; n <= 9; ++n) nine += fmt::format("      - a: say.sh {}\n", n);
  for (const std::string& list :
       {"\n" + nine, std::string("\n      a: say.sh 1\n      z:\n        in: '2'\n"),
        std::string(" {a: say.sh 1}\n")}) {
    set(package("data:\n  secret:\n    data:" + list + "  sample: {data: {b: say.sh 20}}\n"));
    ASSERT_EQ(cli.run({"generate", "problem"}).exit_code, 0);
    const Finished result =
        cli.run({"stress", "problem", "wrong.c", "--save", "--json", "--seed", "1"});
    EXPECT_THAT(result.at("/saved/test"), HasSubstr("stress-1")) << result.err;
    EXPECT_THAT(cli.files.read("problem/generators/generators.yaml"),
                HasSubstr("stress-1: {copy: manual/stress-1}"));
    EXPECT_THAT(results({wrong}), ElementsAre("WA 0/100"));
    EXPECT_EQ(cli.run({"generate", "problem", "--check"}).exit_code, 0) << list;
  }
}

TEST_F(Generators, NamesTheLineOfAFaultyRule) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"{a: shout.sh 1}", "generators.yaml:2:27: \"shout.sh\" is missing"},
      {"{a: {copy: gone}}", "generators/gone.in does not exist"},
      {"{../a: say.sh 1}", "cannot be the name of a file"},
      {"{a: {generate: say.sh, count: 5..=1}}", "give from 1 to 1000 values"},
      {"[{a: say.sh 1, b: say.sh 2}]", "one name with its rule"},
      {"{g: {include: [nothing]}}", "no test or group before this is named \"nothing\""}};
  for (const auto& [list, message] : cases)
    EXPECT_THAT(refusal_of(package(fmt::format("data: {{secret: {{data: {}}}}}", list))),
                HasSubstr(message));
}

}  // namespace
}  // namespace judge::test
