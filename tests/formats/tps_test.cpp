#include "base/text.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

std::string tps_problem(const std::string& more) {
  return "{\n\t\"name\": \"twice\",\n\t\"title\": \"Twice\",\n\t\"time_limit\": "
         "5.0,\n\t\"memory_limit\": 256,\n\t" +
         more + "\n}";
}

const std::string kTpsRight = "long twice(long n) { return 2 * n; }";
const std::string kTpsSmall = "long twice(long n) { return n < 10 ? 2 * n : 0; }";

/// Every input starts with a secret word, which the grader passes over.
const Files kTps{
    {"problem.json", tps_problem(R"("type": "Batch", "has_checker": false)")},
    {"subtasks.json", R"({"subtask_sensitive_validators": ["valid.sh {subtask}"], "subtasks": {
       "full": {"index": 2, "score": 70}, "samples": {"index": 0, "score": 0},
       "n<10": {"index": 1, "score": 30, "validators": []}}})"},
    {"solutions.json", R"({"right.c": {"verdict": "model_solution"},
       "small.c": {"verdict": "incorrect", "except": {"samples": "correct", "n<10": "correct"}}})"},
    {"gen/data",
     "@subtask samples\nmanual 1.in\n\n@testset odd\nsay 3\n# even\n@subtask n<10\n@include odd "
     "samples\nsay 2\n\n"
     "@subtask full\n@include n<10\nsay 20\n"},
    {"gen/input.header", "secret\n"},
    {"gen/manual/1.in", "1\r\n"},
    {"gen/say.sh", "echo $1"},
    {"grader/c/grader.c",
     "long twice(long);\n" + replace_all(printing("twice(n)"), "scanf(\"", "scanf(\"secret ")},
    {"validator/valid.sh",
     "read -r word; read -r n; [[ $word == secret && $n =~ ^[1-9][0-9]?$ ]] && [[ $1 == full || $n "
     "-lt 10 ]] && ! read -r more"},
    {"solution/right.c", kTpsRight},
    {"solution/small.c", kTpsSmall}};

using Tps = Package;

TEST_F(Tps, RunsEachTestOnceAndPaysBySubtask) {
  set(kTps);
  EXPECT_THAT(results({kTpsRight, kTpsSmall, "long twice(long n) { return n == 3 ? 0 : 2 * n; }"}),
              ElementsAre("AC 100/100", "WA 30/100", "WA 0/100"));
  EXPECT_THAT(cli.run({"generate", "--json", "problem"}).each("/tests", "name"),
              ElementsAre("samples/0-01", "n<10/odd-01", "n<10/1-01", "full/2-01"));
  EXPECT_THAT(errors(), IsEmpty());
  EXPECT_EQ(cli.run({"export", "problem", "--to", "judge", "--out", "copy"}).exit_code, 0);
  EXPECT_THAT(errors("copy"), IsEmpty());
}

TEST_F(Tps, ShowsTheSamplesOnlyIfContestantsHaveTheSameGrader) {
  const auto statement_with = [&](const std::string& public_grader) {
    set(changed(kTps,
                {{"statement/index.md", "Double it."}, {"public/c/grader.c", public_grader}}));
    EXPECT_EQ(cli.run({"statement", "problem", "--out", "out.html"}).exit_code, 0);
    return cli.files.read("out.html");
  };
  EXPECT_THAT(statement_with(kTps.at("grader/c/grader.c")), HasSubstr("secret"));
  EXPECT_THAT(statement_with("long twice(long);\n" + printing("twice(n)")),
              AllOf(HasSubstr("Double it."), Not(HasSubstr("secret"))));
  ASSERT_EQ(cli.run({"export", "problem", "--to", "icpc", "--out", "sent"}).exit_code, 0);
  EXPECT_FALSE(fs::exists(cli.files / "sent/data/sample/0-01.in"));
}

TEST_F(Tps, ExplainsNoFailureWithAnInputOfASecretGrader) {
  set(kTps);
  cli.files.write("class/pupil.c", kTpsSmall);
  EXPECT_THAT(
      cli.run({"grade", "problem", "--class", "class", "--explain", "--feedback", "pages"}).err,
      HasSubstr("the grader's password"));
  EXPECT_THAT(cli.files.read("pages/pupil.html"), Not(HasSubstr("secret")));
}

TEST_F(Tps, HandsItsGraderToOtherJudges) {
  set(kTps);
  for (const char* format : {"polygon", "icpc"}) {
    const Finished sent = cli.run({"export", "problem", "--to", format, "--out", format});
    ASSERT_EQ(sent.exit_code, 0) << sent.err;
    EXPECT_THAT(sent.err, HasSubstr("have the judge allow only c\n"));
    EXPECT_THAT(results({kTpsRight, kTpsSmall}, format), ElementsAre("AC 100/100", "WA 30/100"));
  }
}

TEST_F(Tps, HoldsTestsAndSolutionsToEachSubtask) {
  set(changed(kTps, {{"gen/data", replace_all(kTps.at("gen/data"), "say 3", "say 13")}}));
  EXPECT_THAT(errors(), ElementsAre("error invalid-input n<10/odd-01",
                                    "error unexpected-verdict solution/small.c"));
}

TEST_F(Tps, TakesABuiltTestOnlyIfItsCommandIsTheSame) {
  const Files built{{"tests/1-01.in", "secret\n12\n"}, {"tests/1-01.out", "24\n"}};
  set(changed(changed(kTps, built), {{"tests/gen_summary", "# names\n1-01\t  9\tsay  2\n"}}));
  EXPECT_THAT(results({kTpsSmall}), ElementsAre("WA 0/100"));
  set(changed(changed(kTps, built), {{"tests/gen_summary", "1-01\t  9\tsay 12\n"}}));
  EXPECT_THAT(results({kTpsSmall}), ElementsAre("WA 30/100"));
}

TEST_F(Tps, GoesByTheMappingWhereAScriptWritesTheList) {
  Files files = changed(kTps, {{"tests/mapping", "n<10 a\nfull a\nfull b\n"},
                               {"tests/gen_summary", "a 1 say 2\nb 2 say 20\n"},
                               {"gen/data.py", ""}});
  files.erase("gen/data");
  set(files);
  EXPECT_THAT(results({kTpsSmall}), ElementsAre("WA 30/100"));
  files.erase("tests/mapping");
  EXPECT_THAT(refusal_of(files), HasSubstr("make -C gen"));
}

TEST_F(Tps, GivesWhatTheManagerPrintsToTheChecker) {
  set(changed(kTps,
              {{"problem.json",
                tps_problem(R"("type": "Communication", "has_checker": true, "has_grader": false,
                                                    "task_type_params": "{\"io\": \"std_io\"}")")},
               {"solution/right.c", kTwice},
               {"grader/manager.cpp", R"(#include <cstdio>
int main(int, char** words) {
  FILE* out = fopen(words[2], "a"), * in = fopen(words[1], "r");
  long n, got = 0;
  scanf("secret %ld", &n), fprintf(out, "%ld\n", n), fflush(out), fscanf(in, "%ld", &got);
  printf("%ld\n", got);
})"},
               {"checker/checker.cpp", R"(#include <cstdio>
int main(int, char** words) {
  long answer, got;
  fscanf(fopen(words[2], "r"), "%ld", &answer), fscanf(fopen(words[3], "r"), "%ld", &got);
  puts(got == answer ? "1" : "0");
})"}}));
  EXPECT_THAT(results({kTwice, kTwiceBelowTen}), ElementsAre("AC 100/100", "WA 30/100"));

  // Scripts that know no "has_checker" always run the checker.
  cli.files.write("problem/problem.json", replace_all(cli.files.read("problem/problem.json"),
                                                      R"("has_checker": true,)", ""));
  cli.files.write("problem/scripts/invoke.sh", "#!/bin/bash");
  EXPECT_THAT(results({kTwice}), ElementsAre("AC 100/100"));
  cli.files.write("problem/scripts/internal/problem_data.sh", "HAS_CHECKER=false");
  EXPECT_THAT(results({kTwice}), ElementsAre(testing::StartsWith("JE")));
}

TEST_F(Tps, SavesAFoundTestIntoItsSubtask) {
  set(kTps);
  const std::string wrong = "long twice(long n) { return n > 20 ? 0 : 2 * n; }";
  cli.files.write("wrong.c", wrong);
  const Finished result =
      cli.run({"stress", "problem", "wrong.c", "--save", "--json", "--seed", "1"});
  EXPECT_EQ(result.at("/saved/test"), "full/2-02") << result.err;
  EXPECT_TRUE(cli.files.read("problem/gen/data").ends_with("say 20\nmanual stress-1.in\n"));
  EXPECT_THAT(cli.files.read("problem/gen/manual/stress-1.in"), Not(HasSubstr("secret")));
  EXPECT_THAT(results({wrong}), ElementsAre("WA 30/100"));
}

TEST_F(Tps, RefusesWhatItCannotJudgeByName) {
  const std::vector<std::pair<Files, const char*>> cases{
      {{{"problem.json", tps_problem(R"("type": "TwoSteps")")}},
       "problem.json:6:10: judge does not support tasks of the type \"TwoSteps\""},
      {{{"problem.json", tps_problem(R"("type": "Communication", "num_processes": 2)")}},
       "several processes"},
      {{{"problem.json",
         tps_problem(R"("type": "Batch", "has_checker": false, "score_type": "GroupMul")")}},
       "GroupMul"},
      {{{"problem.json", tps_problem(R"("type": "Batch")")}}, "checker/checker.cpp"},
      {{{"gen/data", "@subtask samples\n@include later\n"}}, "data:2: no subtask or test set"},
      {{{"gen/data", "@subtask other\nsay 1\n"}}, "a subtask \"other\""},
      {{{"gen/data", "@subtask full\nshout 1\n"}}, "no generator named \"shout\""},
      {{{"solutions.json", "{\n  // none yet\n}"}}, "solutions.json: parse error at line 2"},
      {{{"solutions.json", "{}"}}, "model_solution"}};
  for (const auto& [files, message] : cases)
    EXPECT_THAT(refusal_of(changed(kTps, files)), HasSubstr(message));
}

}  // namespace
}  // namespace judge::test
