// How a setter writes a function problem, and a driver.

#include <fmt/core.h>

#include "base/text.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class WritingFunctions : public testing::Test {
 protected:
  Finished generate(const std::string& yaml) const {
    cli.files.write("problem/judge.yaml", yaml);
    return cli.run({"generate", "problem", "--out", "out"});
  }

  /// The input and then the answer of a problem's only test.
  std::string data_of(const char* arguments, const char* returns, const char* test) const {
    const Finished result = generate(fmt::format(
        "function: {{arguments: {{{}}}, returns: '{}'}}\ntests:\n- {}", arguments, returns, test));
    if (result.exit_code != 0) return result.err;
    return cli.files.read("out/tests/01.in") + cli.files.read("out/tests/01.ans");
  }

  CommandLine cli;
};

TEST_F(WritingFunctions, TestsMayBePastedOrWrittenAsYaml) {
  const char* pair = "nums: 'int[]', target: int";
  for (const char* input :
       {"nums = [2,7], target = 9", "{target: 9, nums: [2, 7]}", "[[2, 7], 9]"}) {
    EXPECT_EQ(data_of(pair, "int[]", fmt::format("input: {}\n  answer: [0,1]", input).c_str()),
              "[2,7]\n9\n[0,1]\n");
  }
  EXPECT_EQ(data_of("a: 'int[]'", "bool", "{input: [1, 2], answer: True}"), "[1,2]\ntrue\n");
  EXPECT_EQ(data_of("a: int", "string[]", "{input: 1, answer: [1, true, 'a', \"b c\"]}"),
            "1\n[\"1\",\"true\",\"a\",\"b c\"]\n");
  EXPECT_EQ(data_of("a: int", "string", "{input: 1, answer: \"10\"}"), "1\n\"10\"\n");
  EXPECT_EQ(data_of("a: 'map<int,char>'", "TreeNode", "{input: {1: x}, answer: [1, null, 2]}"),
            "{\"1\":\"x\"}\n[1,null,2]\n");
  cli.files.write("problem/1.in", "\xEF\xBB\xBFInput: nums = [2,\r\n 7], target = 9\r\n");
  cli.files.write("problem/1.ans", "Output: False\r\n");
  EXPECT_EQ(data_of(pair, "bool", "{files: 1.in, name: '01'}"), "[2,7]\n9\nfalse\n");
  EXPECT_THAT(data_of(pair, "int", "input: target = 9, num = [1]\n  answer: 1"),
              AllOf(HasSubstr("judge.yaml:3:"), HasSubstr("did you mean \"nums\"?")));
}

TEST_F(WritingFunctions, AFaultySignatureIsToldItsFix) {
  const std::pair<const char*, const char*> faults[] = {
      {"function: {arguments: {a: 'int[]'}, returns: void}",
       "name the argument that it \"changes\""},
      {"function: {arguments: {a: 'int[]'}, returns: int, changes: a}", "returns: void"},
      {"function: {arguments: {nums: 'int[]'}, returns: void, changes: num}",
       "did you mean \"nums\""},
      {"function: {arguments: {s: string}, returns: void, changes: s}", "make it a char[]"},
      {"function: {arguments: {a: void}, returns: int}", "cannot be void"},
      {"function: {arguments: {a: map<string,int>}, returns: int}", "with quotes"},
      {"function: {arguments: {a: Node}, returns: int}", "ListNode, TreeNode"},
      {"class: {name: C, methods: {}}", "needs a method"},
      {"class: {name: C, methods: {C: {}}}", "under \"constructor\""},
      {"class: {name: C, methods: {f: {}}}\nfunction: {arguments: {}, returns: int}", "\"class\""}};
  for (const auto& [yaml, fix] : faults) {
    const Finished result = generate(std::string(yaml) + "\ntests: [{input: 1, answer: 1}]");
    EXPECT_EQ(result.exit_code, 2) << yaml;
    EXPECT_THAT(result.err, AllOf(HasSubstr("judge.yaml:"), HasSubstr(fix)));
  }
}

TEST_F(WritingFunctions, AnExportKeepsClassesAndChanges) {
  for (const std::string name : {"flip_board", "echo"}) {
    const fs::path original = source_folder() / "tests/functions/problems" / name;
    ASSERT_EQ(cli.run({"export", original, "--to", "judge", "--out", name}).exit_code, 0);
    EXPECT_EQ(cli.run({"grade", name, original / "ac_plain.py"}).exit_code, 0) << name;
  }
}

TEST_F(WritingFunctions, StubSaysWhyItHasNoCode) {
  const auto error = [&](const char* yaml, Words options) {
    cli.files.write("problem/judge.yaml", std::string(yaml) + "tests: [{input: 1, answer: 1}]");
    options.insert(options.begin(), {"stub", "problem"});
    const Finished result = cli.run(options);
    EXPECT_EQ(result.exit_code, 2);
    return result.err;
  };
  const char* function = "function: {arguments: {a: int}, returns: int}\n";
  EXPECT_THAT(error("", {"--language", "c"}), HasSubstr("no \"function\" or \"class\""));
  EXPECT_THAT(error(function, {}), HasSubstr("--language"));
  EXPECT_THAT(error(function, {"--language", "pascal"}), HasSubstr("Pascal has no driver"));
}

class OwnDriver : public WritingFunctions {
 protected:
  void SetUp() override {
    cli.environment["JUDGE_CONFIG_DIR"] = cli.files / "config";
    set_signature("int");
  }

  void set_signature(const char* type) const {
    cli.files.write(
        "problem/judge.yaml",
        fmt::format("function: {{name: add, arguments: {{a: {}, b: int}}, returns: int}}\n"
                    "tests: [{{input: 'a = 2, b = 3', answer: 5}}]",
                    type));
  }

  /// The example in the manual.
  static std::string manuals_driver() {
    const std::string manual = read_whole(open_file(source_folder() / "docs/drivers.md"));
    const std::size_t start = manual.find("# ---");
    return manual.substr(start, manual.find("```", start) - start);
  }

  const std::string adder = "add() { echo $(($1 + $2)); }";
};

TEST_F(OwnDriver, IsOneFile) {
  cli.files.write("config/drivers/judge_bash.sh.in", manuals_driver());
  const std::string stub = cli.run({"stub", "problem", "--language", "bash"}).out;
  EXPECT_THAT(cli.grade({{"a.sh", adder}, {"b.sh", stub}}).each("/submissions", "verdict"),
              ElementsAre("AC", "WA"));
  set_signature("double");
  EXPECT_THAT(cli.grade({{"a.sh", adder}}).at("/submissions/0/compile_log"),
              HasSubstr("no type for double"));
}

TEST_F(OwnDriver, MayBeNamedInLanguagesYamlAndUsePlaceholders) {
  cli.files.write("config/languages.yaml",
                  "languages: {bash: {driver: {files: mine.sh, entry: mine.sh}}}");
  cli.files.write("config/mine.sh",
                  "source \"$(dirname \"$0\")/@SOURCE@\"; read a; read b\n"
                  "[[ '@ARGUMENT_TYPES@' == 'int, int' ]] && @FUNCTION@ $a $b >&3");
  EXPECT_EQ(cli.grade({{"a.sh", adder}}).exit_code, 0);
}

TEST_F(OwnDriver, ThatIsBrokenIsNotBlamedOnTheContestant) {
  cli.files.write(
      "config/drivers/judge_bash.sh.in",
      replace_all(manuals_driver(), "# entry:", "# checks_signature: true\n# entry:") + "exit 1\n");
  EXPECT_EQ(cli.grade({{"a.sh", adder}}).at("/submissions/0/verdict"), "JE");
}

TEST_F(OwnDriver, EditsTheCodeAndNotItsComments) {
  cli.files.write(
      "config/drivers/judge_bash.sh.in",
      replace_all(
          manuals_driver(), "# entry:",
          "# edits:\n"
          "# - {for: [plus], match: '\\b<%item%>\\s+(\\w+)', replace: '+ $1', unless: never}\n"
          "# entry:"));
  const std::string code = "add() { a=$1 b=$2; echo $((a plus\nb)); }\n";
  EXPECT_THAT(cli.grade({{"a.sh", "# never\n" + code}, {"b.sh", "never=1\n" + code}})
                  .each("/submissions", "verdict"),
              ElementsAre("AC", Not("AC")));
}

}  // namespace
}  // namespace judge::test
