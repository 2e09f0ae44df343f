#include <string>

#include <fmt/core.h>

#include "base/text.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

class Variety : public Package {
 protected:
  /// The message of the finding for tests with these answers, or nothing.
  std::string complaint(const Words& answers, const std::string& more = "") {
    Files files{{"judge.yaml", "tests: [{files: '*.in'}]\n" + more}};
    for (std::size_t i = 0; i < answers.size(); ++i) {
      files[fmt::format("{}.in", i)] = fmt::format("{}\n", i);
      files[fmt::format("{}.ans", i)] = answers[i];
    }
    set(files);
    const Finished result = cli.run({"verify", "problem", "--json"});
    EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
    const Words codes = result.each("/findings", "code");
    for (std::size_t i = 0; i < codes.size(); ++i) {
      if (codes[i] == "degenerate-answers") return result.each("/findings", "message")[i];
    }
    return "";
  }

  static Words nearly_all(const std::string& answer, const std::string& other) {
    Words answers(19, answer);
    answers.push_back(other);
    return answers;
  }
};

TEST_F(Variety, CountsTheCasesInsideTests) {
  const std::string large = repeat("YES\n", 5) + repeat("NO\n", 6625);
  EXPECT_THAT(complaint({"YES\nNO\nYES\nNO\n", large, large}),
              HasSubstr("12 YES against 13252 NO"));
  EXPECT_THAT(complaint({repeat("Case #1: Yes\n1 2\n3 4\n", 50) + "Case #2: No\n"}),
              HasSubstr("1 No against 50 Yes"));
  EXPECT_THAT(complaint({repeat("0\n", 98) + "1\n2\n"}), HasSubstr("98 of 100 answers are 0"));
}

TEST_F(Variety, CountsWholeAnswersAndResults) {
  std::string path;
  for (int i = 0; i < 99; ++i) path += fmt::format("{}\n", i);
  EXPECT_THAT(complaint(nearly_all("-1\n", path)), HasSubstr("19 of 20 answers are -1"));
  EXPECT_THAT(
      complaint(nearly_all("false", "true"), "function: {arguments: {x: int}, returns: bool}"),
      HasSubstr("1 true against 19 false"));
  EXPECT_THAT(complaint({"[" + repeat("true,", 30) + "false]"},
                        "function: {arguments: {x: int}, returns: 'bool[]'}"),
              HasSubstr("1 false against 30 true"));
}

TEST_F(Variety, LeavesAloneFewAnswersAndOneLargeTestOfEqualCases) {
  EXPECT_EQ(complaint({"NO\n", "NO\n", "NO\n"}), "");
  EXPECT_EQ(complaint({repeat("YES\nNO\n", 50), repeat("NO\n", 100'000)}), "");
  EXPECT_EQ(complaint({repeat("IMPOSSIBLE\n1\n2\n", 20)}), "");
}

class ListedCases : public Package {
 protected:
  void list(const std::string& lists, const Files& more = {}) {
    set(changed({{"judge.yaml",
                  "reference: twice.c\ninput: [{n: 1..99}]\ngroups:\n"
                  "- {name: small, constraints: {n: 1..9}, tests: [{input: 1}, {input: 9}]}\n"
                  "- {name: large, tests: [{input: 99}]}\n" +
                      lists},
                 {"twice.c", kTwice}},
                more));
  }
};

constexpr auto kTrueLists = R"(valid_inputs: [{input: 10}]
invalid_inputs: [{input: 0}, {input: 10, group: small}, {files: bad/*.in}]
valid_outputs: [{input: 2, output: ' 4 '}]
invalid_outputs: [{input: 2, answer: 4, output: -1}, {files: wrong/*}]
)";
const Files kListedFiles{{"bad/crlf.in", "1\r\n"}, {"wrong/a.in", "3\n"}, {"wrong/a.out", "7\n"}};

TEST_F(ListedCases, AreFindingsOnlyWhereTheyAreJudgedOtherwise) {
  list(kTrueLists, kListedFiles);
  EXPECT_THAT(cli.run({"verify", "problem"}).out,
              AllOf(HasSubstr("7 of 7 judged as listed"), HasSubstr("0 errors, 0 warnings")));
  list(
      "valid_inputs: [{input: 10, group: small}]\ninvalid_inputs: [{input: 0}, {name: ten, input: "
      "10}]\n"
      "valid_outputs: [{input: 2, output: 5}]\ninvalid_outputs: [{input: 2, output: 4}]");
  EXPECT_THAT(
      findings(),
      ElementsAre("error weak-validator valid_inputs/01", "error weak-validator invalid_inputs/ten",
                  "error weak-checker valid_outputs/01", "error weak-checker invalid_outputs/01"));
}

TEST_F(ListedCases, SurviveAnExport) {
  list(kTrueLists, kListedFiles);
  ASSERT_EQ(cli.run({"export", "problem", "--to", "judge", "--out", "copy"}).exit_code, 0);
  EXPECT_THAT(cli.run({"verify", "copy"}).out, HasSubstr("7 of 7 judged as listed"));
  const Finished modern =
      cli.run({"export", "problem", "--to", "icpc", "--icpc-version", "2025-09", "--out", "icpc"});
  EXPECT_THAT(modern.err, HasSubstr("no place for valid inputs"));
  EXPECT_EQ(cli.files.read("icpc/data/invalid_output/02-a.ans"), "6\n");
  EXPECT_THAT(cli.run({"verify", "icpc"}).out, HasSubstr("6 of 6 judged as listed"));
}

TEST_F(ListedCases, MistakesInThemHaveAPlace) {
  const auto refusal = [&](const std::string& lists) {
    list(lists, kListedFiles);
    return cli.run({"verify", "problem"}).err;
  };
  EXPECT_THAT(refusal("valid_outputs: [{input: 2}]"),
              AllOf(HasSubstr("judge.yaml:6:"), HasSubstr("output")));
  EXPECT_THAT(refusal("invalid_inputs: [{input: 2, group: smal}]"),
              HasSubstr("did you mean \"small\""));
  EXPECT_THAT(refusal("invalid_outputs: [{files: bad/*}]"), HasSubstr("put crlf.out beside it"));
}

using RareRule = Package;

TEST_F(RareRule, IsOneFindingAndTheOtherTestsAreChecked) {
  const std::string problem = R"(reference: twice.c
validator: v.c
input: [{n: 1..1e9}]
groups:
- {name: small, points: 40, tests: [{input: 1, answer: 2}, {random: {n: 1..9}}]}
- {name: large, points: 50, needs: small, tests: [{random: {n: 100..1e9}, count: 30}]}
- {name: last, points: 10, needs: large, tests: [{input: 10}]}
submissions: {wrong.c: WA, twice.c: {verdict: AC, score: 100}}
)";
  set({{"judge.yaml", problem},
       {"twice.c", kTwice},
       {"wrong.c", printing("n < 100 ? 2 * n : 0")},
       {"v.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); return n > 10; }"}});
  const Finished result = cli.run({"verify", "problem", "--json"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.each("/findings", "code"), ElementsAre("rarely-valid"));
  EXPECT_EQ(result.at("/findings/0/subject"), "large/01");
  EXPECT_THAT(result.at("/findings/0/message"), HasSubstr("without 30 random tests"));
  EXPECT_THAT(result.each("/submissions/0/tests", "verdict"), ElementsAre("AC", "AC", "AC"));

  cli.files.write("problem/judge.yaml", replace_all(problem, "answer: 2", "answer: 3"));
  EXPECT_THAT(findings(), testing::Contains("error wrong-sample small/01"));
}

}  // namespace
}  // namespace judge::test
