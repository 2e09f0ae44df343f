// Each test changes one thing that a run depends on, in a cache that holds the earlier result.

#include <fmt/core.h>

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class CacheKeys : public testing::Test {
 protected:
  /// The exit code of grading a.sh on this problem.
  int grade_on(const std::string& yaml, const char* submission = "echo 1") const {
    cli.files.write("problem/judge.yaml", yaml);
    return cli.grade({{"a.sh", submission}}, {"--reuse"}).exit_code;
  }

  CommandLine cli;
};

TEST_F(CacheKeys, TheEnvironmentCountsForEveryProgram) {
  cli.files.write_all("problem",
                      {{"echo.sh", "echo $FOO"}, {"cat.sh", "cat"}, {"is-one.sh", "[ $FOO = 1 ]"}});
  const std::pair<const char*, int> cases[] = {
      {"reference: echo.sh\ntests: [{input: x}]", 1},
      {"reference: cat.sh\ngenerators: {g: echo.sh}\ntests: [{run: g}]", 1},
      {"validator: is-one.sh\ntests: [{input: x, answer: 1}]", 2},
      {"checker: {program: is-one.sh, protocol: testlib}\ntests: [{input: x, answer: 1}]", 1}};
  for (const auto& [yaml, exit_code] : cases) {
    EXPECT_EQ(grade_on(fmt::format("environment: [FOO=1]\n{}", yaml)), 0) << yaml;
    EXPECT_EQ(grade_on(fmt::format("environment: [FOO=2]\n{}", yaml)), exit_code) << yaml;
  }
}

TEST_F(CacheKeys, AProblemsVariableReplacesTheLanguages) {
  cli.files.write("problem/judge.yaml",
                  "environment: [PYTHONHASHSEED=7]\ntests: [{input: x, answer: 7}]");
  EXPECT_EQ(cli.grade({{"a.py", "import os\nprint(os.environ['PYTHONHASHSEED'])"}}).exit_code, 0);
}

TEST_F(CacheKeys, TheLimitsOfTheProblemsProgramsCount) {
  cli.files.write("config/languages.yaml",
                  "languages: {bash: {environment: ['MEMORY={memory_mib}']}}");
  cli.files.write_all("problem", {{"echo.sh", "echo $((MEMORY / 2048))"},
                                  {"cat.sh", "cat"},
                                  {"is-small.sh", "[ $MEMORY = 2048 ]"}});
  const std::pair<const char*, int> cases[] = {
      {"reference: echo.sh\ntests: [{input: x}]", 1},
      {"reference: cat.sh\ngenerators: {g: echo.sh}\ntests: [{run: g}]", 1},
      {"validator: is-small.sh\ntests: [{input: x, answer: 1}]", 2}};
  for (const auto& [yaml, exit_code] : cases) {
    EXPECT_EQ(grade_on(yaml), 0) << yaml;
    EXPECT_EQ(grade_on(fmt::format("limits: {{memory: 2048}}\n{}", yaml)), exit_code) << yaml;
  }
  const char* const checked =
      "checker: {{program: is-small.sh, protocol: testlib, memory: {}}}\n"
      "tests: [{{input: x, answer: 1}}]";
  EXPECT_EQ(grade_on(fmt::format(fmt::runtime(checked), 2048)), 0);
  EXPECT_EQ(grade_on(fmt::format(fmt::runtime(checked), 100)), 1);
}

TEST_F(CacheKeys, WhatALanguageAllowsCounts) {
  cli.files.write("problem/r.sh", "echo $(echo 1)");
  const char* const yaml = "reference: r.sh\ntests: [{input: x}]";
  EXPECT_EQ(grade_on(yaml), 0);
  cli.files.write("config/languages.yaml", "languages: {bash: {processes: false}}");
  EXPECT_EQ(grade_on(yaml), 2);
}

TEST_F(CacheKeys, TheCompilersLimitsCount) {
  const char* const yaml = "tests: [{input: x, answer: 1}]";
  const char* const slow = "compile: [\"{bash}\", -c, sleep 1.5]";
  cli.files.write("config/languages.yaml", fmt::format("languages: {{bash: {{{}}}}}", slow));
  EXPECT_EQ(grade_on(yaml), 0);
  cli.files.write(
      "config/languages.yaml",
      fmt::format("languages: {{bash: {{{}, compile_limits: {{time: 100ms}}}}}}", slow));
  EXPECT_NE(grade_on(yaml), 0);
}

TEST_F(CacheKeys, AFunctionsReturnTypeCounts) {
  const auto verdict_for = [&](const char* type) {
    cli.files.write("problem/judge.yaml",
                    fmt::format("function: {{name: f, arguments: {{n: int}}, returns: {}}}\n"
                                "tests: [{{input: 1, answer: 1}}]",
                                type));
    return cli.grade({{"a.py", "def f(n): return 1.0000001"}}, {"--reuse"})
        .at("/submissions/0/verdict");
  };
  EXPECT_EQ(verdict_for("double"), "AC");
  EXPECT_EQ(verdict_for("int"), "WA");
}

}  // namespace
}  // namespace judge::test
