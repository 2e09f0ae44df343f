#include <array>

#include "base/archive.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

class Dmoj : public Package {
 protected:
  /// Writes a package whose checker own.py returns the expression that is the case's input.
  void set_cases(const std::string& yaml, const Files& files = {}) const {
    set(changed({{"init.yml", yaml},
                 {"own.py",
                  "from dmoj.result import CheckerResult\n"
                  "def check(output, answer, judge_input, **keywords):\n"
                  "    return eval(judge_input, globals(), dict(keywords, output=output))"},
                 {"yes", "True"},
                 {"no", "False"},
                 {"half", "CheckerResult(True, point_value / 2)"},
                 {"nothing", "CheckerResult(True, 0)"},
                 {"paid", "CheckerResult(False, point_value)"}},
                files));
  }

  /// "VERDICT SCORE/MOST" of a shell script, which must be the same once the package is exported.
  [[nodiscard]] std::string result_of(const std::string& script = "echo 1") const {
    cli.files.write("a.sh", script);
    fs::remove_all(cli.files / "copy");
    EXPECT_EQ(cli.run({"export", "problem", "--to", "judge", "--out", "copy"}).exit_code, 0);
    const auto grade = [&](const char* problem) {
      const Finished result = cli.run({"grade", "--json", problem, "a.sh"});
      return fmt::format("{} {}/{}", result.at("/submissions/0/verdict"),
                         result.at("/submissions/0/score"), result.at("/submissions/0/max_score"));
    };
    std::string result = grade("problem");
    EXPECT_EQ(grade("copy"), result);
    return result;
  }

  [[nodiscard]] std::string result_with(const std::string& cases) const {
    set_cases("checker: own.py\ntest_cases: " + cases);
    return result_of();
  }
};

TEST_F(Dmoj, CountsAPassedCaseAsPassedWhateverItEarns) {
  const auto after = [&](const char* first) {
    return result_with(
        fmt::format("[{{points: 10, batched: [{}]}}, "
                    "{{points: 10, dependencies: [1], batched: [{{in: half}}]}}]",
                    first));
  };
  EXPECT_EQ(after("{in: half}"), "PC 10/20");
  EXPECT_EQ(after("{in: nothing}, {in: 'yes'}"), "PC 5/20");
  EXPECT_THAT(after("{in: nothing}, {in: 'no'}"), testing::EndsWith(" 0/20"));
}

TEST_F(Dmoj, PaysForAFailedCaseOnlyOutsideABatch) {
  EXPECT_EQ(result_with("[{points: 10, in: paid}]"), "WA 10/10");
  EXPECT_EQ(result_with("[{points: 10, batched: [{in: paid}, {in: 'yes'}]}]"), "WA 0/10");
}

TEST_F(Dmoj, CountsRightLinesEvenAfterACrash) {
  set_cases(
      "checker: linecount\nout: o\n"
      "test_cases: [{points: 4}, {points: 10, batched: [{in: o}, {in: o}]}]",
      {{"o", "1\n2\n"}});
  EXPECT_EQ(result_of("echo 1; echo 3"), "WA 2/14");
  EXPECT_EQ(result_of("echo 1; exit 1"), "RE 2/14");
}

TEST_F(Dmoj, PassesACheckerItsArguments) {
  set_cases(R"(checker: {name: own.py, args: {text: "5", number: 5, flag: no, empty: {}}}
pretest_test_cases: [{in: early}]
test_cases: [{in: first}, {points: 7, batched: [{in: second, binary_data: true}]}])",
            {{"early", "(case_position, batch) == (2, 0)"},
             {"first",
              "(case_position, batch, binary_data, problem_id, text, number, flag, empty) == "
              "(0, 0, False, 'problem', '5', 5, False, {})"},
             {"second", "(case_position, batch, binary_data, point_value) == (1, 1, True, 7)"}});
  EXPECT_EQ(result_of(), "AC 8/8");
}

TEST_F(Dmoj, TellsACheckersFailureFromARejection) {
  set_cases("checker: own.py\ntest_cases: [{in: a}, {in: b}, {in: c}, {in: d}, {in: e}]",
            {{"a", "output.decode() == '1'"},
             {"b", "CheckerResult(False, 0, 'Traceback (most recent call last)')"},
             {"c", "CheckerResult(True, 0.5, 'points 1')"},
             {"d", "submission_language == 'C'"},
             {"e", "__import__('sys').exit(0)"}});
  EXPECT_THAT(cli.grade({{"a.sh", "printf '\\xff'"}}).each("/submissions/0/tests", "verdict"),
              ElementsAre("WA", "WA", "PC", "JE", "JE"));
}

TEST_F(Dmoj, LetsEachCaseHaveItsOwnComparer) {
  set_cases(R"(checker: floats
out: o
test_cases:
- {points: 1}
- {points: 2, checker: null}
- {points: 4, checker: {name: floatsrel, args: {precision: 2}}}
- {points: 8, checker: {name: floatsabs, args: {precision: 9}}})",
            {{"o", "0.1"}});
  EXPECT_EQ(result_of("echo 0.1000001"), "WA 5/15");
}

TEST_F(Dmoj, ReadsEachBridgesExitCodes) {
  const auto verdicts = [&](const char* type) {
    set_cases(fmt::format("checker: {{name: bridged, args: {{files: c.sh, type: {}}}}}\npoints: 4\n"
                          "test_cases: [{{in: a}}, {{in: b}}, {{in: c}}, {{in: d}}]",
                          type),
              {{"c.sh", "source \"$1\""},
               {"a", "exit 1"},
               {"b", "exit 2"},
               {"c", "echo points 0 >&2; exit 7"},
               {"d", "printf 'Nice '; printf 'points 4' >&2; printf work; exit 7"}});
    return cli.grade({{"a.sh", "echo 1"}}).each("/submissions/0/tests", "verdict");
  };
  EXPECT_THAT(verdicts("testlib"), ElementsAre("WA", "WA", "PC", "AC"));
  EXPECT_THAT(verdicts("default"), ElementsAre("WA", "JE", "JE", "JE"));
}

TEST_F(Dmoj, GoesByABridgesExitCodeAndHonoursItsOptions) {
  const auto grade = [&](const char* options, const char* program) {
    set_cases(fmt::format("checker: {{name: bridged, args: {{files: c.py, {}}}}}\n"
                          "test_cases: [{{points: 10}}]",
                          options),
              {{"c.py", std::string("import sys\n") + program}});
    const Finished result = cli.grade({{"a.sh", "echo 1"}});
    return fmt::format("{} {} {}", result.at("/submissions/0/verdict"),
                       result.at("/submissions/0/score"),
                       result.at("/submissions/0/tests/0/message"));
  };
  EXPECT_THAT(grade("lang: PY3", "int('junk')"), testing::StartsWith("WA 0"));
  EXPECT_THAT(grade("lang: PY3", "import no_such_module"), testing::StartsWith("JE"));
  EXPECT_THAT(grade("time_limit: 0.3", "while True: pass"), HasSubstr("300"));
  EXPECT_EQ(grade("feedback: false", "sys.exit('the answer is 7')"), "WA 0 ");
  EXPECT_EQ(grade("args_format_string: a b", "sys.exit(' '.join(sys.argv[1:]))"), "WA 0 a b");
  EXPECT_THAT(grade("type: testlib, treat_checker_points_as_percentage: true",
                    "print('points 30', file=sys.stderr); sys.exit(7)"),
              testing::StartsWith("PC 3 "));
}

TEST_F(Dmoj, WarnsOfAnArgumentThatItsCheckerDoesNotTake) {
  set_cases("out: 'yes'\ntest_cases: [{}, {checker: {name: standard, args: {precision: 3}}}]");
  EXPECT_THAT(cli.run({"validate", "problem"}).out, HasSubstr("takes no \"precision\""));
}

TEST_F(Dmoj, MakesTheDataThatDmojWould) {
  set_cases(R"(checker: identical
generator: gen.sh
test_cases:
- {generator-args: [1_000, 010, 0.50, yes, "no", 1e9]}
- {in: mac, out: unix}
- {generator_args: [raw], binary_data: true})",
            {{"gen.sh",
              "[[ $1 == raw ]] && { printf 'a\\rb'; printf 'a\\rb' >&2; exit; }\n"
              "echo \"$@\"; echo 1000 8 0.5 True no 1e9 >&2"},
             {"mac", "1\r2\r\n3"},
             {"unix", "1\n2\n3\n"}});
  EXPECT_EQ(result_of("cat"), "AC 3/3");
}

TEST_F(Dmoj, PutsBatchesWithNamesBeforeThoseWithNumbers) {
  cli.files.write_all(
      "data", {{"1.1.in", "1"}, {"1.1.out", "1"}, {"sample.1.in", "1"}, {"sample.1.out", "2"}});
  set_cases(R"(archive: t.zip
test_cases:
  input_format: (?P<batch>\w+)\.(?P<case>\d+)\.in
  output_format: (?P<batch>\w+)\.(?P<case>\d+)\.out
  case_points: [1, 9])");
  pack_archive(cli.files / "data", cli.files / "problem/t.zip");
  EXPECT_EQ(result_of(), "WA 9/10");
}

TEST_F(Dmoj, IgnoresWhatAnInteractorWritesToItsFile) {
  set_cases("interactive: {files: talk.sh, type: testlib}\ntest_cases: [{out: 'yes'}]",
            {{"talk.sh", "echo 3 queries > \"$2\""}});
  EXPECT_EQ(result_of(), "AC 1/1");
}

TEST_F(Dmoj, TakesABatchsPointsFromItsCases) {
  EXPECT_EQ(result_with("[{batched: [{in: half, points: 6}, {in: 'yes', points: 6}]}]"), "PC 3/6");
  set_cases(
      "checker: own.py\npretest_test_cases: [{points: 3, batched: [{in: 'yes'}]}, "
      "{points: 5, batched: [{in: 'no'}]}]\ntest_cases: [{points: 10, in: 'yes'}]");
  EXPECT_EQ(result_of(), "WA 13/18");
}

TEST_F(Dmoj, DefinesSignatureGraderForEveryFile) {
  const std::string guard = "#ifndef SIGNATURE_GRADER\n#error\n#endif\n";
  set_cases("signature_grader: {entry: e.c, header: e.h}\ntest_cases: [{in: o, out: o}]",
            {{"e.h", guard + "long same(long);"},
             {"e.c", guard + "#include \"e.h\"\n" + printing("same(n)")},
             {"o", "1"}});
  EXPECT_THAT(results({guard + "long same(long n) { return n; }"}), ElementsAre("AC 1/1"));
}

TEST_F(Dmoj, HoldsToAnOutputLimitThatItsCasesState) {
  set_cases("test_cases: [{out: 'yes', output_limit_length: 100}]");
  EXPECT_EQ(result_of("printf 'True%200s'"), "OLE 0/1");
}

TEST_F(Dmoj, PassesOverStrayFilesInItsArchive) {
  cli.files.write_all("data", {{"1.in", "1"},
                               {"1.out", "1"},
                               {"1.in.bak", "old"},
                               {"draft7.in", ""},
                               {"mine8.out", ""},
                               {"2.in", "2"},
                               {"2.out", "2"}});
  set_cases("archive: t.zip");
  pack_archive(cli.files / "data", cli.files / "problem/t.zip");
  EXPECT_EQ(result_of("cat"), "AC 2/2");
  EXPECT_THAT(cli.run({"validate", "problem"}).out, HasSubstr("draft7.in"));
}

TEST_F(Dmoj, RefusesWhatItWouldJudgeDifferently) {
  const std::vector<std::array<const char*, 2>> cases{
      {"points+: 2 + 3\ntest_cases: [{}]", "keys that are computed in Python"},
      {"test_cases: [{batched: [{points: 1}, {points: 2}]}]", "different points"},
      {"test_cases: [{output_limit_length: 9}, {}]", "output_limit_length"},
      {"test_cases: [{batched: [{}]}, {points: 0, dependencies: [1], batched: [{}]}, {}]",
       "a batch of 0 points that depends"},
      {"checker: c.py\ntest_cases: [{}]", "look at the execution_time"},
      {"checker: {name: sorted, args: {split_on: words}}\ntest_cases: [{}]", "split_on"}};
  for (const auto& [yaml, message] : cases) {
    EXPECT_THAT(
        refusal_of(
            {{"init.yml", std::string("out: c.py\n") + yaml},
             {"c.py", "def check(a, b, execution_time, **rest): return execution_time < 1"}}),
        HasSubstr(message));
  }
}

}  // namespace
}  // namespace judge::test
