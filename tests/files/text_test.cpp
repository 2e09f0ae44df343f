#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/zip.hpp"

namespace judge::test {
namespace {

class TextRule : public testing::Test {
 protected:
  void expect_answer(const std::string& answer) const {
    cli.files.write("problem/judge.yaml", "tests: [{input: 1, answer: " + answer + "}]");
  }

  [[nodiscard]] Finished validate(const std::string& yaml, Words options = {}) const {
    cli.files.write("problem/judge.yaml", yaml);
    options.insert(options.begin(), {"validate", "problem"});
    return cli.run(options);
  }

  CommandLine cli;
};

TEST_F(TextRule, ASourceIsNeverGuessedAndItsReportSaysWhatToPass) {
  expect_answer("Größe");
  const Files source{{"a.py", encode("\nprint(\"Größe\")", "WINDOWS-1252")}};
  const Finished unnamed = cli.grade(source);
  EXPECT_EQ(unnamed.at("/submissions/0/verdict"), "WA");
  EXPECT_THAT(unnamed.out, AllOf(HasSubstr("a.py:2:10: this file is not UTF-8"),
                                 HasSubstr("--encoding windows-1252")));
  EXPECT_EQ(cli.grade(source, {"--encoding", "windows-1252"}).exit_code, 0);
  cli.environment["JUDGE_ENCODING"] = "latin1";
  EXPECT_EQ(cli.grade(source).exit_code, 0);
}

TEST_F(TextRule, TheOptionChangesNoFileThatIsUtf8OrHasABom) {
  expect_answer("똠방");
  const std::string text = "print('똠방')";
  const Finished result = cli.grade({{"a.py", text},
                                     {"b.py", encode(text, "UTF-16")},
                                     {"c.py", encode(text, "UTF-32")},
                                     {"d.py", encode(text, "CP949")}},
                                    {"--encoding", "cp949"});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "AC", "AC", "AC"));
}

TEST_F(TextRule, CommentsInAnyEncodingAreHarmless) {
  expect_answer("1");
  // In Shift JIS the second byte of 表 is a backslash, which would join the next line to a comment.
  const Finished result =
      cli.grade({{"a.py", encode("# 합계\nprint(1)", "CP949")},
                 {"b.py", encode("print(1)  # Größe", "WINDOWS-1252")},
                 {"c.c", encode("int puts(const char*);\nint main() { // 表\nputs(\"1\");\n}",
                                "SHIFT_JIS")}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "AC", "AC"));
  EXPECT_THAT(result.out, Not(HasSubstr("UTF-8")));
}

TEST_F(TextRule, YamlThatCannotBeDecodedIsRefused) {
  const std::string yaml = encode("tests: [{input: 1, answer: 1}]\nname: 합", "CP949");
  const Finished refused = validate(yaml);
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("judge.yaml:2:7: this file is not UTF-8"),
                                 HasSubstr("--encoding cp949")));
  EXPECT_EQ(validate(yaml, {"--encoding", "cp949", "--json"}).at("/problem"), "합");
  EXPECT_THAT(validate(yaml, {"--encoding", "korean-ish"}).err,
              HasSubstr("--encoding: unknown encoding"));
}

TEST_F(TextRule, NamesInAnArchiveFollowTheOption) {
  cli.files.write("p.zip",
                  zip_of({{encode("합.in", "CP949"), "1"}, {encode("합.out", "CP949"), "1"}}));
  const auto test_name = [&](const std::string& encoding) {
    return cli.run({"generate", "p.zip", "--json", "--encoding", encoding}).at("/tests/0/name");
  };
  EXPECT_EQ(test_name("cp949"), "tests/합");
  EXPECT_EQ(test_name("windows-1252"), "tests/ÇÕ");
}

TEST_F(TextRule, YamlPastedFromAPageGetsItsOwnMessage) {
  EXPECT_THAT(validate("```yaml\ntests: [{input: 1, answer: 1}]\n```\n").err,
              AllOf(HasSubstr("judge.yaml:1:1: "), HasSubstr("Markdown")));
  EXPECT_THAT(validate("tests:\n\u00a0\u00a0- input: 1\n\u00a0\u00a0\u00a0\u00a0answer: 1\n").err,
              AllOf(HasSubstr("judge.yaml:2:1: "), HasSubstr("no-break space")));
}

TEST_F(TextRule, YamlEscapesGiveUtf8) {
  cli.files.write("problem/judge.yaml", R"(tests: [{input: "a\_b\Nc\xe9", answer: 1}])");
  ASSERT_EQ(cli.run({"generate", "problem", "--out", "out"}).exit_code, 0);
  EXPECT_EQ(cli.files.read("out/tests/01.in"),
            "a\u00a0b\xc2\x85"
            "c\u00e9\n");
}

}  // namespace
}  // namespace judge::test
