#include "classroom/course.hpp"
#include "report/feedback.hpp"
#include "report/line_diff.hpp"
#include "support/property.hpp"

namespace judge::test {
namespace {

class Reports : public Course {
 protected:
  /// What Python's own parsers make of a report.
  [[nodiscard]] std::string read_with_python(const std::string& script) const {
    CommandLine python;
    python.program = "python3";
    python.environment["PYTHONUTF8"] = "1";
    const Finished result = python.run(
        {"-c",
         "import csv, json, os, sys, xml.etree.ElementTree as xml\nos.chdir(sys.argv[1])\n" +
             script,
         cli.files.path()});
    return result.out + result.err;
  }

  /// Each suite's counts, and the outcomes of its cases.
  [[nodiscard]] std::string junit_outline() const {
    return read_with_python(R"(root = xml.parse("a.xml").getroot()
for node in [root, *root]:
    cases = [case[0].tag if len(case) else "ok" for case in node.findall("testcase")]
    print(*(node.get(name) for name in ("name", "tests", "failures", "errors")), *cases))");
  }

  /// Makes Pascal a language that is not installed.
  void lose_a_language() const {
    cli.files.write("config/languages.yaml",
                    "version: 1\nlanguages: {pascal: {tools: {fpc: {find: no-such-compiler}}}}");
  }

  void add_samples() const {
    cli.files.write("problem/twice.c", kDoublesInC);
    cli.files.write("problem/judge.yaml", R"(name: Twice
reference: twice.c
input: [{n: {int: 0..99999}}]
groups:
  - {name: samples, sample: true, tests: [{input: 31415}, {input: 27182}]}
  - {name: small, points: 40, tests: [{input: 2}]}
  - {name: large, points: 60, tests: [{name: secret-name, input: 77777}, {input: 50000}]}
)");
  }
};

TEST_F(Reports, CsvOpensInASpreadsheetAndHoldsNoFormula) {
  lose_a_language();
  const Finished result = grade_folder({{"학생, \"가\".py", kDoubles},
                                        {"=1+1.py", kSquares},
                                        {"@a;=2.py", "("},
                                        {"-b.pas", "begin end."}},
                                       {"--report", "a.csv"});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(cli.files.read("a.csv"),
              testing::StartsWith("\xef\xbb\xbfstudent,id,status,verdict,score,max_score,small,"
                                  "large,language,late,path,reason,notes\r\n"));
  EXPECT_EQ(read_with_python(
                R"(for row in list(csv.reader(open("a.csv", encoding="utf-8-sig", newline="")))[1:]:
    print(row[0], *row[3:8], len(row), sep="|"))"),
            "'-b|JE||100|||13\n'=1+1|WA|40|100|40|0|13\n'@a; =2|CE|0|100|0|0|13\n학생, "
            "\"가\"|AC|100|100|40|60|13\n");
}

TEST_F(Reports, JunitTellsFailuresFromTheJudgesErrors) {
  lose_a_language();
  std::ignore = grade_folder(
      {{"a<&\">.py", R"(import sys; sys.stdout.buffer.write(b"]]>\0\x1b\xff\xef\xbf\xbf"))"},
       {"b.py", kSquares},
       {"c.py", "("},
       {"d.pas", "begin end."},
       {"e.pdf", ""}},
      {"--report", "a.xml"});
  EXPECT_EQ(junit_outline(),
            "Twice 7 5 1\na<&\"> 2 2 0 failure failure\nb 2 1 0 ok failure\nc 1 1 0 failure\nd 1 0 "
            "1 error\ne 1 1 0 failure\n");
}

TEST_F(Reports, VerifyAndMutateWriteThemToo) {
  cli.files.write("problem/twice.py", kDoubles);
  cli.files.write("problem/judge.yaml",
                  "reference: twice.py\ninput: [{n: {int: 0..3}}]\ntests: [{input: "
                  "0}]\nsubmissions: {twice.py: WA}");
  EXPECT_EQ(cli.run({"verify", "problem", "--report", "a.csv", "--report", "a.xml"}).exit_code, 1);
  EXPECT_THAT(cli.files.read("a.csv"),
              HasSubstr("\r\nsubmissions,error,unexpected-verdict,twice.py,"));
  EXPECT_THAT(junit_outline(), HasSubstr("\nsubmissions 1 1 0 failure\n"));

  const Finished mutated =
      cli.run({"mutate", "problem", "--json", "--report", "a.csv", "--report", "a.xml"});
  const std::string holes = mutated.at("/counts/hole");
  EXPECT_NE(holes, "0");
  EXPECT_EQ(
      read_with_python(
          R"(print(sum(row["status"] == "hole" for row in csv.DictReader(open("a.csv"))), xml.parse("a.xml").getroot().get("failures")))"),
      holes + ' ' + holes + '\n');
  EXPECT_THAT(cli.run({"generate", "problem", "--report", "a.csv"}).err,
              HasSubstr("writes only .json"));
}

TEST_F(Reports, StudentsSeeEverySampleAndNothingHidden) {
  add_samples();
  const std::string leaks = "n = input()\nif n == '77777': raise ValueError(n)\nprint(n + '000')\n";
  const Finished result = grade_folder({{"pupil-a.py", leaks},
                                        {"pupil-b.py", leaks},
                                        {"Pupil-A.py", std::string(kDoubles) + "# private"}},
                                       {"--feedback", "out", "--gradescope", "out"});
  EXPECT_EQ(result.at("/submissions/1/tests/1/verdict"), "SKIP");
  for (const char* file : {"out/pupil-a.html", "out/pupil-a/results.json"}) {
    const std::string page = replace_all(cli.files.read(file), "n == &#39;77777", "");
    for (const char* shown : {"31415", "62830", "31415000", "27182000", "time error"})
      EXPECT_THAT(page, HasSubstr(shown)) << file;
    for (const char* hidden : {"77777", "155554", "secret-name", "pupil-b", "private"})
      EXPECT_THAT(page, Not(HasSubstr(hidden))) << file;
  }
}

TEST_F(Reports, AnInteractiveSampleShowsItsConversation) {
  cli.files.write(
      "problem/ask.py",
      "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\ninput()\nsys.exit(42)\n");
  cli.files.write("problem/judge.yaml", R"(interactor: {program: ask.py, protocol: icpc}
groups:
  - {name: samples, sample: true, tests: [{input: 31415}]}
  - {name: hidden, tests: [{input: 77777}]}
)");
  EXPECT_EQ(grade_folder({{"a.py", kDoubles}}).exit_code, 0);
  EXPECT_EQ(grade_class("class", {"--reuse", "--feedback", "out"}).at("/reuse/ran"), "1");
  EXPECT_THAT(cli.files.read("out/a.html"), AllOf(HasSubstr("62830"), Not(HasSubstr("77777"))));
}

TEST_F(Reports, ExplainFindsASmallInputThatIsNoHiddenTest) {
  add_samples();
  const Finished result = grade_folder(
      {{"a.c", replace_all(kDoublesInC, "2 * n", "n < 50000 ? 2 * n : 0")}, {"b.py", kDoubles}},
      {"--feedback", "out", "--explain-for", "10s"});
  const std::string input(trim(result.at("/submissions/0/explanation/input")));
  EXPECT_THAT(std::stoi(input), AllOf(testing::Gt(50000), testing::Ne(77777)));
  EXPECT_THAT(cli.files.read("out/a.html"), AllOf(HasSubstr("A small input"), HasSubstr(input)));
  EXPECT_THAT(cli.files.read("out/b.html"), Not(HasSubstr("A small input")));

  set_last_answer("1");
  EXPECT_THAT(grade_class("class", {"--feedback", "out", "--explain"}).err,
              HasSubstr("--explain: Twice has no reference"));
}

TEST_F(Reports, GradescopeGetsScoresThatAddUpAndNoneFromAFailedJudge) {
  const auto results_for = [&](const std::string& file, const std::string& source) {
    cli.grade({{file, source}}, {"--gradescope", "results/results.json"});
    return read_with_python(R"(results = json.load(open("results/results.json"))
print(results.get("score"), *(f"{t['name']}:{t['status']}:{t['score']}/{t['max_score']}" for t in results.get("tests", []))))");
  };
  EXPECT_EQ(results_for("a.py", kSquares), "40.0 small:passed:40.0/40.0 large:failed:0.0/60.0\n");
  EXPECT_EQ(results_for("a.py", "("), "0.0 Twice:failed:0.0/100.0\n");
  EXPECT_EQ(results_for("a.pdf", "%PDF"), "0.0 Twice:failed:0.0/100.0\n");
  lose_a_language();
  EXPECT_EQ(results_for("a.pas", "begin end."), "None\n");
}

TEST_F(Reports, APageKeepsItsOwnerAndGoesWithThem) {
  const auto pages = [&] {
    std::map<std::string, std::string> owners;
    std::ignore = grade_class("class", {"--feedback", "out", "--gradescope", "out", "--reuse"});
    for (const auto& entry : fs::directory_iterator(cli.files / "out")) {
      if (entry.path().extension() != ".html") continue;
      const std::string page = cli.files.read(entry.path());
      const std::size_t start = page.find("Twice: ") + 7;
      owners[page.substr(start, page.find('<', start) - start)] = entry.path().stem();
    }
    return owners;
  };
  cli.files.write_all(
      "class",
      {{"a b.py", kDoubles}, {"a_b.py", kDoubles}, {"A_B.py", kDoubles}, {"a+b.py", kDoubles}});
  cli.files.write("out/mine.txt", "mine");
  auto owners = pages();
  EXPECT_EQ(owners.size(), 4U);
  for (const std::string gone : {"A_B", "a b", "a_b"}) {
    fs::remove(cli.files / "class" / (gone + ".py"));
    const std::string name = owners.extract(gone).mapped();
    EXPECT_EQ(pages(), owners);
    EXPECT_FALSE(fs::exists(cli.files / "out" / name));
  }
  EXPECT_EQ(cli.files.read("out/mine.txt"), "mine");
}

TEST_F(Reports, AreRefusedBeforeGradingWhereTheyWouldHarmAnInput) {
  cli.files.write_all("", {{"class/class/a.py", kDoubles},
                           {"roster.json", "name\nclass\n"},
                           {"given/a.py", "pass"},
                           {"taken/class.html", "mine"},
                           {"week.yaml", "problems: [{problem: problem, starter: given}]"}});
  const std::vector<std::pair<Words, std::string>> cases{
      {{"--class", "class", "--report", "class/class/a.html"}, "among the students' files"},
      {{"--class", "class/", "--feedback", "class/pages"}, "among the students' files"},
      {{"--class", "class", "--gradescope", "."}, "among the students' files"},
      {{"class/class", "--gradescope", "class/class/results.json"}, "among a student's files"},
      {{"--class", "class", "--report", "given/a.csv"}, "among the starter code"},
      {{"--class", "class", "--roster", "roster.json", "--gradescope", "roster.json"}, "an input"},
      {{"--class", "class", "--gradescope", "a.json", "--report", "a.json"}, "both write"},
      {{"--class", "class", "--feedback", "taken"}, "another file has that name"}};
  for (auto [words, message] : cases) {
    words.insert(words.begin(), {"grade", "week.yaml"});
    const Finished result = cli.run(words);
    EXPECT_EQ(result.exit_code, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_EQ(result.out, "");
  }
}

TEST_F(Reports, ThatCannotBeWrittenDoNotCostTheResult) {
  cli.files.write("class/a.py", kDoubles);
  // Too long a name shows only when the file is made.
  const std::string name = repeat("x", 300);
  for (const Words& options :
       {Words{"--feedback", "out/" + name}, Words{"--gradescope", "out/" + name + ".json"}}) {
    const Finished result = grade_class("class", options);
    EXPECT_GE(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr("cannot write"));
    EXPECT_THAT(rows_of(result), ElementsAre("a graded AC 100"));
  }
}

TEST_F(Reports, ShowWholeCharactersAroundAFarDifference) {
  const std::string line = repeat("가나 ", 3000);
  cli.files.write_all(
      "problem", {{"1.in", "x" + repeat("가", 3000)}, {"1.ans", line + "right " + line + "\n"}});
  const Files wrong{{"a.py", "print('가나 ' * 3000 + 'amiss ' + '가나 ' * 3000)"}};
  for (const char* checker : {"tokens", "lines", "exact"}) {
    cli.files.write("problem/judge.yaml",
                    std::string("tests: [{files: '*.in'}]\nchecker: ") + checker);
    for (const char* option : {"--all", "--reuse"}) {
      EXPECT_EQ(cli.grade(wrong, {"--report", "a.html", option}).at("/submissions/0/verdict"),
                "WA");
      EXPECT_THAT(cli.files.read("a.html"),
                  AllOf(HasSubstr("\"…가나 가나 가나 right 가나"),
                        HasSubstr("\"…가나 가나 가나 amiss 가나"), Not(HasSubstr("\\\\x"))));
    }
  }
}

TEST(FeedbackNames, AreSafeAndDiffer) {
  using testing::MatchesRegex;
  EXPECT_THAT(report::file_names_for(
                  {{"../a/b", "1"}, {"학생", "", "1"}, {"학생", "", "2"}, {"<>"}, {"x", "x@y"}}),
              ElementsAre("a_b_1", "학생-6b86b273", "학생-d4735e3a",
                          MatchesRegex("student-[0-9a-f]{8}"), "x_x_y"));
}

TEST(LineDiff, ShowsSpacingWhereThatIsTheDifference) {
  const report::LineDiff alone = report::diff_of({"a b\nc\nd\n"}, {"a\tb \r\nc\nd"});
  EXPECT_THAT(alone.answer, ElementsAre("a·b↵", "c", "d↵"));
  EXPECT_THAT(alone.output, ElementsAre("a→b·←↵", "c", "d"));
  EXPECT_EQ(alone.rows, "x=x");
  const report::LineDiff mixed = report::diff_of({"1\n2 3\n"}, {"1 \n2 4\n"});
  EXPECT_THAT(mixed.output, ElementsAre("1·↵", "2 4"));
  EXPECT_EQ(mixed.rows, "~x");
  check_property([] {
    const Excerpt answer{any_text_of("a \r\n")};
    const Excerpt output{any_text_of("a \r\n")};
    const report::LineDiff diff = report::diff_of(answer, output);
    RC_ASSERT(diff.rows.size() - std::ranges::count(diff.rows, '+') == diff.answer.size());
    RC_ASSERT(diff.rows.size() - std::ranges::count(diff.rows, '-') == diff.output.size());
    RC_ASSERT((answer.text == output.text) ==
              (diff.rows.find_first_not_of('=') == std::string::npos));
  });
}

TEST(LineDiff, PairsLinesAndShowsEachOnce) {
  EXPECT_EQ(report::align_lines({"1\n2\n3\n"}, {"1 \r\n5\r\n3"}), "=x=");
  EXPECT_EQ(report::align_lines({"1\n2\n3\n"}, {"Enter n:\n1\n3\n9\n"}), "+=-=+");
  EXPECT_EQ(report::align_lines({"1 2\n"}, {"1  2\n"}), "x");
  EXPECT_EQ(report::align_lines({"1\n2 2", 1, 9, true}, {"1\n3 2", 1, 9, true}), "=x");
  check_property([] {
    const Excerpt answer{any_text_of("ab \n")};
    const Excerpt output{any_text_of("ab \n")};
    const std::string rows = report::align_lines(answer, output);
    RC_ASSERT(rows.size() - std::ranges::count(rows, '+') ==
              report::shown_lines(answer.text).size());
    RC_ASSERT(rows.size() - std::ranges::count(rows, '-') ==
              report::shown_lines(output.text).size());
  });
}

}  // namespace
}  // namespace judge::test
