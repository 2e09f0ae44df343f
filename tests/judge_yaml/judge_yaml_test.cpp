#include "base/encoding.hpp"
#include "formats/load.hpp"
#include "formats/lock_file.hpp"
#include "support/expect.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

const std::string kOneTest = "tests: [{input: 1, answer: 2}]\n";

class JudgeYaml : public testing::Test {
 protected:
  JudgeYaml() { files_.write("a.py", ""); }

  Problem load(const std::string& text) {
    files_.write("judge.yaml", text);
    return formats::load_problem(files_.path());
  }

  std::string error_in(const std::string& text) {
    return input_error_of([&] { return load(text); });
  }

  static std::vector<std::string> names_in(const Problem& problem) {
    std::vector<std::string> names;
    for (const Group& group : problem.judging.groups) {
      for (const judge::Test& test : group.tests) names.push_back(test.name);
    }
    return names;
  }

  [[nodiscard]] const Scratch& files() const { return files_; }

 private:
  Scratch files_;
};

TEST_F(JudgeYaml, NeedsOnlyTests) {
  const Problem problem = load("tests:\n- input: 0010\n  answer: ''\n");
  EXPECT_EQ(problem.judging.limits.time, 2s);
  EXPECT_EQ(problem.judging.limits.memory, 256 * kMiB);
  EXPECT_EQ(problem.judging.limits.output, 64 * kMiB);
  const judge::Test& test = problem.judging.groups.at(0).tests.at(0);
  EXPECT_EQ(test.name, "tests/01");
  EXPECT_EQ(std::get<InlineText>(test.input).text, "0010\n");
  EXPECT_EQ(std::get<InlineText>(test.answer.value()).text, "");
}

TEST_F(JudgeYaml, ReadsTheFileHoweverItWasSaved) {
  const std::string text = "name: 합\r\ntests:\r\n- input: |\r\n    1\r\n    2\r\n  answer: 3\r\n";
  for (const std::string& bytes : {text, std::string(kUtf8Bom) + text, encode(text, "UTF-16")}) {
    const Problem problem = load(bytes);
    EXPECT_EQ(problem.name, "합");
    EXPECT_EQ(std::get<InlineText>(problem.judging.groups.at(0).tests.at(0).input).text, "1\n2\n");
  }
}

TEST_F(JudgeYaml, FindsFilesInNaturalOrderWithTheirAnswers) {
  for (const char* name :
       {"10.in", "10.a", "2.in", "2.out", "1.in", "1.ans", "._1.in", "more/1.in"}) {
    files().write(fs::path("data") / name, "");
  }
  const Problem problem = load("reference: a.py\ntests: [{files: data/**/*.in}]");
  EXPECT_THAT(names_in(problem), ElementsAre("tests/1", "tests/2", "tests/10", "tests/more-1"));
  const auto& tests = problem.judging.groups[0].tests;
  EXPECT_EQ(std::get<DataFile>(tests[1].answer.value()).path, files() / "data/2.out");
  EXPECT_EQ(std::get<DataFile>(tests[2].answer.value()).path, files() / "data/10.a");
  EXPECT_FALSE(tests[3].answer);
  EXPECT_THAT(names_in(load("tests: [{files: data/*}]")),
              ElementsAre("tests/1", "tests/2", "tests/10"));
}

TEST_F(JudgeYaml, ASeedDependsOnTheCommandAndIndexAlone) {
  const auto last_arguments = [&](const std::string& tests) {
    const Problem problem = load("reference: a.py\ngenerators: {gen: a.py}\ntests:\n" + tests);
    return std::get<GeneratorCall>(problem.judging.groups[0].tests.back().input).arguments;
  };
  // Stored problems rely on these values: the first four bytes of the SHA-256 of
  // "gen {seed} {index}\n1" and "…\n2", modulo 2^31 - 1, plus 1.
  EXPECT_THAT(last_arguments("- run: gen {seed} {index}"), ElementsAre("1164078751", "1"));
  EXPECT_THAT(last_arguments("- input: x\n- {run: 'gen   {seed} {index}', count: 2}"),
              ElementsAre("1632409084", "2"));
}

TEST_F(JudgeYaml, ARandomTestsSeedDependsOnItsEntryAlone) {
  const auto last_seed = [&](const std::string& tests) {
    const Problem problem = load("reference: a.py\ninput: [{n: 1..9, k: 1..9}]\ntests:\n" + tests);
    return std::get<RandomDraw>(problem.judging.groups[0].tests.back().input).seed;
  };
  // Stored problems rely on this value: the rule for commands, on "random {k:2,n:1..5} \n1".
  EXPECT_EQ(last_seed("- random: {n: 1..5, k: 2}"), 72184037);
  EXPECT_EQ(last_seed("- input: x\n- random:\n    k: 2\n    n: 1 .. 5"), 72184037);
  EXPECT_NE(last_seed("- {random: {n: 1..5, k: 2}, seed: 2}"), 72184037);
}

TEST_F(JudgeYaml, ReadsGroupsAndSubmissions) {
  const Problem problem = load(R"(
reference: a.py
generators: {g: {path: a.py, language: pypy}}
x-shared: &small {points: 010, score: sum}
groups:
  - {name: s, sample: yes, tests: [{name: first, input: a}]}
  - {<<: *small, name: a, tests: [{name: r, run: g, count: 2}, {input: b}]}
  - {points: 1e1, needs: [a], tests: [{input: c}]}
submissions: {"*.py": {verdict: TLE, score: 10}}
)");
  EXPECT_THAT(names_in(problem), ElementsAre("s/first", "a/r-01", "a/r-02", "a/03", "group3/01"));
  EXPECT_EQ(problem.judging.groups[1].points, 10);
  EXPECT_EQ(problem.judging.groups[1].rule, ScoreRule::kSum);
  EXPECT_THAT(problem.judging.groups[2].needs, ElementsAre(1));
  EXPECT_EQ(problem.authoring.generators.at("g").language, "pypy");
  EXPECT_EQ(problem.authoring.submissions.at(0).expectations.at(0).verdict,
            Verdicts{Verdict::kTLE});
  EXPECT_EQ(problem.authoring.submissions.at(0).expectations.at(0).score, std::pair(10.0, 10.0));
}

TEST_F(JudgeYaml, AnErrorNamesThePlaceTheCauseAndTheCure) {
  files().write("lonely.in", "");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"limits:\n  time_limt: 1\n" + kOneTest,
       R"(:2:3: unknown key "time_limt" in limits; did you mean "time"?)"},
      {"limits: {time: 0}\n" + kOneTest, R"(:1:16: "0" is out of range)"},
      {"limits: {memory: -5}\n" + kOneTest, R"(:1:18: "-5" is out of range)"},
      {"limits: {time:2s}\n" + kOneTest, "put a space after the colon"},
      {"limits:\n" + kOneTest, R"(:1:1: "limits" has no value)"},
      {"tests:\n- input:\n  answer: 1", R"(:2:3: "input" has no value)"},
      {"tests: [{input: [1], answer: 1}]", "put quotes around"},
      {"", "the file is empty"},
      {"name: x", "no tests"},
      {"tests: []", ":1:8: there are no tests"},
      {"tests: [{input: 1}]", "test tests/01 has no answer and the problem has no reference"},
      {"tests: [{files: lonely.in}]", "put a .ans, .out or .a file beside"},
      {"tests: [{files: data/*.in}]", R"(:1:17: "data/*.in" matches no input file)"},
      {"tests: [{name: ../x, input: 1, answer: 1}]", "cannot be a file name"},
      {"tests: [&t {name: x, input: 1, answer: 1}, *t]", R"(two tests are named "tests/x")"},
      {"generators: {gen: a.py}\ntests: [{run: gne 1}]",
       R"(unknown generator "gne"; did you mean "gen"?)"},
      {"generators: {gen: a.py}\ntests: [{run: 'gen {sed}'}]", "did you mean {seed}?"},
      {"tests: [{run: gen {seed} 5}]", "put quotes around"},
      {"reference: b.py\n" + kOneTest, R"(:1:12: "b.py" does not exist)"},
      {"groups: [{name: a, needs: a, tests: []}]", "no group above this one"},
      {"groups: [{sample: true, points: 5, tests: []}]", "samples score nothing"},
      {"function: {arguments: {a: float}, returns: int}\n" + kOneTest, R"(unknown type "float")"},
      {"version: 2\n" + kOneTest, "use a newer judge"},
      {"checker: {program: a.py}\n" + kOneTest, "add \"protocol: testlib\""},
      {"passes: 2\n" + kOneTest, "need a checker or interactor with the icpc protocol"},
      {"interactor: {program: a.py, protocol: icpc}\nio: {input: a}\n" + kOneTest,
       "does not go with"},
      {"io: {output: ../a}\n" + kOneTest, "cannot be a file name"},
      {"tests: [{random: {}}]",
       R"(:1:18: this narrows the description of the input, and there is none)"},
      {"input: [{n: 1-100}]\n" + kOneTest, ":1:13: write a range with two dots: 1..100"},
      {"objective: min\n" + kOneTest, R"(needs "grading")"},
      {"grading: {parts: [other]}\n" + kOneTest, R"(here that is "tests")"},
      {"grading: {parts: tests, flags: mni}\n" + kOneTest, R"(did you mean "min"?)"},
      {"reference: a.py\ngenerators: {g: a.py}\ntests: [&t {run: g, count: 60000}, *t]",
       "at most 100,000 tests"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(error_in(text), AllOf(HasSubstr("judge.yaml:"), HasSubstr(message))) << text;
  }
}

TEST(LockFile, OpensVersion1AndWritesItBackUnchanged) {
  const Scratch files;
  const std::string text = R"({
  "version": 1,
  "tests": [
    {"name": "a/\"1\"", "input": "0a", "answer": "0b"},
    {"name": "a/2", "input": "1a", "answer": "1b"}
  ]
}
)";
  EXPECT_EQ(formats::format_lock(formats::read_lock(files.write("lock", text)).value()), text);
  EXPECT_THAT(input_error_of([&] { return formats::read_lock(files.write("lock", "<<<<<<<")); }),
              HasSubstr("damaged"));
  EXPECT_THAT(
      input_error_of([&] { return formats::read_lock(files.write("lock", R"({"version": 2})")); }),
      HasSubstr("newer judge"));
}

}  // namespace
}  // namespace judge::test
