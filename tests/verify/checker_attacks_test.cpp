#include <string>
#include <string_view>

#include "support/packages.hpp"

namespace judge::test {
namespace {

/// A problem with one number for an input. The checker's `body` has it as n, and the `count`
/// numbers of the output in `got`; `word` is the output's start if that is no number.
Files checked_by(const std::string& reference, const std::string& body,
                 const std::string& more = "") {
  return {
      {"judge.yaml",
       "reference: solve.py\nchecker: {program: check.c, protocol: testlib}\ninput: [{n: 3..8}]\n"
       "tests: [{input: 3}, {input: 4}, {input: 5}, {input: 8}]\n" +
           more},
      {"solve.py", "n = int(input())\n" + reference},
      {"check.c", R"(#include <stdio.h>
#include <string.h>
long n, got[99], count, sum;
char word[99];
int is_within(long least, long most) {
  for (int i = 0; i < count; ++i) if (got[i] < least || got[i] > most) return 0;
  return 1;
}
int is_distinct(void) {
  for (int i = 0; i < count; ++i) for (int j = 0; j < i; ++j) if (got[i] == got[j]) return 0;
  return 1;
}
int is_right(void) { )" +
                      body + R"( }
int main(int argc, char** argv) {
  FILE* output = fopen(argv[2], "r");
  fscanf(fopen(argv[1], "r"), "%ld", &n);
  while (count < 99 && fscanf(output, "%ld", got + count) == 1) sum += got[count++];
  fscanf(output, "%90s", word);
  return !is_right();
})"}};
}

constexpr auto kRotation = "print(*range(2, n + 1), 1)";
constexpr auto kHalves = "print(-1) if n % 2 else print(n // 2, n // 2)";

struct CheckerCase {
  const char* name;
  Files files;
  const char* finding = "";  // its level, and a part of its message
  const char* message = "";
};

const CheckerCase kWeakCheckers[] = {
    {"TakesAnyMinusOne",
     checked_by(kHalves, "return got[0] == -1 || (count == 2 && got[0] == got[1] && sum == n);"),
     "error", "\"-1\""},
    {"TakesAMinusOneThatNoTestHas",
     checked_by("print(2 * n)", "return got[0] == -1 || got[0] == 2 * n;"), "error", "\"-1\""},
    {"TakesAnyNegativeCount",
     checked_by(kHalves, "return got[0] < 0 || (count == 2 && got[0] == got[1] && sum == n);"),
     "error", "\"-1\""},
    {"TakesAnyImpossible",
     checked_by("print('IMPOSSIBLE' if n % 2 else n // 2)",
                "return !strcmp(word, \"IMPOSSIBLE\") || 2 * got[0] == n;"),
     "error", "\"IMPOSSIBLE\""},
    {"TakesMinusOneInEveryCase",
     checked_by("for i in range(n): print(i)",
                "for (int i = 0; i < n; ++i) if (got[i] != i && got[i] != -1) return 0; return "
                "count == n;"),
     "error", "\"-1\""},
    {"IgnoresTheInput",
     checked_by("print(n); print(*range(1, n + 1))",
                "if (count < 2 || got[0] != count - 1) return 0; for (int i = 1; i < count; ++i) "
                "if (got[i] != i) return 0; return 1;"),
     "error", "other tests"},
    {"TakesANumberTwice", checked_by(kRotation, "return count == n && is_within(1, n);"), "warning",
     "a number twice"},
    {"TakesAnyIndex", checked_by(kRotation, "return count == n && is_distinct();"), "warning",
     "2000000011"},
    {"CrashesOnAnIndex",
     checked_by(kRotation,
                "static char seen[9]; if (count != n) return 0; for (int i = 0; i < n; ++i) if "
                "(seen[got[i] < -9 || got[i] > 8 ? (__builtin_trap(), 0) : got[i] & 7]++) return "
                "0; return is_within(1, n);"),
     "error", "it should judge the output"},
};

const CheckerCase kRightCheckers[] = {
    {"AnyPermutation",
     checked_by(kRotation, "return count == n && is_within(1, n) && is_distinct();")},
    {"EqualHalvesOrNone", checked_by(kHalves,
                                     "return n % 2 ? count == 1 && got[0] == -1 : count == 2 && "
                                     "got[0] == got[1] && sum == n;")},
    {"AnyOtherNumber", checked_by("print(n + 10)", "return count == 1 && got[0] != n;")},
    {"AnySmallerNumber", checked_by("print(n - 4)", "return count == 1 && got[0] < n;")},
    {"AnyDivisor", checked_by("print(n)", "return count == 1 && got[0] && n % got[0] == 0;")},
    {"AnyRootOfOne", checked_by("print(n - 1)", "return count == 1 && got[0] * got[0] % n == 1;")},
    {"AnyTwoWithTheSum", checked_by("print(1, n - 1)", "return count == 2 && sum == n;")},
    {"AnyDistinctNumbers",
     checked_by("print(*range(1, n + 1))", "return count == n && is_distinct();")},
    {"AnyNumbersUpToAThousand",
     checked_by("print(*range(1, n + 1))", "return count == n && is_within(1, 1000);")},
    {"RepeatsThatAreListedAsRight", checked_by(kRotation, "return count == n && is_within(1, n);",
                                               "valid_outputs: [{input: 3, output: 1 1 2}]")},
};

class AttackedChecker : public Package, public testing::WithParamInterface<CheckerCase> {};

TEST_P(AttackedChecker, HasAFindingOnlyIfItIsWeak) {
  set(GetParam().files);
  const Finished result = cli.run({"verify", "problem", "--json", "--strict"});
  if (std::string_view(GetParam().finding).empty()) {
    EXPECT_EQ(result.exit_code, 0) << result.at("/findings") << result.err;
    return;
  }
  ASSERT_THAT(result.each("/findings", "code"), ElementsAre("weak-checker"))
      << result.at("/findings");
  EXPECT_EQ(result.at("/findings/0/level"), GetParam().finding);
  EXPECT_THAT(result.at("/findings/0/message"), HasSubstr(GetParam().message));
}

INSTANTIATE_TEST_SUITE_P(Weak, AttackedChecker, testing::ValuesIn(kWeakCheckers), kByName);
INSTANTIATE_TEST_SUITE_P(Right, AttackedChecker, testing::ValuesIn(kRightCheckers), kByName);

using ScoringChecker = Package;

TEST_F(ScoringChecker, MayAcceptAnyNumberForALowerScore) {
  set(with_tests(
      {{"problem.yaml", "type: scoring\nvalidation: custom score\nlimits: {time_limit: 1}"},
       {"output_validators/v.c", R"(#include <stdio.h>
#include <string.h>
int main(int count, char** words) {
  char path[999];
  long got;
  if (scanf("%ld", &got) != 1) return 43;
  fprintf(fopen(strcat(strcpy(path, words[3]), "score.txt"), "w"), "%ld", got < 0 ? 0 : got % 100);
  return 42;
})"}},
      {{"data/secret/1", 3}, {"data/secret/2", 4}, {"data/secret/3", 11}}));
  const Words found = findings();
  EXPECT_THAT(found, testing::Contains(HasSubstr("weak-validator")));
  EXPECT_THAT(found, testing::Not(testing::Contains(HasSubstr("weak-checker"))));
}

}  // namespace
}  // namespace judge::test
