#include "base/text.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

class ProblemSet : public testing::Test {
 protected:
  ProblemSet() {
    const std::string problem =
        "reference: right.c\ninput: [{n: 1..99}]\ntests: [{input: '1'}, {input: '99'}]\n";
    cli.files.write_all(
        "set", {{"assignment.yaml",
                 "name: <Cup>\nproblems: [sound, {problem: flawed, label: X1, color: '#f80'}]"},
                {"sound/judge.yaml", problem + "submissions: {small.c: WA}"},
                {"sound/right.c", kTwice},
                {"sound/small.c", kTwiceBelowTen},
                {"flawed/judge.yaml", problem + "submissions: {<b>.c: WA}"},
                {"flawed/right.c", kTwice},
                {"flawed/<b>.c", kTwice}});
  }

  [[nodiscard]] Words labels_of(const std::string& path) const {
    const Finished result = cli.run({"validate", "--json", path});
    Words labels = result.each("/problems", "label");
    for (std::size_t i = 0; i < labels.size(); ++i)
      labels[i] += ' ' + result.at(fmt::format("/problems/{}/name", i));
    return labels;
  }

  CommandLine cli;
};

TEST_F(ProblemSet, VerifiesEveryProblemIntoOneTableAndOnePage) {
  const Finished result = cli.run({"verify", "set", "--report", "set.html", "--report", "set.json",
                                   "--report", "set.csv", "--report", "set.xml"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(on_one_line(result.out),
              AllOf(HasSubstr("== X1 flawed error [unexpected-verdict] <b>.c"),
                    HasSubstr("A sound ok 2 2/2 "), HasSubstr("X1 flawed FAIL 2 1 1/2 "),
                    HasSubstr("2 problems: 1 error, 0 warnings")));
  EXPECT_THAT(
      cli.files.read("set.html"),
      AllOf(HasSubstr("&#60;Cup&#62;"), HasSubstr("&#60;b&#62;.c"), HasSubstr("not as declared"),
            HasSubstr(R"(class="suggested")"), Not(HasSubstr("<b>.c"))));
  EXPECT_THAT(cli.files.read("set.csv"), HasSubstr("flawed,submissions,error,unexpected-verdict"));
  EXPECT_THAT(cli.files.read("set.xml"), HasSubstr(R"(name="flawed: submissions")"));
  const Finished json{.out = cli.files.read("set.json")};
  EXPECT_EQ(json.at("/problems/1/findings"),
            cli.run({"verify", "--json", "set/flawed"}).at("/findings"));
  EXPECT_EQ(json.at("/problems/0/time/suggested_limit_ms"), "100");
}

TEST_F(ProblemSet, GoesOnAfterAProblemThatCannotBeReadOrBuilt) {
  cli.files.write("set/assignment.yaml", "problems: [gone, flawed, sound]");
  cli.files.write("set/flawed/right.c", "broken");
  const Finished result = cli.run({"verify", "--json", "set"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.at("/problems/0/error"),
              HasSubstr("assignment.yaml:1:12: cannot read the problem"));
  EXPECT_THAT(result.at("/problems/1/error"), HasSubstr("the reference does not compile"));
  EXPECT_EQ(result.at("/problems/2/findings"), "[]");
  EXPECT_THAT(cli.run({"verify", "set"}).out, HasSubstr("3 problems, 2 of them not checked"));
}

TEST_F(ProblemSet, GeneratesAndChecksEachLock) {
  EXPECT_EQ(cli.run({"generate", "set", "--check"}).exit_code, 1);
  EXPECT_THAT(cli.run({"generate", "set", "--out", "data"}).out,
              HasSubstr("built 4 tests for 2 of 2 problems"));
  EXPECT_EQ(cli.files.read("data/flawed/tests/02.ans"), "198\n");
  const Finished result = cli.run({"generate", "set/assignment.yaml", "--check", "--json"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.each("/problems", "changes"), ElementsAre("[]", "[]"));
}

TEST_F(ProblemSet, MutatesEachReference) {
  cli.files.write("set/flawed/right.c", printing("n == 50 ? 7 : 2 * n"));
  const Finished result = cli.run({"mutate", "set", "--json", "--report", "set.html"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.at("/problems/0/counts/hole"), "0");
  EXPECT_NE(result.at("/problems/1/counts/hole"), "0");
  EXPECT_THAT(cli.files.read("set.html"), HasSubstr("The tests miss line"));
}

TEST_F(ProblemSet, ReadsOtherToolsContests) {
  fs::remove(cli.files / "set/assignment.yaml");
  EXPECT_THAT(labels_of("set"), ElementsAre("A flawed", "B sound"));
  EXPECT_THAT(cli.run({"grade", "set", "set/sound/right.c"}).err, HasSubstr("holds 2 problems"));
  cli.files.write("set/contest.yaml", "name: cup\nstart: 1700000000\ntasks: [sound]\nusers: []");
  EXPECT_THAT(labels_of("set"), ElementsAre("A sound"));
  cli.files.write("set/contest.yaml",
                  "name: cup\nstart_time: 2023-01-01T12:00:00Z\nduration: 5:00:00\nsubtitle:");
  EXPECT_THAT(labels_of("set/contest.yaml"), ElementsAre("A flawed", "B sound"));
  cli.files.write("set/problems.yaml",
                  "- {id: sound, label: P, rgb: '#000000'}\n- {id: flawed, label: Q}");
  EXPECT_THAT(labels_of("set"), ElementsAre("P sound", "Q flawed"));
  cli.files.write(
      "polygon/contest.xml",
      R"(<contest><problems><problem index="c" url="p/owner/sound"/></problems></contest>)");
  fs::create_directory(cli.files / "polygon/problems");
  fs::rename(cli.files / "set/sound", cli.files / "polygon/problems/sound");
  EXPECT_THAT(labels_of("polygon"), ElementsAre("C sound"));
}

TEST_F(ProblemSet, RejectsMistakesInTheList) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"problems: [sound, {problem: flawed, label: a}]", "two problems have the label a"},
      {"problems: [{problem: sound, label: ../x}]", "cannot be a label"},
      {"problems: [{problem: sound, color: orange}]", "is no colour"},
      {"problems:\n- problem: sound\n  color: #ff8800", "a # starts a comment"}};
  for (const auto& [text, message] : cases) {
    cli.files.write("set/assignment.yaml", text);
    EXPECT_THAT(cli.run({"verify", "set"}).err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace judge::test
