#include "support/packages.hpp"

namespace judge::test {
namespace {

constexpr auto kModernHead = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n";
constexpr auto kLegacyHead = "limits: {time_limit: 5}\n";

/// Writes the output into a feedback file, and accepts unless it is negative.
std::string reporting_validator(const std::string& file) {
  return "import sys\nsaid = input()\nopen(sys.argv[3] + '" + file +
         "', 'w').write(said.lstrip('-'))\nsys.exit(43 if said[0] == '-' else 42)";
}

std::string saying(const std::string& expression) {
  return printing("(double)(" + expression + ')', "%g");
}

const Files kMultiplied = with_tests(
    {{"problem.yaml", kModernHead + std::string("type: scoring")},
     {"output_validator/v.py", reporting_validator("score_multiplier.txt")},
     {"data/secret/test_group.yaml", "require_pass: sample"}},
    {{"data/sample/1", 1}, {"data/sample/2", 2}, {"data/secret/1", 3}, {"data/secret/2", 4}});

const Files kMultipliedGroups =
    with_tests({{"problem.yaml", kModernHead + std::string("type: scoring")},
                {"output_validator/v.py", reporting_validator("score_multiplier.txt")},
                {"data/secret/a/test_group.yaml", "max_score: 40\nscore_aggregation: min"},
                {"data/secret/b/test_group.yaml",
                 "max_score: 60\nscore_aggregation: min\nrequire_pass: secret/a"}},
               {{"data/secret/a/1", 1}, {"data/secret/a/2", 2}, {"data/secret/b/1", 3}});

const Files kTwoTests =
    with_tests({{"problem.yaml", kLegacyHead}}, {{"data/secret/1", 1}, {"data/secret/2", 2}});

class IcpcRules : public Package {
 protected:
  [[nodiscard]] Finished export_as(const std::string& format) const {
    if (format == "judge") return cli.run({"export", "problem", "--to", "judge", "--out", format});
    return cli.run(
        {"export", "problem", "--to", "icpc", "--icpc-version", format, "--out", format});
  }
};

TEST_F(IcpcRules, AcceptedWithPartialCreditIsAccepted) {
  set(kMultiplied);
  EXPECT_THAT(results({saying("0.5"), saying("0"), saying("n < 3 ? 0.5 : 1"),
                       saying("n == 2 ? -1 : 0.5"), saying("n == 4 ? -1 : 0.5")}),
              ElementsAre("PC 50/100", "PC 0/100", "AC 100/100", "WA 0/100", "WA 25/100"));
}

TEST_F(IcpcRules, PartialCreditMeetsARequirementInEveryExport) {
  set(kMultipliedGroups);
  const Words programs{saying("n == 1 ? 0.5 : 1"), saying("n == 1 ? 0 : 1"),
                       saying("n == 1 ? 0 : n == 2 ? -1 : 1")};
  const auto expected = ElementsAre("PC 80/100", "PC 60/100", "WA 0/100");
  EXPECT_THAT(results(programs), expected);
  for (const char* format : {"judge", "2025-09"}) {
    ASSERT_EQ(export_as(format).exit_code, 0) << format;
    EXPECT_THAT(results(programs, format), expected) << format;
  }
  ASSERT_EQ(export_as("legacy").exit_code, 0);
  EXPECT_THAT(results(programs, "legacy"), expected);
}

TEST_F(IcpcRules, OurOwnFormatNeedsFullCreditUnlessItSaysOtherwise) {
  const std::string yaml = R"(
checker: {program: v.py, protocol: icpc}
groups:
- {name: a, points: 40, score: min, tests: [{input: 1, answer: 1}]}
- {name: b, points: 60, score: sum, needs: a, tests: [{input: 2, answer: 1}]})";
  set({{"v.py", reporting_validator("score_multiplier.txt")}, {"judge.yaml", yaml}});
  const Words programs{saying("n == 1 ? 0.5 : 1")};
  EXPECT_THAT(results(programs), ElementsAre("PC 20/100"));
  ASSERT_EQ(export_as("2025-09").exit_code, 0);
  EXPECT_THAT(results(programs, "2025-09"), ElementsAre("WA 20/100"));
  cli.files.write("problem/judge.yaml", "partial_credit: passes" + yaml);
  EXPECT_THAT(results(programs), ElementsAre("PC 80/100"));
  cli.files.write("problem/judge.yaml", "partial_credit: caps" + yaml);
  EXPECT_THAT(results(programs), ElementsAre("PC 50/100"));
}

TEST_F(IcpcRules, PartialCreditInAPassFailGroupIsTheValidatorsFault) {
  set(changed(kMultipliedGroups, {{"data/secret/a/test_group.yaml", "max_score: 40"}}));
  EXPECT_THAT(results({saying("1"), saying("0.5")}), ElementsAre("AC 100/100", "JE 0/100"));
}

TEST_F(IcpcRules, TheExitCodeAloneDecidesAPassFailProblem) {
  for (const char* file : {"score.txt", "score_multiplier.txt"}) {
    set(changed(kTwoTests, {{"problem.yaml", kModernHead},
                            {"output_validator/v.py", reporting_validator(file)}}));
    EXPECT_THAT(results({saying("0"), saying("0.5")}), Each("AC 100/100")) << file;
  }
  cli.files.write("problem/output_validator/v.py",
                  "import sys, traceback\ntry: int('x')\nexcept ValueError: "
                  "traceback.print_exc()\nsys.exit(43 if input() == '0' else 42)");
  EXPECT_THAT(results({saying("0"), saying("1")}), ElementsAre("WA 0/100", "AC 100/100"));
}

TEST_F(IcpcRules, ScoresALegacyValidatorAsDomjudgeDoes) {
  set(changed(kTwoTests,
              {{"problem.yaml", kLegacyHead + std::string("type: scoring\nvalidation: custom")},
               {"output_validators/v.py", reporting_validator("score.txt")}}));
  const Words programs{saying("70"), saying("0"), saying("n == 1 ? 70 : -5")};
  const auto expected = ElementsAre("AC 140/null", "AC 0/null", "WA 75/null");
  EXPECT_THAT(results(programs), expected);
  ASSERT_EQ(export_as("judge").exit_code, 0);
  EXPECT_THAT(results(programs, "judge"), expected);
  cli.files.write("problem/data/testdata.yaml", "grader_flags: avg\nrange: 0 100");
  EXPECT_THAT(results({saying("n * 30"), saying("100")}), ElementsAre("PC 45/100", "AC 100/100"));
  cli.files.write("problem/output_validators/v.py", reporting_validator("judgemessage.txt"));
  cli.files.write("problem/data/testdata.yaml", "accept_score: 10");
  EXPECT_THAT(results({saying("70"), saying("n == 1 ? 70 : -5")}),
              ElementsAre("AC 20/20", "WA 0/20"));
}

TEST_F(IcpcRules, ReadsScoresFromALegacyProblemYaml) {
  const std::string head = kLegacyHead + std::string("type: scoring\n");
  set(changed(kTwoTests, {{"problem.yaml", head + "grading: {accept_score: 50}"}}));
  EXPECT_THAT(results({kTwice}), ElementsAre("AC 100/100"));
  set(changed(kTwoTests, {{"problem.yaml",
                           head + "grading: {accept_score: 50, reject_score: 5, on_reject: grade}"},
                          {"data/testdata.yaml", "grader_flags: always_accept\naccept_score: 1"}}));
  EXPECT_THAT(results({printing("n == 1 ? 0 : 2 * n")}), ElementsAre("WA 55/100"));
}

TEST_F(IcpcRules, OddSubmissionsAndStrayFilesAreWarnings) {
  for (const char* head : {kLegacyHead, kModernHead}) {
    set(changed(
        kTwoTests,
        {{"problem.yaml", head},
         {"data/secret/1 copy.in", "1\n"},
         {"data/secret/2 (1).in", "1\n"},
         {"data/secret/2.old.in", "1\n"},
         {"submissions/accepted/a.c", "// @EXPECTED_RESULTS@: CHECK-MANUALLY\n" + kTwice},
         {"submissions/accepted/b.c", kTwice},
         {"submissions/submissions.yaml", "accepted/b.c: {permitted: [OK], colour: red}"}}));
    fs::create_symlink("gone.c", cli.files / "problem/submissions/accepted/c.c");
    const Finished result = cli.grade({{"a.c", kTwice}});
    EXPECT_THAT(result.each("/submissions/0/tests", "verdict"), ElementsAre("AC", "AC"));
    for (const char* named : {R"(a.c: unknown verdict "CHECK-MANUALLY")", R"(unknown verdict "OK")",
                              R"(unknown key "colour")", "1 copy.in", "2 (1).in", "accepted/c.c"})
      EXPECT_THAT(result.err, HasSubstr(named));
  }
  cli.files.write("problem/submissions/submissions.yaml", "[");
  cli.files.write("problem/data/secret/1 copy.ans", "wrong\n");
  EXPECT_THAT(results({kTwice}), ElementsAre("AC 100/100"));
}

TEST_F(IcpcRules, PairsTellAStrayFileFromATestWithNoAnswer) {
  const Files pairs = with_tests({}, {{"test 1", 1}});
  set(changed(pairs, {{"test 1 copy.in", ""}, {"test 1 (2).in", ""}, {"make_input2.rb", ""}}));
  const Finished result = cli.grade({{"a.c", kTwice}});
  EXPECT_EQ(result.at("/submissions/0/verdict"), "AC");
  EXPECT_THAT(result.err, HasSubstr("3 stray files"));
  EXPECT_THAT(refusal_of(changed(pairs, {{"test 2.in", ""}})), HasSubstr("2.in has no answer"));
}

TEST_F(IcpcRules, HoldsSubmissionsToEveryRule) {
  set(changed(kTwoTests,
              {{"problem.yaml", kModernHead},
               {"output_validator/v.py",
                "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('x' * 9000 + "
                "'needle')\nsys.exit(43)"},
               {"submissions/other/lower.c", kTwice},
               {"submissions/other/found.c", kTwice},
               {"submissions/other/missed.c", kTwice},
               {"submissions/submissions.yaml",
                "other/lower.c: {permitted: [AC], use_for_time_limit: lower}\n"
                "other/found.c: {message: needle}\nother/missed.c: {message: thread}"}}));
  EXPECT_THAT(errors(), ElementsAre("error unexpected-verdict other/lower.c",
                                    "error unexpected-verdict other/missed.c"));
}

TEST_F(IcpcRules, ChecksExpectedScores) {
  set(changed(kModernScoring,
              {{"submissions/other/each.c", kTwice},
               {"submissions/other/right.c", "/* @EXPECTED_SCORE@: 45 */" + kTwiceBelowTen},
               {"submissions/other/wrong.c", "/* @EXPECTED_SCORE@: 46 */" + kTwiceBelowTen},
               {"submissions/partially_accepted/none.c", printing("0L")},
               {"submissions/submissions.yaml", "other/each.c: {secret/*: {score: [20, 50]}}"}}));
  EXPECT_THAT(errors(), ElementsAre("error unexpected-verdict other/wrong.c"));
}

TEST_F(IcpcRules, IncludesTheFilesOfTheSubmissionsOwnLanguage) {
  set(changed(kTwoTests, {{"include/python3/lib.py", "FACTOR = 2"},
                          {"include/python3numpy/lib.py", "FACTOR = 3"}}));
  const auto verdict = [&] {
    return cli.grade({{"a.py", "import lib\nprint(lib.FACTOR * int(input()))"}})
        .at("/submissions/0/verdict");
  };
  EXPECT_EQ(verdict(), "AC");
  cli.files.write("problem/problem.yaml", kModernHead + std::string("languages: [python3numpy]"));
  EXPECT_EQ(verdict(), "WA");
}

TEST_F(IcpcRules, ListsNoFolderOutsideThePackage) {
  cli.files.write("private/diary.txt", "");
  for (const char* link : {"data/secret/more", "submissions/accepted", "include/default"}) {
    set(kTwoTests);
    const fs::path path = cli.files / "problem" / link;
    fs::create_directories(path.parent_path());
    fs::create_directory_symlink(cli.files / "private", path);
    const Finished result = cli.run({"validate", "problem"});
    EXPECT_THAT(result.err, HasSubstr("leads outside the package")) << link;
    EXPECT_THAT(result.err, Not(HasSubstr("diary"))) << link;
  }
}

TEST_F(IcpcRules, ExportNamesASolutionThatIsNotAsDeclared) {
  set({{"right.py", "print(1)"},
       {"lucky.py", "print(2 - 1)"},
       {"wrong.py", "print(2)"},
       {"judge.yaml",
        "tests: [{input: 1, answer: 1}]\nsubmissions: {right.py: AC, lucky.py: WA, wrong.py: "
        "AC}"}});
  for (const char* format : {"legacy", "2025-09"}) {
    const std::string said = export_as(format).err;
    EXPECT_THAT(said, HasSubstr("lucky.py goes into submissions/accepted, but is not as declared"));
    EXPECT_THAT(said, HasSubstr("wrong.py goes into submissions/wrong_answer, but is not"));
    EXPECT_THAT(said, Not(HasSubstr("right.py")));
  }
}

}  // namespace
}  // namespace judge::test
