#include "stress/planted.hpp"

namespace judge::test {
namespace {

struct PlantedBug {
  const char* name;
  const char* input;
  const char* program;
  const char* smallest;  // a regular expression; as short as a failing input can be
  const char* verdict = "WA";
};

const std::vector<PlantedBug> kPlantedBugs{
    {"NegativeNumbers", "[{n: 1..1000}, {a: {int: -1e9..1e9, count: n}}]", kGreatest, "1\n-1\n"},
    {"Overflow", "[{n: 1..1000}, {a: {int: 0..1e9, count: n}}]",
     "L n = rd(), s = 0; FOR(i, n) s += rd(); say(BUG ? (int)s : s);", "3\n[0-9]+ [0-9]+ [0-9]+\n"},
    {"EqualElements", "[{n: 1..1000}, {a: {int: 1..1e9, count: n}}]",
     "L n = rd(), c = 0, a[1000]; FOR(i, n) { a[i] = rd(); FOR(j, i) c += a[j] + BUG > a[i]; } "
     "say(c);",
     "2\n1 1\n"},
    {"Permutation", "[{n: 1..1000}, {p: {permutation: n}}]",
     "L n = rd(), c = 0, a[1000]; FOR(i, n) { a[i] = rd(); FOR(j, i) c += a[j] > a[i] && "
     "(!BUG || i - j < 3); } say(c);",
     "4\n2 [134] [134] 1\n"},
    {"SortedRow", "[{n: 1..1000, x: 0..1e9}, {a: {int: 0..1e9, count: n, sorted: true}}]",
     "L n = rd(), x = rd(), at = -1; FOR(i, n) if (rd() == x && (BUG || at < 0)) at = i; say(at);",
     "2 0\n0 0\n"},
    {"OverlappingMatches", "[{s: {string: 1..1000, of: a-c}}]",
     "char s[1004] = {0}; scanf(\"%s\", s); L c = 0; for (int i = 0; s[i]; i++) "
     "if (s[i] == 'a' && s[i+1] == 'b' && s[i+2] == 'a') { c++; i += 2 * BUG; } say(c);",
     "ababa\n"},
    {"Grid", "[{n: 1..50, m: 1..50}, {g: {grid: [n, m], of: \".#\"}}]",
     "L n = rd(), m = rd(), c = 0; char g[52][52] = {0}; FOR(i, n) scanf(\"%s\", g[i]); "
     "FOR(i, n) FOR(j, m) c += g[i][j] == '#' && g[i+1][j+1] == '#' && !(BUG && j == 1); say(c);",
     "2 3\n\\.#\\.\n\\.\\.#\n"},
    {"Tree", "[{n: 1..1000}, {tree: n}]",
     "L n = rd(), c = 0, d[1001] = {0}; FOR(i, 2 * n - 2) d[rd()]++; "
     "FOR(i, n) c += BUG ? d[i+1] == 3 : d[i+1] >= 3; say(c);",
     "5\n(1 [2-5]\n){4}"},
    {"ParentRow", "[{n: 2..1000}, {p: {int: 1..i, count: n-1, index: i}}]",
     "L n = rd(), c = 0, d[1001] = {0}; FOR(i, n - 1) { d[i+2] = d[rd()] + 1; "
     "if (d[i+2] > c || BUG) c = d[i+2]; } say(c);",
     "4\n1 2 1\n"},
    {"WeightedGraph",
     "[{n: 2..50, m: 1..200}, {graph: n, edges: m, connected: true, weights: 1..1e6}]",
     "L n = rd(), m = rd(), u[200], v[200], w[200], d[51]; FOR(i, 51) d[i] = i == 1 ? 0 : 1e15; "
     "FOR(i, m) u[i] = rd(), v[i] = rd(), w[i] = rd(); FOR(r, n) FOR(i, m) FOR(side, 2) { "
     "L a = side ? u[i] : v[i], b = u[i] + v[i] - a; "
     "if (d[a] + w[i] < d[b] && (!BUG || d[b] == 1e15)) d[b] = d[a] + w[i]; } say(d[n]);",
     "3 3\n([1-3] [1-3] [13]\n){3}"},
    {"Queries",
     "[{n: 1..100, q: 1..100}, {a: {int: 0..1e9, count: n}}, {repeat: q, lines: [{op: {choice: "
     "{set: {p: 1..n, x: 0..1e9}, sum: {l: 1..n, r: l..n}}}}]}]",
     "L n = rd(), q = rd(), a[101]; FOR(i, n) a[i+1] = rd(); while (q--) { char op[4]; "
     "scanf(\"%s\", op); L x = rd(), y = rd(), s = 0; if (op[1] == 'e') a[x] = y + BUG * a[x]; "
     "else { while (x <= y) s += a[x++]; say(s); } }",
     "1 2\n1\nset 1 0\nsum 1 1\n"},
    {"SeveralCases",
     "[{t: 1..100}, {repeat: t, total: {n: 1000}, lines: [{n: 1..1000}, {a: {int: 0..99, count: "
     "n}}]}]",
     "L t = rd(), best = 0; while (t--) { L n = rd(); if (!BUG) best = 0; "
     "FOR(i, n) { L x = rd(); if (x > best) best = x; } say(best); }",
     "2\n1\n1\n1\n0\n"},
    {"ShortArray", "[{n: 1..2000}, {a: {int: 0..9, count: n}}]",
     "L n = rd(); if (BUG && n > 300) return 1; say(n);", "301\n(0 ){300}0\n", "RE"},
    {"DivisionByZero", "[{a: -1e9..1e9, b: -1e9..1e9}]",
     "L a = rd(), b = rd(); if (BUG && a + b == 0 && a != 0) return 1; say(a + b);",
     "-1 1\n|1 -1\n", "RE"},
};

class PlantedBugs : public Stress, public testing::WithParamInterface<PlantedBug> {};

TEST_P(PlantedBugs, AreFoundAndShrunkToTheSmallestInput) {
  const PlantedBug& bug = GetParam();
  plant(std::string("input: ") + bug.input + "\ntests: [{random: {}, count: 2}]\n", bug.program);
  const Finished wrong = stress("wrong.c");
  ASSERT_EQ(wrong.exit_code, 1) << wrong.out;
  EXPECT_EQ(wrong.at("/failure/verdict"), bug.verdict);
  EXPECT_EQ(wrong.at("/failure/culprit"), "submission");
  EXPECT_THAT(wrong.at("/failure/input"), testing::MatchesRegex(bug.smallest));

  const Finished right = stress("problem/right.c", {"--cases", "60"});
  EXPECT_EQ(right.exit_code, 0) << right.out;
  EXPECT_EQ(right.at("/failure"), "null");
  EXPECT_EQ(right.at("/cases"), "60");
}

INSTANTIATE_TEST_SUITE_P(Shapes, PlantedBugs, testing::ValuesIn(kPlantedBugs), kByName);

}  // namespace
}  // namespace judge::test
