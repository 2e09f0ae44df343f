// Searches with no problem file, for many submissions, and on the packages of other judges.

#include "stress/cover.hpp"
#include "stress/planted.hpp"

namespace judge::test {
namespace {

/// Prints two numbers, which are both negative if its last argument is a multiple of 7.
const std::string kPairGenerator = c_program(
    "int atoi(const char*); int seed = atoi(argv[argc - 1]); printf(\"2\\n%d -5\\n\", seed % 7 ? 3 "
    ": -9);");

constexpr auto kSameNumber = R"(#include <stdio.h>
int main(int count, char** files) {
  int numbers[2];
  for (int i = 0; i < 2; ++i) fscanf(fopen(files[i + 2], "r"), "%d", numbers + i);
  return numbers[0] != numbers[1];
})";

class StressCommands : public Stress {
 protected:
  void SetUp() override {
    cli.files.write("right.c", c_program(kGreatest));
    cli.files.write("wrong.c", c_program(kGreatest, true));
    cli.files.write("gen.c", kPairGenerator);
  }

  Finished search(Words words) const {
    words.insert(words.begin(), {"stress", "--json", "--cases", "200"});
    return cli.run(words);
  }
};

TEST_F(StressCommands, NeedsOnlyAReferenceAndAGenerator) {
  for (const char* generator : {"gen.c", "gen.c 8 {seed}"}) {
    const Finished found = search({"wrong.c", "--reference", "right.c", "--generator", generator});
    EXPECT_EQ(found.exit_code, 1) << found.err;
    EXPECT_EQ(found.at("/failure/input"), "2\n-9 -5\n");
    EXPECT_EQ(found.at("/cases"), "7") << "the seeds count from 1, and each is compared at once";
  }
  EXPECT_EQ(search({"right.c", "--reference", "right.c", "--generator", "gen.c"}).exit_code, 0);
  cli.files.write("valid.c", c_program("L n = rd(), x; FOR(i, n) if (scanf(\"%lld\", &x) != 1) "
                                       "return 1; return n < 1 || scanf(\"%lld\", &x) == 1;"));
  EXPECT_EQ(search({"wrong.c", "--reference", "right.c", "--generator", "gen.c", "--validator",
                    "valid.c"})
                .at("/failure/input"),
            "1\n-1\n");
}

TEST_F(StressCommands, SaysWhatIsWrongWithTheCommand) {
  cli.files.write("broken.c", c_program("return 3;"));
  plant(kArray + kOneTest, kGreatest);
  const std::map<Words, std::string> cases{
      {{"wrong.c", "--reference", "right.c"}, "give both --reference"},
      {{"wrong.c", "--reference", "gone.c", "--generator", "gen.c"}, "--reference: "},
      {{"wrong.c", "--reference", "right.c", "--generator", "broken.c"}, "the generator failed"},
      {{"wrong.c", "--reference", "right.c", "--generator", "gen.c", "--save"}, "none is named"},
      {{"problem"}, "declares no submission"},
      {{"problem", "wrong.c", "--worst", "speed"}, "neither time nor memory"},
      {{"problem", "wrong.c", "right.c", "--worst", "time"}, "exactly one submission"}};
  for (const auto& [words, message] : cases) {
    const Finished result = search(words);
    EXPECT_EQ(result.exit_code, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST_F(StressCommands, TellsWhichAcceptedStudentsAreWrongAndSavesTheFewestTests) {
  plant(kArray + kOneTest, kGreatest);
  cli.files.write("class/ann.c", c_program(kGreatest));
  cli.files.write("class/bob.c", c_program(kGreatest, true));
  cli.files.write("class/cho.c",
                  c_program(replace_all(kGreatest, "say(best)", "say(best < 0 ? -best : best)")));
  cli.files.write("class/dee.c", c_program("say(0);"));
  cli.files.write("class/eve.c", "oops");
  const Finished found = search({"problem", "--class", "class", "--seed", "1", "--save"});
  EXPECT_EQ(found.exit_code, 1) << found.err;
  EXPECT_THAT(found.each("/submissions", "verdict"), ElementsAre("AC", "AC", "AC", "WA", "CE"));
  EXPECT_THAT(found.each("/submissions", "failure"),
              ElementsAre("null", HasSubstr("WA"), HasSubstr("WA"), HasSubstr("WA"), "null"));
  EXPECT_THAT(found.each("/tests", "catches"), ElementsAre(R"(["class/bob.c","class/cho.c"])"));
  EXPECT_THAT(cli.run({"grade", "problem", "class/ann.c", "class/bob.c", "class/cho.c", "--json"})
                  .each("/submissions", "verdict"),
              ElementsAre("AC", "WA", "WA"));
}

TEST_F(StressCommands, TakesTheDeclaredSubmissionsIfNoneIsNamed) {
  plant(kArray + kOneTest + "submissions: {a.c: AC, b.c: AC}\n", kGreatest);
  cli.files.write("problem/a.c", c_program(kGreatest));
  cli.files.write("problem/b.c", c_program(kGreatest, true));
  const Finished shown = cli.run({"stress", "problem", "--cases", "100", "--seed", "1"});
  EXPECT_EQ(shown.exit_code, 1);
  EXPECT_THAT(shown.out, AllOf(HasSubstr("a.c  no failure in 100 cases"),
                               HasSubstr("b.c  WA (wrong answer)  on 1 -1"),
                               HasSubstr("The tests accept 1 wrong submission")));
}

TEST_F(StressCommands, GivesNewSeedsToTheGeneratorsOfOtherJudges) {
  cli.files.write("polygon/problem.xml",
                  R"(<problem><names><name language="english" value="P"/></names>
<judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="generated" cmd="gen 1"/></tests></testset></judging>
<files><executables><executable><source path="gen.c" type="c.gcc"/></executable></executables></files>
<assets><checker name="std::ncmp.cpp" type="testlib"><source path="check.c" type="c.gcc"/></checker>
<solutions><solution tag="main"><source path="right.c" type="c.gcc"/></solution></solutions></assets></problem>)");
  cli.files.write("polygon/tests/01", "2\n3 -5\n");
  cli.files.write("polygon/tests/01.a", "3\n");
  cli.files.write("polygon/check.c", kSameNumber);
  cli.files.write("polygon/gen.c", kPairGenerator);
  cli.files.write("polygon/right.c", c_program(kGreatest));
  EXPECT_EQ(search({"polygon", "wrong.c"}).at("/failure/input"), "2\n-9 -5\n");

  cli.files.write("checker/info.toml",
                  "title = 'P'\ntimelimit = 1.0\n[[tests]]\nname = 'gen.cpp'\nnumber = 2\n");
  cli.files.write("checker/gen/gen.cpp",
                  "#include <stdio.h>\n#include <stdlib.h>\nint main(int, char** a) { "
                  "printf(\"1\\n%d\\n\", atoi(a[1]) > 9 ? -4 : 4); }");
  cli.files.write(
      "checker/sol/correct.cpp",
      "#include <stdio.h>\nint main() { int x; scanf(\"%*d%d\", &x); printf(\"%d\\n\", x); }");
  cli.files.write("checker/verifier.cpp",
                  "#include <stdio.h>\nint main() { int n, x; return scanf(\"%d%d\", &n, &x) != 2 "
                  "|| n != 1 || x * x != 16; }");
  cli.files.write("checker/checker.cpp", kSameNumber);
  EXPECT_EQ(search({"checker", "wrong.c"}).at("/failure/input"), "1\n-4\n");
}

TEST_F(StressCommands, TakesFromTheCommandLineWhatAPackageLacks) {
  for (const char* folder : {"pairs/", "dmoj/"}) {
    cli.files.write(std::string(folder) + "1.in", "1\n3\n");
    cli.files.write(std::string(folder) + "1.out", "3\n");
  }
  cli.files.write("dmoj/init.yml", "test_cases: [{in: 1.in, out: 1.out, points: 1}]\n");
  for (const char* folder : {"pairs", "dmoj"}) {
    EXPECT_THAT(search({folder, "wrong.c"}).err, HasSubstr("--reference"));
    EXPECT_THAT(search({folder, "wrong.c", "--reference", "right.c"}).err,
                HasSubstr("--generator"));
    EXPECT_EQ(search({folder, "wrong.c", "--reference", "right.c", "--generator", "gen.c"})
                  .at("/failure/input"),
              "2\n-9 -5\n");
  }
}

TEST(Cover, IsTheLeastEvenWhereTheGreedyOneIsNot) {
  EXPECT_THAT(stress::cover({{0, 1}, {0, 2}, {0, 1, 5}, {0, 2, 6}, {1, 3, 7}, {2, 4, 8}, {}}),
              testing::UnorderedElementsAre(1, 2));
  EXPECT_THAT(stress::cover({{}}), testing::IsEmpty());
}

}  // namespace
}  // namespace judge::test
