#include <fmt/core.h>

#include "base/text.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

// Says the range, then answers each guess with <, > or =. The input holds the secret.
constexpr auto kInteractor = R"(#include <stdio.h>
int main(int count, char** words) {
  int secret, guess;
  fscanf(fopen(words[1], "r"), "%d", &secret);
  setvbuf(stdout, 0, _IONBF, 0);
  puts("100");
  while (scanf("%d", &guess) == 1 && guess >= 1 && guess <= 100) {
    puts(guess < secret ? "<" : guess > secret ? ">" : "=");
    if (guess == secret) return ACCEPT;
  }
  puts("bye");
  fputs("bad guess", stderr);
  return REJECT;
})";

std::string solution(const std::string& body) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
         "int ask(int n) { char reply; printf(\"%d\\n\", n); fflush(stdout); scanf(\" %c\", "
         "&reply); return reply; }\n"
         "int main() { " +
         body + " }";
}

const std::string kRight = solution("scanf(\"%*d\"); for (int n = 1; ask(n) != '='; ++n) {}");

struct Way {
  const char* name;
  const char* codes;
};

class Interaction : public testing::TestWithParam<Way> {
 protected:
  void set_problem(std::size_t tests, const std::string& limits,
                   const std::string& interactor = kInteractor) const {
    cli.files.write("problem/interact.c", GetParam().codes + interactor);
    cli.files.write("problem/judge.yaml",
                    fmt::format("limits: {{{}}}\ninteractor: {{program: interact.c, protocol: {}, "
                                "time: 2s}}\ntests:\n{}",
                                limits, GetParam().name, repeat("- input: 3\n", tests)));
  }

  CommandLine cli;
};

// Forty jobs overload any small machine, so each order of events gets its chance.
TEST_P(Interaction, GivesTheSameVerdictIn80RunsUnderLoad) {
  set_problem(80, "time: 100ms, wall: 1s");
  const std::map<std::string, std::string> programs{
      {"AC.c", kRight},
      {"RE-before-any-objection.c", solution("scanf(\"%*d\"); ask(1); abort();")},
      {"TLE-never-flushes.c", solution("scanf(\"%*d\"); printf(\"3\\n\"); scanf(\" %*c\");")},
      {"TLE-reads-no-reply.c", solution("for (int i = 0; i < 200000; ++i) puts(\"1\");")},
      {"WA-exits-at-once.c", solution("")},
      {"WA-illegal-then-crashes.c", solution("ask(0); while (getchar() != EOF) {} abort();")},
      {"WA-illegal-then-spins.c", solution("ask(0); for (;;) {}")}};
  const Finished result = cli.grade(programs, {"--all", "-j40"});
  std::size_t index = 0;
  for (const auto& [name, source] : programs) {
    EXPECT_THAT(result.each(fmt::format("/submissions/{}/tests", index++), "verdict"),
                AllOf(testing::SizeIs(80), Each(name.substr(0, name.find_first_of("-.")))))
        << name;
  }
  EXPECT_THAT(result.at("/submissions/2/message"), HasSubstr("flush"));
  EXPECT_THAT(result.at("/submissions/5/message"), HasSubstr("bad guess"));
}

TEST_P(Interaction, KeepsATranscriptOnRequest) {
  set_problem(1, "time: 2s");
  const Finished result =
      cli.grade({{"a.c", kRight}, {"b.c", solution("scanf(\"%*d\"); ask(0);")}}, {"--transcript"});
  EXPECT_EQ(result.at("/submissions/0/tests/0/transcript"), "<100\n>1\n<<\n>2\n<<\n>3\n<=\n");
  EXPECT_THAT(cli.run({"grade", "problem", "b.c", "--transcript"}).out, HasSubstr("| >0\n"));
  EXPECT_THAT(cli.grade({{"a.c", kRight}}).out,
              AllOf(HasSubstr("\"AC\""), Not(HasSubstr("transcript"))));
}

TEST_P(Interaction, AFaultyOrSlowInteractorIsNotTheContestantsFault) {
  const auto verdict_with = [&](const std::string& first_step) {
    set_problem(1, "time: 200ms, wall: 500ms",
                "#include <time.h>\n" +
                    replace_all(kInteractor, "puts(\"100\");", first_step + "puts(\"100\");"));
    return cli.grade({{"a.c", kRight}}).at("/submissions/0/verdict");
  };
  EXPECT_EQ(verdict_with("__builtin_trap();"), "JE");
  EXPECT_EQ(verdict_with("for (;;) {}"), "JE");
  EXPECT_EQ(verdict_with("while (clock() < CLOCKS_PER_SEC) {}"), "AC");
}

INSTANTIATE_TEST_SUITE_P(, Interaction,
                         testing::Values(Way{"icpc", "#define ACCEPT 42\n#define REJECT 43\n"},
                                         Way{"testlib", "#define ACCEPT 0\n#define REJECT 1\n"}),
                         kByName);

TEST(TestlibInteractor, HandsItsOutputFileToTheChecker) {
  const CommandLine cli;
  cli.files.write("problem/interact.py", "import sys\nopen(sys.argv[2], 'w').write(input())");
  cli.files.write(
      "problem/check.py",
      "import sys\nsys.exit(int(open(sys.argv[2]).read() != open(sys.argv[3]).read().strip()))");
  cli.files.write(
      "problem/judge.yaml",
      "interactor: {program: interact.py, protocol: testlib}\n"
      "checker: {program: check.py, protocol: testlib}\ntests: [{input: x, answer: 7}]");
  EXPECT_THAT(
      cli.grade({{"a.py", "print(7)"}, {"b.py", "print(8)"}}).each("/submissions", "verdict"),
      ElementsAre("AC", "WA"));
}

TEST(TestlibInteractor, WithNoCheckerMustWriteTheAnswerIfItWritesAFile) {
  const CommandLine cli;
  const auto verdicts = [&](const char* interactor, const char* test) {
    cli.files.write("problem/interact.sh", interactor);
    cli.files.write(
        "problem/judge.yaml",
        fmt::format("interactor: {{program: interact.sh, protocol: testlib}}\ntests: [{}]", test));
    return cli.grade({{"a.sh", "echo 7"}, {"b.sh", "echo 8"}}).each("/submissions", "verdict");
  };
  EXPECT_THAT(verdicts("cat > \"$2\"", "{input: x, answer: 7}"), ElementsAre("AC", "WA"));
  EXPECT_THAT(verdicts("cat > \"$2\"", "{input: x}"), ElementsAre("AC", "AC"));
  EXPECT_THAT(verdicts("[[ $(cat) != $(cat \"$3\") ]]", "{input: x, answer: 7}"),
              ElementsAre("WA", "AC"));
}

TEST(TestlibInteractor, KeepsItsPartialCreditWhenTheCheckerAccepts) {
  const CommandLine cli;
  cli.files.write("problem/interact.sh", "echo points 0.25 >&2; exit 7");
  cli.files.write("problem/check.sh", "true");
  cli.files.write("problem/judge.yaml",
                  "interactor: {program: interact.sh, protocol: testlib}\n"
                  "checker: {program: check.sh, protocol: testlib}\n"
                  "groups: [{points: 8, score: min, tests: [{input: x, answer: 7}]}]");
  EXPECT_EQ(cli.grade({{"a.sh", "true"}}).at("/submissions/0/score"), "2");
}

TEST(Interactor, MayCloseItsOutputToEndTheSubmissionsInput) {
  const CommandLine cli;
  cli.files.write("problem/interact.py",
                  "import os, sys\nprint('1 2', flush=True)\nos.close(1)\nos._exit(42 if input() "
                  "== '3' else 43)");
  cli.files.write("problem/judge.yaml",
                  "interactor: {program: interact.py, protocol: icpc}\ntests: [{input: x}]");
  EXPECT_THAT(cli.grade({{"a.py", "print(sum(map(int, open(0).read().split())))"}})
                  .each("/submissions", "verdict"),
              ElementsAre("AC"));
}

}  // namespace
}  // namespace judge::test
