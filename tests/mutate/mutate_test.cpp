#include <algorithm>

#include "base/text.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

class Mutate : public testing::Test {
 protected:
  void write_problem(const std::string& file, const std::string& source, const std::string& rest) {
    cli.files.write("problem/" + file, source);
    cli.files.write("problem/judge.yaml", "reference: " + file + '\n' + rest);
  }

  Finished mutate(Words options = {}) {
    options.insert(options.begin(), {"mutate", "problem", "--json"});
    return cli.run(options);
  }

  /// A member of the mutant with this change.
  static std::string of_mutant(const Finished& result, const std::string& change,
                               const std::string& member = "status") {
    const Words changes = result.each("/mutants", "change");
    const auto found = std::ranges::find(changes, change);
    if (found == changes.end()) return "no such mutant";
    return result.at("/mutants/" + std::to_string(found - changes.begin()) + '/' + member);
  }

  CommandLine cli;
};

constexpr auto kSumInC = R"(#include <stdio.h>
int main(void) {
  double x;
  int sum = 0;
  scanf("%*d");
  while (scanf("%lf", &x) != EOF)
    if (x > 0) sum += x;
  printf("%d\n", sum);
}
)";

constexpr auto kWeakSumTests = R"(input:
  - n: {int: 1..20}
  - a: {int: -50..50, count: n}
tests:
  - input: "2\n3 4"
)";

TEST_F(Mutate, FindsHolesInWeakTestsAndSaveClosesThem) {
  write_problem("sum.c", kSumInC, kWeakSumTests);
  const Finished weak = mutate({"--save"});
  ASSERT_EQ(weak.exit_code, 1) << weak.out << weak.err;
  EXPECT_EQ(of_mutant(weak, "sum += x → sum -= x"), "killed");
  EXPECT_EQ(of_mutant(weak, "x > 0 → x >= 0"), "survived");
  EXPECT_EQ(of_mutant(weak, R"(while (scanf("%lf", &x) != EOF) → if (scanf("%lf", &x) != EOF))"),
            "killed");
  EXPECT_EQ(of_mutant(weak, "if (x > 0) → if (1)"), "hole");
  EXPECT_EQ(of_mutant(weak, "if (x > 0) → if (1)", "line"), "7");
  EXPECT_EQ(of_mutant(weak, "if (x > 0) → if (1)", "input"), "1\n-1\n");
  EXPECT_EQ(of_mutant(weak, "int sum → signed char sum"), "hole");
  EXPECT_EQ(of_mutant(weak, "int sum → signed char sum", "answer"), "128\n");
  EXPECT_EQ(of_mutant(weak, "int sum → short sum"), "survived");

  const Finished mended = mutate();
  EXPECT_EQ(mended.exit_code, 0) << mended.out;
  EXPECT_EQ(mended.at("/score"), "1.0");
  EXPECT_EQ(of_mutant(mended, "int sum → signed char sum"), "killed");
}

TEST_F(Mutate, MutatesAPythonFunctionAndSavesOneTestForSeveralHoles) {
  write_problem("f.py", "def solution(x):\n    if x < 10:\n        return x\n    return -x\n",
                "function: {arguments: {x: int}, returns: int}\ninput: [{x: {int: 0..10}}]\n"
                "tests: [{input: '3'}]\n");
  const Finished result = cli.run({"mutate", "problem", "--save"});
  EXPECT_EQ(result.exit_code, 1) << result.err;
  EXPECT_THAT(result.out, HasSubstr("hole f.py:2:10  x < 10 → x <= 10\n"));
  EXPECT_THAT(result.out, HasSubstr("hole f.py:4:12  -x → x\n"));
  EXPECT_THAT(result.out, HasSubstr("input   10\n    answer  -10\n"));
  EXPECT_THAT(result.out, HasSubstr("saved 2 tests"));  // the other is for x < 9
  EXPECT_EQ(mutate().exit_code, 0);
}

TEST_F(Mutate, KillsAnEndlessLoopButNotAMutantThatIsOnlySlower) {
  write_problem("slow.py", R"(import time
lazy = False
while lazy and time.process_time() < .4: pass
n = int(input())
while n: n >>= True
print(n)
)",
                "limits: {time: 1s}\ntests: [{input: '5'}]\n");
  const Finished result = mutate();
  EXPECT_EQ(of_mutant(result, "False → True"), "survived");
  EXPECT_EQ(of_mutant(result, "n >>= True → (dropped)", "verdict"), "TLE");
  EXPECT_THAT(result.err, HasSubstr("survivors are not searched"));
}

TEST_F(Mutate, AMutantThatDoesNotCompileIsInvalidAndSpoilsNoOther) {
  write_problem("main.cpp", R"(#include <cstdio>
struct Count { char value; Count operator+(Count other) { return {char(value + other.value)}; } };
int main() {
  Count a{char(getchar() - '0')};
  printf("%d\n", (a + a).value);
}
)",
                "tests: [{input: '4'}]\n");
  const Finished result = mutate();
  EXPECT_EQ(of_mutant(result, "a + a → a - a"), "invalid");
  EXPECT_EQ(of_mutant(result, "value + other.value → value - other.value"), "killed");
  EXPECT_EQ(result.at("/counts/invalid"), "1");
  EXPECT_EQ(cli.run({"cache", "--json"}).at("/programs"), "1") << "only the reference is cached";
}

TEST_F(Mutate, SaysHowManyThereWasNoTimeFor) {
  write_problem("sum.c", kSumInC, kWeakSumTests);
  const Finished result = mutate({"--for", "1ms"});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_GT(std::stoi(result.at("/counts/untried")), 5);
  EXPECT_EQ(result.at("/score"), "null");
}

TEST_F(Mutate, ShortRunsEachGoFurtherAndGiveNoScoreBeforeTheEnd) {
  write_problem("sum.c", kSumInC, kWeakSumTests);
  const Finished first = mutate({"--for", "1ms"});
  EXPECT_NE(first.at("/mutants"), "[]");
  EXPECT_EQ(first.at("/resumed"), "0");
  const Finished second = mutate({"--for", "1ms", "--report", "page.html"});
  EXPECT_EQ(second.at("/resumed"), std::to_string(first.each("/mutants", "line").size()));
  EXPECT_GT(second.each("/mutants", "line").size(), first.each("/mutants", "line").size());
  EXPECT_EQ(second.at("/score"), "null");
  EXPECT_THAT(cli.files.read("page.html"), testing::Not(HasSubstr("<b>100%")));
  EXPECT_THAT(cli.run({"mutate", "problem", "--for", "1ms"}).out, HasSubstr("no score: only "));
}

TEST_F(Mutate, RedoesOnlyWhatAnEditCouldChange) {
  const std::string source =
      "#include <stdio.h>\nint main() { double x; scanf(\"%lf\", &x); printf(\"%g\", x > 2 ? x + x "
      ": x); }";
  const std::string problem = "input: [{x: 0..5}]\ntests:\n- input: 5\n";
  write_problem("a.c", source, problem);
  const Finished first = mutate();
  ASSERT_NE(first.at("/counts/hole"), "0");
  const Finished again = mutate();
  EXPECT_EQ(again.at("/mutants"), first.at("/mutants"));
  EXPECT_EQ(again.at("/resumed"), std::to_string(first.each("/mutants", "line").size()));

  EXPECT_NE(mutate({"--save"}).at("/saved"), "[]") << "the holes' inputs are kept too";
  const Finished mended = mutate();
  EXPECT_EQ(mended.at("/resumed"), first.at("/counts/killed"));
  EXPECT_EQ(mended.at("/score"), "1.0");

  write_problem("a.c", source, replace_all(problem, "input: 5", "input: 0"));
  EXPECT_EQ(of_mutant(mutate(), "x + x → x - x"), "hole") << "its killer is gone";
  EXPECT_EQ(mutate({"--time-limit", "3s"}).at("/resumed"), "0");
  write_problem("a.c", source + "\n", problem);
  EXPECT_EQ(mutate().at("/resumed"), "0");
}

TEST_F(Mutate, MutatesAJavaProgram) {
  if (const std::string missing = missing_tool_for("java"); !missing.empty())
    GTEST_SKIP() << missing;
  write_problem("Digits.java", R"(public class Digits {
  public static void main(String[] arguments) throws Exception {
    int n;
    n = System.in.read();
    String text = "";
    while (n > '0') text += n--;
    System.out.println(text);
  }
})",
                "tests: [{input: '2'}]\n");
  const Finished result = mutate();
  EXPECT_EQ(of_mutant(result, "while (n > '0') → if (n > '0')"), "killed") << result.err;
  EXPECT_EQ(of_mutant(result, "n > '0' → n >= '0'"), "killed");
  EXPECT_EQ(of_mutant(result, "text += n-- → text -= n--"), "invalid");
  EXPECT_EQ(result.at("/counts/invalid"), "2");
}

TEST_F(Mutate, FindsAHoleInAJavaFunction) {
  if (const std::string missing = missing_tool_for("java"); !missing.empty())
    GTEST_SKIP() << missing;
  write_problem("Solution.java",
                "class Solution { public int solution(int x) { return Math.abs(x); } }",
                "function: {arguments: {x: int}, returns: int}\ninput: [{x: -1..1}]\ntests: "
                "[{input: '1'}]\n");
  const Finished result = mutate();
  EXPECT_EQ(of_mutant(result, "Math.abs(x) → (x)", "input"), "-1\n") << result.out << result.err;
}

TEST_F(Mutate, BlamesTheReferenceForItsOwnFailure) {
  write_problem("main.py", "x = int(input())\nprint(max(x // x, 0))\n",
                "input: [{x: {int: 0..3}}]\ntests: [{input: '2'}]\n");
  const Finished result = mutate();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.at("/reference_failure/input"), "0\n");
}

TEST_F(Mutate, RefusesWhatItCannotMutate) {
  const auto complaint = [&](const Words& options = {}) {
    const Finished result = mutate(options);
    EXPECT_EQ(result.exit_code, 2);
    return result.err + result.out;
  };
  write_problem("main.sh", "echo 1", "tests: [{input: '1'}]\n");
  EXPECT_THAT(complaint(), HasSubstr("the reference is in Bash"));
  EXPECT_THAT(complaint({"--for", "soon"}), HasSubstr("--for: "));
  cli.files.write("problem/judge.yaml", "tests: [{input: '1', answer: '1'}]\n");
  EXPECT_THAT(complaint(), HasSubstr("no reference"));
}

}  // namespace
}  // namespace judge::test
