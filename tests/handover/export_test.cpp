#include "base/text.hpp"
#include "check/compare.hpp"
#include "classroom/assignment.hpp"
#include "formats/load.hpp"
#include "handover/support.hpp"
#include "support/property.hpp"

namespace judge::test {
namespace {

class HandingOver : public Handover {
 protected:
  void SetUp() override { break_typst(); }  // Printing has tests of its own

  [[nodiscard]] Finished send(const std::string& format,
                              const std::string& problem = "problem") const {
    fs::remove_all(cli.files / "out");
    Words command{
        "export", problem, "--json", "--out", "out", "--to", format == "2025-09" ? "icpc" : format};
    if (format == "2025-09") command.insert(command.end(), {"--icpc-version", format});
    return cli.run(command);
  }

  void expect_same_results(const std::string& format, const Words& programs,
                           const Words& wanted) const {
    EXPECT_EQ(results(programs), wanted);
    const Finished sent = send(format);
    ASSERT_EQ(sent.exit_code, 0) << sent.err;
    EXPECT_EQ(results(programs, "out"), wanted) << format;
  }
};

const Files kIllustrated{
    {"judge.yaml", kTwoSamples + "author: [Kim, Lee]\nsource: 봄 대회\nlicense: CC-BY-SA-4.0"},
    {"twice.c", kTwice},
    {"statement.md",
     "# Twice\n\n**50%** of $n_1$ ≤ 5\n\n![](img/a.png){width=50%}\n\n## Input\n\n- `a_b`\n\n## "
     "Notes\n\nWhy"},
    {"statement.ko.md", "# 두 배\n\n본문"},
    {"img/a.png", "picture"}};

TEST_F(HandingOver, EveryFormatCarriesStatementsFiguresAndCredits) {
  set(kIllustrated);
  for (const char* format : {"judge", "icpc", "2025-09", "domjudge", "polygon"}) {
    SCOPED_TRACE(format);
    ASSERT_EQ(send(format).exit_code, 0);
    const Credits credits = formats::load_problem(cli.files / "out").credits;
    EXPECT_EQ(join({credits.author, credits.source, credits.license}, "|"),
              "Kim, Lee|봄 대회|CC-BY-SA-4.0");
    ASSERT_EQ(cli.run({"statement", "out", "--out", "en.html"}).err, "");
    EXPECT_THAT(cli.files.read("en.html"),
                AllOf(HasSubstr(R"(<b>50%</b> of <span class="tex">n_1</span>)"),
                      HasSubstr("base64,cGljdHVyZQ=="), HasSubstr("<h2>Input</h2>"),
                      HasSubstr("<code>a_b</code>"), HasSubstr("<pre>666</pre>")));
    ASSERT_EQ(cli.run({"statement", "out", "--out", "ko.html", "--lang", "ko"}).err, "");
    EXPECT_THAT(cli.files.read("ko.html"), AllOf(HasSubstr("<h1>두 배</h1>"), HasSubstr("본문")));
  }
  EXPECT_EQ(cli.files.read("out/statement-sections/english/notes.tex"), "Why\n");
  ASSERT_EQ(send("icpc").exit_code, 0);
  EXPECT_THAT(cli.files.read("out/problem.yaml"), HasSubstr("license: cc by-sa\n"));
  EXPECT_THAT(cli.files.read("out/problem_statement/problem.en.tex"),
              AllOf(HasSubstr("\\problemname{Twice}\n\n\\textbf{50\\%} of $n_1$ {$\\le$} 5"),
                    Not(HasSubstr("verbatim"))));
}

TEST_F(HandingOver, CreditsAreReadInEachFormOfTheirFormats) {
  set(changed(kModernInteractive,
              {{"problem.yaml",
                kModernInteractive.at("problem.yaml") +
                    "\ncredits: {authors: [A, {name: B}], testers: C}\nsource: [{name: Cup}]"}}));
  const Credits credits = formats::load_problem(cli.files / "problem").credits;
  EXPECT_EQ(credits.author + '|' + credits.source, "A, B|Cup");
  set(changed(
      kPolygon,
      {{"problem.xml",
        replace_all(kPolygon.at("problem.xml"), "<files>",
                    R"(<statements><statement path="s/problem.tex"/></statements><files>)")},
       {"s/problem.tex", ""},
       {"s/problem-properties.json", R"({"authorName": "D"})"}}));
  EXPECT_EQ(formats::load_problem(cli.files / "problem").credits.author, "D");
}

TEST_F(HandingOver, ASetBecomesAContestInEveryFormat) {
  set(kIllustrated);
  cli.files.write_all("둘째", kLegacyScoring);
  cli.files.write_all("", {{"start.c", "int main() {}"}, {"set.yaml", R"(name: Spring cup
start: 2026-03-01 10:00
end: 2026-03-01 15:30
freeze: 3600s
scoring: icpc
timezone: Asia/Seoul
problems: [{problem: problem, name: Two-times, starter: start.c, weight: 2}, 둘째])"}});
  const Finished sent = send("domjudge", "set.yaml");
  ASSERT_EQ(sent.exit_code, 0) << sent.err;
  EXPECT_THAT(sent.each("/problems", "path"), ElementsAre("out/twotimes", "out/problemb"));
  EXPECT_EQ(
      cli.files.read("out/contest.yaml"),
      "id: springcup\nname: Spring cup\nstart_time: 2026-03-01T01:00:00+00:00\nduration: 5:30:00\n"
      "scoreboard_freeze_duration: 1:00:00\nscoreboard_type: pass-fail\npenalty_time: 20\n");
  EXPECT_THAT(cli.files.read("out/problems.yaml"),
              HasSubstr("- id: twotimes\n  label: A\n  name: Twice\n"));
  EXPECT_THAT(cli.files.read("out/problemb/domjudge-problem.ini"), HasSubstr("short-name = 'B'"));
  EXPECT_THAT(cli.files.read("out/contest.html"), HasSubstr("Problem A. Twice"));
  EXPECT_THAT(results({kTwiceBelowTen}, "out/problemb.zip"), ElementsAre("WA 30/100"));

  ASSERT_EQ(send("polygon", "set.yaml").exit_code, 0);
  EXPECT_THAT(cli.files.read("out/contest.xml"),
              HasSubstr(R"(<problem index="B" url="problems/problemb" />)"));
  EXPECT_THAT(results({kTwiceBelowTen}, "out/problems/problemb"), ElementsAre("WA 30/100"));

  ASSERT_EQ(send("judge", "set.yaml").exit_code, 0);
  const classroom::Assignment copy = classroom::load_assignment(cli.files / "out");
  ASSERT_EQ(copy.exercises.size(), 2);
  EXPECT_EQ(copy.exercises[1].name, "둘째");
  EXPECT_EQ(copy.exercises[0].weight, 2);
  EXPECT_EQ(copy.exercises[0].starter.size(), 1);
  EXPECT_EQ(copy.contest.freeze, std::chrono::hours(1));
}

TEST_F(HandingOver, ASetIsRefusedWholeWithEachReason) {
  cli.files.write_all("a", kLegacyGraders);
  cli.files.write_all("b", kLegacyScoring);
  cli.files.write(
      "c/judge.yaml",
      "function: {name: f, arguments: {n: int}, returns: int}\ntests: [{input: 1, answer: 1}]");
  cli.files.write("set.yaml", "problems: [a, b, c]");
  for (const char* format : {"domjudge", "polygon"}) {
    const Finished sent = send(format, "set.yaml");
    EXPECT_EQ(sent.exit_code, 2);
    EXPECT_THAT(sent.err,
                testing::ContainsRegex("^a: .* a grading tree.*\nc: .* function problems"));
    EXPECT_FALSE(fs::exists(cli.files / "out"));
  }
}

const std::string kSummed = R"(reference: twice.c
partial_credit: caps
groups:
- {name: a, points: 40, score: sum, tests: [{input: 2}, {input: 15}]}
- {name: b, points: 60, score: min, needs: [a], tests: [{input: 7}]}
)";
const Words kAttempts{kTwice, printing("2 * n - (n == 15)"), printing("2 * n - (n == 7)"),
                      printing("n == 7 ? 0 : 2 * n")};
const Words kHalfCredit{"AC 100/100", "PC 60/100", "PC 70/100", "WA 40/100"};

TEST_F(HandingOver, PolygonsAdaptersKeepPartialCredit) {
  const Files checkers{{"check.c", kPointsChecker},
                       {"lib/half.hpp", "#pragma once\ninline const char* const kHalf = \"0.5\";"},
                       {"icpc.cpp", R"(#include <cstdlib>
#include <fstream>
#include <iostream>
#include "lib/half.hpp"
#include "lib/half.hpp"
std::ofstream score;
int link;
int main(int, char** words) {
  long got = -1, answer;
  std::cin >> got, std::ifstream(words[2]) >> answer;
  if (got != answer - std::atoi(words[4])) std::exit(got == answer ? 42 : 43);
  score.open(words[3] + std::string("score_multiplier.txt")), score << kHalf;
  return 42;
})"},
                       {"icpc.py", R"(import sys
got, answer = int(input()), int(open(sys.argv[2]).read())
if got == answer - 1:
    score = open(sys.argv[3] + "score.txt", "w")
    score.write("4")
sys.exit(42 if got in (answer, answer - 1) else 43))"}};
  for (const char* checker : {"{program: check.c, protocol: testlib, points: 6}",
                              "{program: icpc.cpp, protocol: icpc, arguments: [1]}",
                              "{program: icpc.py, protocol: icpc, points: 8}"}) {
    SCOPED_TRACE(checker);
    set(changed(checkers, {{"judge.yaml", kSummed + "checker: " + checker}, {"twice.c", kTwice}}));
    expect_same_results("polygon", kAttempts, kHalfCredit);
  }
  cli.files.write("problem/judge.yaml",
                  replace_all(kSummed, "score: min", "score: all") +
                      "checker: {program: check.c, protocol: testlib, points: 6}");
  EXPECT_THAT(send("polygon").err, HasSubstr("partial credit that groups treat in different ways"));
}

TEST_F(HandingOver, PartialCreditThatWasNotForeseenIsNoWrongAnswer) {
  const std::string rules = replace_all(kSummed, "caps", "fails") +
                            "checker: {protocol: testlib, arguments: [x], program: ";
  const std::string script = R"(import sys
got, answer = (int(open(name).read()) for name in sys.argv[2:4])
if got == answer - 1:
    print("""
points 0.5""", file=sys.stderr)
sys.exit(7 if got == answer - 1 else got != answer))";
  set({{"judge.yaml", rules + "check.py}"},
       {"check.py", script},
       {"hidden.py", replace_all(script, "points", "poi\\x6ets")},
       {"hidden.c", replace_all(kPointsChecker, "\"points 3", "\"poi\" \"nts 0.5")},
       {"twice.c", kTwice}});
  ASSERT_EQ(send("domjudge").exit_code, 0);
  EXPECT_THAT(results({kAttempts[2]}, "out"), ElementsAre(testing::EndsWith(" 70/100")));
  for (const auto& [checker, format] :
       {std::pair("hidden.py", "domjudge"), {"hidden.py", "polygon"}, {"hidden.c", "polygon"}}) {
    cli.files.write("problem/judge.yaml", rules + checker + '}');
    ASSERT_EQ(send(format).exit_code, 0);
    EXPECT_THAT(results({kTwice, kAttempts[2], kAttempts[3]}, "out"),
                ElementsAre("AC 100/100", testing::StartsWith("JE"), "WA 40/100"))
        << checker << ' ' << format;
  }
}

TEST_F(HandingOver, AnInteractorsPointsReachPolygonAndAreRefusedForDomjudge) {
  set({{"judge.yaml", kSummed + "interactor: {program: talk.py, protocol: icpc}"},
       {"twice.c", kTwice},
       {"talk.py", R"(import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
got = int(input())
if got == 2 * n - 1:
    open(sys.argv[3] + "score_multiplier.txt", "w").write("0.5")
sys.exit(42 if got in (2 * n, 2 * n - 1) else 43))"}});
  expect_same_results("polygon", kAttempts, kHalfCredit);
  EXPECT_THAT(send("domjudge").err, HasSubstr("an interactor that gives points"));
}

TEST_F(HandingOver, PolygonTagsSolutionsAndHoldsGroupsToTheirConstraints) {
  set({{"judge.yaml", R"(reference: twice.c
input: [{n: 1..99}]
validator: {path: odd.c, protocol: icpc}
groups:
- {name: a, points: 20, constraints: {n: 1..9}, tests: [{input: 3}]}
- {name: b, points: 80, tests: [{input: 15}]}
submissions: {small.c: WA, crash.c: RE, a.sh: AC})"},
       {"twice.c", kTwice},
       {"small.c", kTwiceBelowTen},
       {"crash.c", "int main() { return 1; }"},
       {"a.sh", "read n; echo $((2 * n))"},
       {"odd.c",
        "#include <stdio.h>\nint main(int count, char** w) { int n; scanf(\"%d\", &n); return "
        "count == 1 && n % 2 ? 42 : 0; }"}});
  EXPECT_THAT(send("polygon").err, HasSubstr("a.sh is left out"));
  EXPECT_THAT(on_one_line(cli.files.read("out/problem.xml")),
              AllOf(HasSubstr(R"(tag="main"> <source path="solutions/twice.c")"),
                    HasSubstr(R"(tag="wrong-answer"> <source path="solutions/small.c")"),
                    HasSubstr(R"(tag="rejected"> <source path="solutions/crash.c")")));
  const auto is_valid = [&](const char* input, const char* group) {
    cli.files.write("x.in", input);
    return cli.run({"validate", "out", "x.in", "--group", group}).exit_code == 0;
  };
  EXPECT_TRUE(is_valid("11\n", "b"));
  EXPECT_FALSE(is_valid("11\n", "a"));
  EXPECT_FALSE(is_valid("12\n", "b"));
}

TEST_F(HandingOver, PolygonsCheckerAgreesWithEachComparer) {
  const Words pieces{"1", "1.0", "01", "1.05", "1.2", "-0", "0",    "1e0", "inf",
                     "a", "A",   " ",  " ",    "\n",  "\n", "\r\n", "\t"};
  for (const char* comparer : {"{float: 0.1}", "{lines: {ignore_case: true}}", "unordered-lines",
                               "{tokens: {spacing: every-line-break}}"}) {
    set({{"judge.yaml", std::string("tests: [{input: 1, answer: 1}]\nchecker: ") + comparer}});
    const Finished sent = send("polygon");
    ASSERT_EQ(sent.exit_code, 0) << sent.err;
    ASSERT_EQ(shell("g++ -o check out/check.cpp").exit_code, 0);
    const Comparer ours = formats::load_problem(cli.files / "problem").judging.comparer;
    CommandLine checker;
    checker.program = cli.files / "check";
    check_property([&] {
      Words words = *rc::gen::container<Words>(any_number(1, 4), rc::gen::elementOf(pieces));
      const fs::path answer = cli.files.write("answer", join(words, ""));
      std::swap(words[0], words[any_number(0, 1) * (words.size() - 1)]);
      words.back() = (any_number(0, 1) == 0 ? words.back() : "") + *rc::gen::elementOf(pieces);
      const fs::path output = cli.files.write("output", join(words, ""));
      RC_ASSERT(checker.run({answer, output, answer}).exit_code ==
                (check::compare(ours, open_file(answer), open_file(output)).accepted ? 0 : 1));
    });
  }
}

TEST_F(HandingOver, DomjudgeGetsOnlyWhatItsImporterReads) {
  set({{"judge.yaml",
        replace_all(kSummed, "caps", "fails") +
            "checker: {program: check.c, protocol: testlib, points: 6}\nsubmissions: {some.c: WA}"},
       {"check.c", kPointsChecker},
       {"some.c", kAttempts[3]},
       {"twice.c", kTwice}});
  ASSERT_EQ(send("domjudge").exit_code, 0);
  EXPECT_THAT(cli.files.read("out/problem.yaml"), HasSubstr("validation: custom\n"));
  EXPECT_THAT(cli.files.read("out/submissions/partially_accepted/some.c"),
              HasSubstr("// @EXPECTED_SCORE@: 40\n"));
  EXPECT_EQ(shell("find out -type l; find out/output_validators -mindepth 3").out, "");
  EXPECT_EQ(shell("find out/data -name '*.in' -printf '%h\\n' | sort | uniq -d").out, "");

  set(changed(kModernInteractive,
              {{"problem.yaml", kModernInteractive.at("problem.yaml") + "\nvalidator_flags: three"},
               {"output_validator/run",
                "[ \"$4$5\" = three ] && exec \"$(dirname \"$0\")/talk\" \"$@\"\n"}}));
  expect_same_results("domjudge", {kTwice, kTwiceBelowTen}, {"AC 100/100", "WA 0/100"});
  EXPECT_THAT(cli.files.read("out/problem.yaml"),
              AllOf(HasSubstr("validation: custom interactive\n"), Not(HasSubstr("three"))));
}

}  // namespace
}  // namespace judge::test
