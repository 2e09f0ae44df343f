// Wrong solutions that random inputs miss. Each search is bounded by cases, not by time.

#include "stress/constants.hpp"
#include "stress/planted.hpp"

namespace judge::test {
namespace {

const std::string kResidues = "input: [{n: 1..1000}, {a: {int: 0..1e9, count: n}}]\n" + kOneTest;
constexpr auto kSumModulo =
    "L n = rd(), s = 0, m = 1000000007; FOR(i, n) { s += rd(); if (BUG ? s > m : s >= m) s -= m; } "
    "say(s);";

class Guided : public Stress {
 protected:
  Finished search(const std::string& submission, const std::string& cases,
                  Words options = {}) const {
    options.insert(options.end(), {"--cases", cases});
    return stress(submission, options);
  }

  void plant_python(const std::string& yaml, const std::string& source) const {
    cli.files.write("problem/judge.yaml", "reference: right.py\n" + yaml);
    cli.files.write("problem/right.py", "BUG = False\n" + source);
    cli.files.write("wrong.py", "BUG = True\n" + source);
  }
};

TEST_F(Guided, SolvesAComparisonInCWhateverTheNumberOfJobs) {
  plant("input: [{x: 1..1e9, y: 1..1e9}]\ntests: [{input: 1 1}]\n",
        "L x = rd(), y = rd(); if (x > 5000 && 7 * x + y == 1234567891) say(BUG); say(x);");
  const Finished one = search("wrong.c", "4000", {"-j1"});
  ASSERT_EQ(one.exit_code, 1) << one.out;
  EXPECT_EQ(one.at("/found/strategy"), "guided");
  EXPECT_EQ(search("wrong.c", "4000", {"-j3"}).at("/failure"), one.at("/failure"));
  EXPECT_EQ(search("wrong.c", "500", {"--no-guidance"}).exit_code, 0);
  EXPECT_EQ(search("problem/right.c", "1500").exit_code, 0);
}

TEST_F(Guided, SolvesAComparisonInPython) {
  plant_python(
      "input: [{x: 1..1e12}]\ntests: [{input: 1}]\n",
      "import sys\nx = int(sys.stdin.read())\nprint(BUG and 0 < 3 * x - 123456789011 < 2)");
  EXPECT_EQ(search("wrong.py", "2000").at("/failure/input"), "41152263004\n");
}

TEST_F(Guided, SolvesAComparisonInAFunction) {
  plant_python(
      "function: {name: f, arguments: {a: 'int[]'}, returns: bool}\n"
      "input: [{a: {int: 1..1e9, count: 2..9}}]\ntests: [{input: '[1, 2]'}]\n",
      "def f(a):\n  return BUG and a[0] - 2 * a[1] == 7654321");
  EXPECT_EQ(search("wrong.py", "30000").at("/failure/verdict"), "WA");
}

TEST_F(Guided, DrivesAProductToZeroModuloAPrime) {
  plant("input: [{x: 2..1e9, y: 2..1e9}]\ntests: [{input: 2 2}]\n",
        "L x = rd(), y = rd(), m = 998244353, p = (x * y + 12345) % m; say(BUG ? m - p : (m - p) % "
        "m);");
  EXPECT_EQ(search("wrong.c", "4000").at("/failure/output"), "998244353\n");
}

TEST_F(Guided, TheReferenceGuidesALanguageThatCannotBeTraced) {
  plant("input: [{x: 1..1e9}]\ntests: [{input: 1}]\n",
        "L x = rd(); if (3 * x + 2 == 370370369) printf(\"none\"); else say(x);");
  cli.files.write("wrong.sh", "read -r x; echo \"$x\"");
  EXPECT_EQ(search("wrong.sh", "1500").at("/failure/input"), "123456789\n");
}

TEST_F(Guided, ChangesTheNumbersOfTestsWhereThereIsOnlyAValidator) {
  plant("validator: valid.c\n" + kOneTest, kSumModulo);
  cli.files.write(
      "problem/valid.c",
      c_program(
          "L n = rd(), x; FOR(i, n) if (scanf(\"%lld\", &x) != 1 || x < 0 || x > 1e9) return 1;"
          "return n < 1 || scanf(\"%lld\", &x) == 1;"));
  EXPECT_EQ(search("wrong.c", "4000").at("/failure/output"), "1000000007\n");
}

TEST_F(Guided, MakesAHashCollideFromTheConstantsOfTheSource) {
  plant("input: [{s: {string: 1..30}}, {t: {string: len(s)}}]\ntests: [{input: \"a\\nb\"}]\n",
        "char s[2][40]; L h[2] = {0, 0}; FOR(k, 2) { scanf(\"%s\", s[k]);"
        "for (char* c = s[k]; *c; ++c) h[k] = (h[k] * 9973 + *c) % 1000000033; }"
        "say(BUG ? h[0] == h[1] : !__builtin_strcmp(s[0], s[1]));");
  EXPECT_EQ(search("wrong.c", "6000").at("/failure/verdict"), "WA");
}

constexpr auto kChainedSet =
    "static L key[100001], next[100001], head[1009]; L n = rd(), used = 0; FOR(i, n) {"
    "  L x = rd(), at = head[x % 1009]; while (BUG && at && key[at] != x) at = next[at];"
    "  key[++used] = x; next[used] = head[x % 1009]; head[x % 1009] = used; key[0] += at; } say(n "
    "+ (key[0] < 0));";
const std::string kKeys =
    "limits: {time: 500ms}\ninput: [{n: 1..1e5}, {a: {int: 1..1e9, count: n}}]\n" + kOneTest;

TEST_F(Guided, GrowsACostlyPatternToTheLimits) {
  plant(kKeys, kChainedSet);
  const Finished found = search("wrong.c", "6000");
  EXPECT_EQ(found.at("/failure/verdict"), "TLE");
  EXPECT_GT(found.at("/failure/input").size(), 100'000) << "the JSON has the whole input";
}

TEST_F(Guided, FindsTheWorstInputForTimeAndForMemory) {
  plant(kKeys, kChainedSet);
  const Finished slow = search("wrong.c", "300", {"--worst", "time"});
  EXPECT_EQ(slow.at("/failure/verdict"), "TLE");
  EXPECT_EQ(slow.at("/worst/input"), slow.at("/failure/input"));

  plant("input: [{a: 1..1000, b: 1..1000}]\ntests: [{input: 1 1}]\n",
        "static volatile char page[1000][65536]; L a = rd(), b = rd(); FOR(i, a - b) FOR(j, 16) "
        "page[i][j * 4096] = 1; say(a);");
  const Finished large = search("wrong.c", "200", {"--worst", "memory", "--save"});
  EXPECT_EQ(large.exit_code, 0) << large.err;
  EXPECT_GT(std::stol(large.at("/worst/memory_kib")), 60'000) << large.at("/worst/input");
  EXPECT_EQ(large.at("/saved/test"), "tests/stress-1");
}

TEST_F(Guided, AnInputThatIsTooHardForTheReferenceTooIsNoFailure) {
  plant(kKeys, replace_all(kChainedSet, "BUG", "1"));
  const Finished result = search("wrong.c", "900");
  EXPECT_EQ(result.exit_code, 0) << result.at("/failure/message");
  EXPECT_THAT(result.at("/warnings"), HasSubstr("the reference is near or over the limits"));
}

TEST_F(Guided, MutateFindsThatAnEqualityMatters) {
  cli.files.write("problem/judge.yaml", "reference: right.c\n" + kResidues);
  cli.files.write("problem/right.c", c_program(replace_all(kSumModulo, "BUG ? s > m : ", "")));
  const Finished result = cli.run({"mutate", "problem", "--json"});
  const Words changes = result.each("/mutants", "change");
  const auto place = std::ranges::find(changes, "s >= m → s > m") - changes.begin();
  EXPECT_EQ(result.each("/mutants", "status").at(place), "hole");
}

TEST(Constants, AreFoldedAsTheSourceWritesThem) {
  EXPECT_THAT(stress::constants_in("M = 10**9 + 7; n = 2 * 10**5 # 77\nx = 1_000 < 0.5",
                                   language::Syntax::kPython)
                  .numbers,
              ElementsAre(1'000'000'007, 200'000, 1000));
  EXPECT_THAT(stress::constants_in("a = 1e9+9, b = (1LL << 61) - 1, c[0x3f], d = 1e-9, e = \"55\";",
                                   language::Syntax::kLikeC)
                  .numbers,
              ElementsAre(1'000'000'009, (1LL << 61) - 1, 63));
}

}  // namespace
}  // namespace judge::test
