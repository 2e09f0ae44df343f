#include "support/packages.hpp"

namespace judge::test {
namespace {

using Icpc = Package;

const Files kLegacy = with_tests(
    {{"problem.yaml", "name: Twice\nauthor:\n"}, {"domjudge-problem.ini", "timelimit = '1'\n"}},
    {{"data/sample/1", 1}, {"data/secret/10", 20}, {"data/secret/9", 3}});

TEST_F(Icpc, RunsTestsInLexicographicOrderAndWarnsOfStrays) {
  set(changed(kLegacy, {{"data/secret/notes.txt", ""},
                        {"submissions/accepted/a.exe", ""},
                        {"data/secret/9.desc", ""}}));
  const Finished result = cli.grade({{"a.c", kTwiceBelowTen}});
  EXPECT_THAT(result.each("/submissions/0/tests", "name"),
              ElementsAre("sample/1", "secret/10", "secret/9"));
  EXPECT_THAT(result.each("/submissions/0/tests", "verdict"), ElementsAre("AC", "WA", "SKIP"));
  EXPECT_EQ(result.at("/limits"), R"({"memory_kib":2097152,"time_ms":1000})");
  EXPECT_EQ(
      result.err,
      "warning: 2 stray files left unused: data/secret/notes.txt, submissions/accepted/a.exe\n");
}

TEST_F(Icpc, HonoursTheDefaultValidatorsFlagsByGroup) {
  Files files{
      {"problem.yaml", "validator_flags: float_absolute_tolerance 1\nlimits: {time_limit: 1}"}};
  const std::vector<std::array<const char*, 3>> cases{
      {"", "yes  100.5", "AC"},
      {"", "YES 102", "WA"},
      {"case_sensitive", "yes 100", "WA"},
      {"float_relative_tolerance 0.1", "YES 1.1e2", "AC"},
      {"space_change_sensitive", "YES  100", "WA"},
      {"space_change_sensitive", "Yes 99", "AC"}};
  Words expected;
  for (const auto& [flags, output, verdict] : cases) {
    const std::string folder = fmt::format("data/secret/{}/", expected.size());
    files.insert({{folder + "testdata.yaml", fmt::format("output_validator_flags: {}", flags)},
                  {folder + "1.in", output},
                  {folder + "1.ans", "YES 100\n"}});
    expected.emplace_back(verdict);
  }
  set(files);
  EXPECT_EQ(
      cli.grade({{"a.py", "print(input())"}}, {"--all"}).each("/submissions/0/tests", "verdict"),
      expected);
}

TEST_F(Icpc, ScoresLegacyGroups) {
  set(kLegacyScoring);
  EXPECT_THAT(results({kTwice, kTwiceBelowTen, printing("n > 1 ? 2 * n : 0")}),
              ElementsAre("AC 100/100", "WA 30/100", "WA 70/100"));
  EXPECT_THAT(errors(), IsEmpty());
  // With the default graders a rejection ends it, and its score does not count.
  set(changed(kLegacy, {{"problem.yaml", "type: scoring"}}));
  EXPECT_THAT(results({kTwice, printing("n == 3 ? 0 : 2 * n")}), ElementsAre("AC 3/3", "WA 0/3"));
}

TEST_F(Icpc, RunsCustomGradersAndBlamesTheirFaultsOnThem) {
  set(kLegacyGraders);
  EXPECT_THAT(results({kTwice, "no program"}), ElementsAre("AC 16/null", "CE 0/null"));
  cli.files.write("problem/graders/best.py", "print('fine')");
  EXPECT_THAT(results({kTwice}), ElementsAre("JE 0/null"));
}

TEST_F(Icpc, ScoresModernGroups) {
  set(kModernScoring);
  const Words programs{kTwice, kTwiceBelowTen, printing("n == 2 ? 0 : 2 * n")};
  EXPECT_THAT(results(programs), ElementsAre("AC 100/100", "WA 45/100", "WA 30/100"));
  cli.files.write("problem/data/secret/test_group.yaml", "score_aggregation: min");
  EXPECT_THAT(results(programs), ElementsAre("AC 20/20", "WA 0/20", "WA 0/20"));
}

TEST_F(Icpc, BuildsAnInteractorWithItsOwnScripts) {
  set(kModernInteractive);
  EXPECT_THAT(results({kTwice, kTwiceBelowTen}), ElementsAre("AC 100/100", "WA 0/100"));
}

TEST_F(Icpc, GivesRunsTheirArgumentsFilesAndConstants) {
  set({{"problem.yaml",
        "problem_format_version: 2025-09\ntype: multi-pass\nlanguages: [python3]\nconstants: {k: "
        "{value: 5, word: five}}\nlimits: {time_limit: 2, code: 1}"},
       {"include/default/unused.txt", ""},
       {"include/python3/main.py", "import mine\nprint(mine.say(), '{{k}}')"},
       {"include/python3/extra.txt", "{{k.word}}"},
       {"output_validator/v.py",
        "import sys\nfirst = open(sys.argv[1]).read() == 'a'\nif input() != ('a' if first else "
        "'b') + ' x y five deep {{k}}' or sys.argv[4] != '5': sys.exit(43)\nif first: "
        "open(sys.argv[3] + 'nextpass.in', 'w').write('b')\nsys.exit(42)"},
       {"data/secret/test_group.yaml", "output_validator_args: ['{{k}}']"},
       {"data/secret/1.yaml", "args: [x y]"},
       {"data/secret/1.in", "a"},
       {"data/secret/1.ans", ""},
       {"data/secret/1.files/sub/f", "deep"}});
  const std::string right =
      "import sys\ndef say(): return ' '.join([input(), sys.argv[1], open('extra.txt').read(), "
      "open('sub/f').read()])\n";
  const Finished result =
      cli.grade({{"1/mine.py", right}, {"2/mine.py", right + repeat("#", 1024)}, {"3.c", kTwice}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "CE", "CE")) << result.out;
  EXPECT_THAT(result.at("/submissions/2/compile_log"), HasSubstr("does not allow C, only python"));
}

TEST_F(Icpc, InfersTheTimeLimitFromTheAcceptedSubmissions) {
  const std::string busy =
      "#include <time.h>\n" + printing("({ while (clock() < CLOCKS_PER_SEC * 0.45) {} 2 * n; })");
  set(with_tests({{"problem.yaml", ""},
                  {"submissions/accepted/busy.c", busy},
                  {"submissions/accepted/a.unknown", ""}},
                 {{"data/secret/1", 1}}));
  const auto limit = [&](const Words& options = {}) {
    return cli.grade({{"a.c", kTwice}}, options).at("/limits/time_ms");
  };
  EXPECT_EQ(limit(), "3000");
  EXPECT_EQ(limit({"--time-limit", "7s"}), "7000");
  cli.files.write("problem/problem.yaml",
                  "problem_format_version: 2025-09\nlimits: {time_resolution: 0.4}");
  EXPECT_EQ(limit(), "1200");
  fs::remove_all(cli.files / "problem/submissions");
  EXPECT_EQ(limit(), "10000");
}

TEST_F(Icpc, TakesExpectedVerdictsFromFoldersCommentsAndRules) {
  const std::string crash = printing("n < 10 ? 2 * n : *(volatile long*)0");
  set(changed(kLegacy, {{"submissions/accepted/right.c", kTwice},
                        {"submissions/accepted/wrong.c", kTwiceBelowTen},
                        {"submissions/run_time_error/crash.c", crash},
                        {"submissions/wrong_answer/crash.c", crash},
                        {"submissions/mixed/tagged.c",
                         "// @EXPECTED_RESULTS@: TIMELIMIT, RUN-ERROR\n" + kTwiceBelowTen}}));
  EXPECT_THAT(errors(), ElementsAre("error unexpected-verdict accepted/wrong.c",
                                    "error unexpected-verdict mixed/tagged.c",
                                    "error unexpected-verdict wrong_answer/crash.c"));
  set(changed(kModernScoring,
              {{"submissions/wrong_answer/a.c", kTwiceBelowTen},
               {"submissions/wrong_answer/b.c", kTwiceBelowTen},
               {"submissions/other/c.c", kTwiceBelowTen},
               {"submissions/accepted/d.c", kTwiceBelowTen},
               {"submissions/submissions.yaml",
                "wrong_answer/{a,b}.c: {score: [40, 50], secret/a: {permitted: "
                "[AC]}}\nwrong_answer/b.*: {secret/b/deep: {required: [WA]}}\nother: {message: "
                "nothing}\naccepted: {permitted: [AC, WA]}"}}));
  EXPECT_THAT(errors(), ElementsAre("error unexpected-verdict other/c.c",
                                    "error unexpected-verdict wrong_answer/b.c"));
}

TEST_F(Icpc, RefusesByNameWhatItCannotHonour) {
  const std::vector<std::pair<Files, const char*>> cases{
      {{{"problem.yaml", "type: submit-answer"}},
       R"(problem.yaml:1:7: judge does not support problems of the type "submit-answer")"},
      {{{"problem.yaml", "problem_format_version: 2031-01"}}, R"(the format version "2031-01")"},
      {{{"static_validator/v.py", ""}}, "static validators"},
      {{{"problem.yaml", "validation: custom"}}, "needs an output validator"},
      {{{"problem.yaml", "validator_flags: case_sensitiv"}}, R"(did you mean "case_sensitive"?)"},
      {{{"output_validators/a.py", ""}, {"output_validators/b.py", ""}},
       "several output validators"},
      {{{"domjudge-problem.ini", "special_compare=\"boolfind_cmp\""}},
       R"(special_compare "boolfind_cmp")"},
      {{{"data/secret/lonely.in", ""}}, "lonely.in has no answer"}};
  for (const auto& [files, message] : cases)
    EXPECT_THAT(refusal_of(changed(kLegacy, files)), HasSubstr(message));
  set(kLegacy);
  for (const char* name : {"a", "b"})
    fs::create_directory_symlink(".", cli.files / "problem/data/secret" / name);
  EXPECT_THAT(cli.run({"validate", "problem"}).err, HasSubstr("a link that leads in a circle"));
}

}  // namespace
}  // namespace judge::test
