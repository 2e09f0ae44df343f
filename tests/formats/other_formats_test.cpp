#include "base/archive.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using OtherFormats = Package;

TEST_F(OtherFormats, PolygonMakesItsTestsAndAnswersAndScoresByPolicy) {
  set(kPolygon);
  EXPECT_THAT(results({kTwice, kTwiceBelowTen, printing("2 * n - (n == 15)"),
                       printing("2 * n - (n == 7)")}),
              ElementsAre("AC 50/50", "WA 4/50", "PC 27/50", "PC 13/50"));
  const Finished result = cli.grade({{"a.c", kTwice}});
  EXPECT_EQ(result.at("/problem"), "Twice");
  EXPECT_EQ(result.at("/limits"), R"({"memory_kib":131072,"time_ms":1500})");
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(OtherFormats, PolygonHasTheMainSolutionWriteAnswersThroughTheInteractor) {
  const std::string xml = replace_all(
      kPolygon.at("problem.xml"), "<validators>",
      R"(<interactor><source path="files/talk.py" type="python.3"/></interactor><validators>)");
  set(changed(kPolygon, {{"problem.xml", xml},
                         {"files/talk.py",
                          "import sys\nprint(open(sys.argv[1]).read(), "
                          "flush=True)\nopen(sys.argv[2], 'w').write(input())"}}));
  EXPECT_THAT(results({kTwice, kTwiceBelowTen}), ElementsAre("AC 50/50", "WA 4/50"));
}

TEST_F(OtherFormats, PolygonErrorsNameTheLine) {
  const std::vector<std::array<const char*, 3>> cases{
      {"<judging ", "<judging run-count=\"2\" ",
       "problem.xml:4: judge does not support Polygon's problems that run twice"},
      {"gen 5", "other 5", R"(problem.xml:9: no executable of the package is named "other")"},
      {"files/check.c", "../check.c", "leads outside the package"},
      {"<dependency group=\"1\"", "<dependency group=\"2\"", "in a circle"},
      {"</tests>", "</test>", "problem.xml:12: Start-end tags mismatch"}};
  for (const auto& [from, to, message] : cases) {
    EXPECT_THAT(
        refusal_of(changed(kPolygon,
                           {{"problem.xml", replace_all(kPolygon.at("problem.xml"), from, to)}})),
        HasSubstr(message));
  }
}

TEST_F(OtherFormats, DmojScoresCasesAndBatches) {
  set(kDmoj);
  EXPECT_THAT(results({kTwice, kTwiceBelowTen, printing("n == 2 ? 0 : 2 * n"),
                       printing("n == 1 ? 0 : 2 * n")}),
              ElementsAre("AC 100/100", "WA 5/100", "WA 45/100", "WA 0/100"));
}

TEST_F(OtherFormats, DmojsCheckersGiveTheirOwnVerdicts) {
  // The program echoes its input, and the answer is "1.0 b\nc\n".
  const std::vector<std::array<const char*, 3>> cases{
      {"standard", " 1.0  b\n\nc", "AC"},
      {"standard", "1.0 b c", "WA"},
      {"identical", "1.0 b\nc", "AC"},
      {"identical", "1.0 b \nc", "WA"},
      {"{name: floats, args: {precision: 1}}", "1.09 b\nc", "AC"},
      {"floatsabs", "1.09 b\nc", "WA"},
      {"rstripped", "1.0 b \nc", "AC"},
      {"rstripped", " 1.0 b\nc", "WA"},
      {"sorted", "c\n1.0  b", "AC"},
      {"sorted", "c\nb 1.0", "WA"},
      {"unordered", "c b 1.0", "AC"},
      {"linecount", "1.0 b\nd", "WA 2/4"},
      {"own.py", "half", "PC"},
      {"{name: bridged, args: {files: bridge.py, type: testlib, lang: PY3}}", "points 2", "PC"},
      {"{name: bridged, args: {files: bridge.py, type: coci}}", "partial 4/4", "AC"}};
  const std::string echo =
      "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }";
  for (const auto& [checker, output, verdict] : cases) {
    set({{"init.yml",
          fmt::format("checker: {}\ntest_cases: [{{in: i, out: o, points: 4}}]", checker)},
         {"i", output},
         {"o", "1.0 b\r\nc"},
         {"own.py",
          "from dmoj.result import CheckerResult\ndef check(got, answer, judge_input, point_value, "
          "**rest): return CheckerResult(True, point_value / 2 * (got == judge_input))"},
         {"bridge.py", "import sys\nsys.stderr.write(open(sys.argv[2]).read())\nsys.exit(7)"}});
    EXPECT_THAT(results({echo})[0], testing::StartsWith(verdict)) << checker << ": " << output;
  }
}

TEST_F(OtherFormats, DmojAcceptsAnyPointsOnATestThatIsWorthNothing) {
  set({{"init.yml",
        "checker: {name: bridged, args: {files: c.py, type: testlib}}\ntest_cases: [{in: i, out: "
        "i, points: 0}, {in: i, out: i, points: 5}]"},
       {"i", "1"},
       {"c.py",
        "import sys\nsys.stderr.write('points ' + open(sys.argv[2]).read())\nsys.exit(7)"}});
  EXPECT_THAT(results({printing("5L"), printing("0L")}), ElementsAre("AC 5/5", "PC 0/5"));
}

TEST_F(OtherFormats, DmojFindsCasesInItsArchiveAndLinksItsGrader) {
  cli.files.write_all("data", {{"t.1.in", "1"},
                               {"t.1.out", "2"},
                               {"t.2-1.in", "2"},
                               {"t.2-1.out", "4"},
                               {"t.2-10.in", "20"},
                               {"t.2-10.out", "wrong"}});
  set({{"init.yml",
        "archive: t.zip\ntest_cases: {case_points: [10, 30]}\nsignature_grader: {entry: grader.c, "
        "header: twice.h}"},
       {"t.2-10.out", "40"},
       {"twice.h", "long twice(long);"},
       {"grader.c", "#include \"twice.h\"\n" + printing("twice(n)")}});
  pack_archive(cli.files / "data", cli.files / "problem/t.zip");
  EXPECT_THAT(results({"long twice(long n) { return 2 * n; }\nint main() {}",
                       "long twice(long n) { return 2 * n % 10; }"}),
              ElementsAre("AC 40/40", "WA 10/40"));
}

TEST_F(OtherFormats, DmojInteractsWithoutFlushingWhereItSaysUnbuffered) {
  set({{"init.yml", "unbuffered: true\ninteractive: {files: talk.c}\ntest_cases: [{in: i}]"},
       {"i", "4"},
       {"talk.c",
        "#include <stdio.h>\nint main() { int got = 0; puts(\"4\"); scanf(\"%d\", &got); "
        "puts(\"0\"); return got != 8; }"}});
  EXPECT_THAT(results({"#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); "
                       "printf(\"%d\\n\", 2 * n); scanf(\"%d\", &n); }"}),
              ElementsAre("AC 1/1"));
}

TEST_F(OtherFormats, DmojRefusesWhatRunsInsideDmoj) {
  const auto with = [&](const std::string& line) {
    return refusal_of(changed(
        kDmoj,
        {{"init.yml", line + '\n' + kDmoj.at("init.yml")},
         {"c.py", "def check(a, b, submission_source): return len(submission_source) < 9"}}));
  };
  EXPECT_THAT(with("custom_judge: c.py"),
              HasSubstr("init.yml:1:15: judge does not support custom_judge"));
  EXPECT_THAT(with("checker: c.py"), HasSubstr("look at the submission_source"));
  EXPECT_THAT(with("checker: {name: bridged, args: {files: c.py, type: peg}}"),
              HasSubstr(R"(of the type "peg")"));
}

TEST_F(OtherFormats, LibraryCheckerMakesDataThatMatchesItsHashes) {
  std::string hashes = R"({"x": "")";
  for (const auto& [name, number] :
       {std::pair("example_00", 1), {"steps_00", 1000}, {"steps_01", 1005}}) {
    hashes += fmt::format(R"(, "{0}.in": "{1}", "{0}.out": "{2}")", name,
                          sha256_hex(fmt::format("{}\n", number)),
                          sha256_hex(fmt::format("{}\n", 2 * number)));
  }
  set(changed(kLibraryChecker, {{"hash.json", hashes + '}'}}));
  EXPECT_EQ(cli.run({"generate", "problem"}).out,
            "Twice: built 3 tests\nproblem/hash.json is up to date\n");
  EXPECT_THAT(results({kTwice, kTwiceBelowTen}), ElementsAre("AC 100/100", "WA 0/100"));
  EXPECT_THAT(errors(), IsEmpty());
  cli.files.write("problem/gen/example_00.in", "2\n");
  EXPECT_EQ(cli.run({"generate", "problem"}).exit_code, 1);
  EXPECT_FALSE(fs::exists(cli.files / "problem/params.h"));
}

TEST_F(OtherFormats, LibraryCheckerLoadsDespiteOddSolutions) {
  const std::string odd =
      "[[solutions]]\nname = 'gone.cpp'\n[[solutions]]\nexpect = 'WA'\n"
      "[[solutions]]\nname = 'small.cpp'\nexpect = 'SLOW'\n[params]";
  set(changed(
      kLibraryChecker,
      {{"info.toml", replace_all(kLibraryChecker.at("info.toml"), "[params]", odd)},
       {"gen/example_00 copy.in", ""},
       {"grader/twice.h", "long twice(long);"},
       {"sol/function.cpp", "#include \"twice.h\"\nlong twice(long n) { return n + n; }"}}));
  const Finished result = cli.run({"verify", "--json", "problem"});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "WA", "AC"));
  for (const char* words : {"gone.cpp", "needs a name", "expect must be"})
    EXPECT_THAT(result.out, HasSubstr(words));
}

TEST_F(OtherFormats, PairsNeedNoConfiguration) {
  const std::vector<std::array<const char*, 3>> layouts{
      {"{}.in", "{}.out", "{}"},
      {"{}.in", "{}.ans", "{}"},
      {"{}", "{}.a", "{}"},
      {"input{}.txt", "output{}.txt", "{}"},
      {"in/{}.txt", "out/{}.txt", "{}"},
      {"in/t{}.in", "out/t{}.out", "t{}"},
      {"input/input{}.txt", "output/output{}.txt", "{}"},
      {"data/main.{}.IN", "data/main.{}.OUT", "data/main.{}"},
      {"{}_in.txt", "{}_ans.txt", "{}"},
      {"input{}.txt", "expected_output{}.txt", "{}"},
      {"testInput{}.txt", "testOutput{}.txt", "test{}"}};
  for (const auto& [input, answer, name] : layouts) {
    Files files{{"in-class-notes.txt", ""}, {"2.in.bak", ""}};
    Words names;
    for (const std::string number : {"2", "10"}) {
      files[replace_all(input, "{}", number)] = number + "\r\n";
      files[replace_all(answer, "{}", number)] = std::to_string(2 * std::stoi(number));
      names.push_back("tests/" + replace_all(name, "{}", number));
    }
    set(files);
    const Finished result = cli.grade({{"a.c", kTwiceBelowTen}});
    EXPECT_EQ(result.each("/submissions/0/tests", "name"), names) << input;
    EXPECT_THAT(result.each("/submissions/0/tests", "verdict"), ElementsAre("AC", "WA")) << input;
    EXPECT_THAT(result.err, HasSubstr("2 stray files left unused")) << input;
  }
  EXPECT_THAT(refusal_of({{"1.in", ""}, {"1.out", ""}, {"2.in", ""}}),
              HasSubstr("2.in has no answer"));
  EXPECT_THAT(refusal_of({{"notes.md", ""}}), HasSubstr("no pairs"));
  set({{"a/problem.yaml", ""}, {"b/init.yml", ""}});
  EXPECT_THAT(cli.grade({{"a.c", kTwice}}).err, HasSubstr("holds 2 problems"));
}

}  // namespace
}  // namespace judge::test
