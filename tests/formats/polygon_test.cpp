#include "base/text.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

const std::string kPolygonChecker = R"(<checker><source path="files/check.sh"/></checker>)";

class Polygon : public Package {
 protected:
  /// A test's input is what the checker says of it: a number of points, "ok" or "wrong".
  struct Case {
    const char* input;
    const char* attributes;
  };

  struct Parts {
    std::vector<Case> tests{{"ok", ""}};
    std::string groups;
    std::string judging = R"(treat-points-from-checker-as-percent="true")";
    std::string assets = kPolygonChecker;
    std::string files;
  };

  static Files package(const Parts& parts) {
    Files files{{"files/check.sh",
                 "read -r word < \"$1\"\n[[ $word == ok ]] && exit 0\n"
                 "[[ $word == wrong ]] && exit 1\necho \"points $word\" >&2\nexit 7\n"}};
    std::string tests;
    for (std::size_t i = 0; i < parts.tests.size(); ++i) {
      files[fmt::format("tests/{}", i + 1)] = parts.tests[i].input + std::string("\n");
      files[fmt::format("tests/{}.a", i + 1)] = "1\n";
      tests += fmt::format("<test {}/>", parts.tests[i].attributes);
    }
    files["problem.xml"] = fmt::format(
        R"(<problem><judging {}><testset name="tests">
<time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%d</input-path-pattern>
<answer-path-pattern>tests/%d.a</answer-path-pattern>
<tests>{}</tests><groups>{}</groups></testset></judging>
<files>{}</files><assets>{}</assets></problem>)",
        parts.judging, tests, parts.groups, parts.files, parts.assets);
    return files;
  }

  static std::string group(const char* name, const char* policy, const char* needed = nullptr) {
    return fmt::format(
        R"(<group name="{}" points-policy="{}"><dependencies>{}</dependencies></group>)", name,
        policy, needed != nullptr ? fmt::format(R"(<dependency group="{}"/>)", needed) : "");
  }

  /// The score of each group, which must be the same once the package is exported.
  [[nodiscard]] Words group_scores() const {
    cli.files.write("one.sh", "echo 1");
    fs::remove_all(cli.files / "copy");
    EXPECT_EQ(cli.run({"export", "problem", "--to", "judge", "--out", "copy"}).exit_code, 0);
    const auto scores_of = [&](const char* problem) {
      return cli.run({"grade", "--json", problem, "one.sh"}).each("/submissions/0/groups", "score");
    };
    Words scores = scores_of("problem");
    EXPECT_EQ(scores_of("copy"), scores);
    return scores;
  }
};

TEST_F(Polygon, TakesTheCheckersPointsAsPercentWhereJudgingSaysSo) {
  set(package({{{"50", R"(group="a" points="60")"}, {"100", R"(group="b" points="60")"}}}));
  EXPECT_THAT(group_scores(), ElementsAre("30", "60"));
  set(package({.tests = {{"50", R"(points="60")"}}, .judging = ""}));
  EXPECT_THAT(group_scores(), ElementsAre("50"));
}

TEST_F(Polygon, CapsEachTestAtTheWorstTestOfItsDependencies) {
  set(package({{{"50", R"(group="half" points="10")"},
                {"ok", R"(group="half")"},
                {"ok", R"(group="whole" points="10")"},
                {"ok", R"(group="each" points="5")"},
                {"20", R"(group="each" points="5")"},
                {"ok", R"(group="far" points="10")"},
                {"80", R"(group="free")"},
                {"40", R"(group="free")"},
                {"ok", R"(group="after-free" points="10")"},
                {"wrong", R"(group="bad" points="10")"},
                {"ok", R"(group="after-bad" points="10")"}},
               group("half", "complete-group") + group("whole", "complete-group", "half") +
                   group("each", "each-test", "half") + group("far", "complete-group", "whole") +
                   group("after-free", "complete-group", "free") +
                   group("after-bad", "each-test", "bad")}));
  EXPECT_THAT(group_scores(), ElementsAre("5", "5", "3.5", "5", "0", "4", "0", "0"));
}

TEST_F(Polygon, KeepsGroupsApartAndTheirRulesWhateverTheirNames) {
  set(package({{{"ok", R"(group="a/b" points="1")"},
                {"wrong", R"(group="a/b" points="1")"},
                {"ok", R"(group="a-b" points="2")"},
                {"ok", R"(group="tests" points="4")"},
                {"ok", R"(points="8")"}},
               group("a/b", "complete-group") + group("empty", "each-test", "a/b") +
                   group("tests", "each-test", "empty")}));
  EXPECT_THAT(group_scores(), ElementsAre("0", "2", "0", "8"));
}

TEST_F(Polygon, RunsTheTestsOfAProblemWithNoPointsInTheirOrder) {
  set(package({{{"ok", R"(group="a")"}, {"wrong", R"(group="b")"}, {"ok", R"(group="a")"}}}));
  const Finished result = cli.grade({{"a.sh", "echo 1"}});
  EXPECT_THAT(result.each("/submissions/0/tests", "verdict"), ElementsAre("AC", "WA", "SKIP"));
}

TEST_F(Polygon, ComparesWhatTheInteractorWritesIfThereIsNoChecker) {
  set(changed(package({.assets = R"(<interactor><source path="talk.sh"/></interactor>)"}),
              {{"talk.sh", "cat > \"$2\""}}));
  EXPECT_THAT(cli.grade({{"a.sh", "echo 1"}, {"b.sh", "echo 2"}, {"c.sh", "true"}})
                  .each("/submissions", "verdict"),
              ElementsAre("AC", "WA", "WA"));
}

TEST_F(Polygon, LoadsDespiteOddSolutionsAndStrayFiles) {
  set(changed(package({.assets = kPolygonChecker +
                                 R"(<validator><source path="gone.cpp"/></validator><solutions>
<solution tag="main"><source path="solutions/gone.cpp"/></solution>
<solution tag="accepted"/>
<solution tag="accepted"><source path="../outside.cpp"/></solution>
<solution tag="novel"><source path="a.sh"/></solution></solutions>)"}),
              {{"a.sh", "echo 1"}, {"tests/1 copy", ""}}));
  const Finished result = cli.grade({{"a.sh", "echo 1"}});
  EXPECT_EQ(result.at("/submissions/0/verdict"), "AC");
  for (const char* name : {"\"gone.cpp", "solutions/gone.cpp", "outside.cpp", "novel", "1 copy"})
    EXPECT_THAT(result.err, HasSubstr(name));
}

TEST_F(Polygon, HoldsSolutionsToTheirTagsForEachGroup) {
  const auto is_as_declared = [&](const char* tag) {
    const std::string assets =
        kPolygonChecker + fmt::format(
                              R"(<solutions><solution tag="rejected"><source path="a.sh"/>
<extra-tags><extra-tag group="small" tag="{}"/></extra-tags></solution></solutions>)",
                              tag);
    set(changed(package({.tests = {{"ok", R"(group="small" points="1")"},
                                   {"wrong", R"(group="large" points="1")"}},
                         .assets = assets}),
                {{"a.sh", "echo 1"}}));
    return cli.run({"verify", "--json", "problem"}).at("/submissions/0/as_declared");
  };
  EXPECT_EQ(is_as_declared("accepted"), "true");
  EXPECT_EQ(is_as_declared("wrong-answer"), "false");
}

TEST_F(Polygon, GivesEachLanguageItsOwnGraderAndTheFilesOfTheRun) {
  std::string resources;
  for (const auto& [path, types] : {std::pair("grader.c", "c.*"),
                                    {"grader.cpp", "cpp.*"},
                                    {"main.py", "python.*"},
                                    {"words.txt", "*"}}) {
    resources += fmt::format(
        R"(<file path="{}" for-types="{}"><stages><stage name="{}"/></stages>
<assets><asset name="solution"/></assets></file>)",
        path, types, types[0] == '*' ? "run" : "compile");
  }
  const std::string grader =
      "long one(void);\n" + printing("one() * !!fopen(\"words.txt\", \"r\")");
  set(changed(package({.files = "<resources>" + resources + "</resources>"}),
              {{"grader.c", grader},
               {"grader.cpp", grader},
               {"main.py", "import solution\nopen('words.txt')\nprint(solution.one())"},
               {"words.txt", ""}}));
  EXPECT_THAT(cli.grade({{"a.c", "long one(void) { return 1; }"},
                         {"a.cpp", "long one() { return 1; }"},
                         {"a.py", "def one(): return 1"}})
                  .each("/submissions", "verdict"),
              ElementsAre("AC", "AC", "AC"));
}

TEST_F(Polygon, RefusesWhatItCannotScore) {
  EXPECT_THAT(refusal_of(package({.assets = "<scorer/>"})),
              HasSubstr("does not support Polygon's <scorer>"));
  EXPECT_THAT(refusal_of(changed(package({.assets = R"(<checker><source path="c.cpp"/></checker>
<interactor><source path="c.cpp"/></interactor>)"}),
                                 {{"c.cpp", "checker.group()"}})),
              HasSubstr("asks for the test's group"));
}

}  // namespace
}  // namespace judge::test
