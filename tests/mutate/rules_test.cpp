#include <algorithm>

#include "language/precompiled.hpp"
#include "mutate/schema.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::UnorderedElementsAre;

std::vector<std::string> changes_in(std::string_view source,
                                    mutate::Dialect dialect = mutate::Dialect::kC,
                                    bool is_function = false) {
  std::vector<std::string> changes;
  for (const mutate::Mutation& mutation : mutate::find_mutations(source, dialect, is_function))
    changes.push_back(mutation.change);
  return changes;
}

std::vector<std::string> changes_in_body(const std::string& body) {
  return changes_in("void f() { " + body + " }");
}

mutate::Mutation mutation_named(std::string_view source, const std::string& change,
                                mutate::Dialect dialect = mutate::Dialect::kC) {
  const std::vector<mutate::Mutation> all = mutate::find_mutations(source, dialect, false);
  return all.at(std::ranges::find(all, change, &mutate::Mutation::change) - all.begin());
}

TEST(MutationRules, CoverEachKindOfSmallBugInC) {
  EXPECT_THAT(
      changes_in_body("long long sum = 0; for (int i = 0; i < n; ++i) {"
                      "  if (a[i] >= low && !seen) sum += 1LL * max(a[i], b) % m; else break; }"),
      IsSupersetOf(
          {"long long sum → int sum", "int i → signed char i", "i = 0 → i = 1", "i < n → i <= n",
           "i < n → i < n - 1", "++i → --i", "!seen → seen", "a[i] >= low && !seen → a[i] >= low",
           "a[i] >= low && !seen → !seen", "a[i] >= low && !seen → a[i] >= low || !seen",
           "if (a[i] >= low && !seen) → if (1)", "max(a[i], b) → min(a[i], b)",
           "max(a[i], b) % m → max(a[i], b)", "sum += 1LL → sum += 1", "break; → (dropped)"}));
}

TEST(MutationRules, CoverEachKindOfSmallBugInPython) {
  EXPECT_THAT(
      changes_in("best = 0\nfor i in range(n):\n    if i not in seen or a < b: best = max(best, "
                 "i // 2)\n",
                 mutate::Dialect::kPython),
      IsSupersetOf({"best = 0 → best = -1", "range(n) → range(n - 1)", "range(n) → range(1, n)",
                    "i not in seen → i in seen", "i not in seen or a < b → a < b", "a < b → a <= b",
                    "i // 2 → i / 2", "best = max(best, i // 2) → (dropped)"}));
}

std::vector<std::string> loops_run_once(std::string_view source, mutate::Dialect dialect) {
  std::vector<std::string> changes = changes_in(source, dialect);
  std::erase_if(changes, [](const std::string& change) { return !change.starts_with("while"); });
  return changes;
}

TEST(MutationRules, MakeAWhileAnIfWhereThatIsTheOnlyChange) {
  for (const mutate::Dialect dialect : {mutate::Dialect::kC, mutate::Dialect::kJava}) {
    EXPECT_THAT(
        loops_run_once(
            "class A { void f() { while (a) g(); do { g(); } while (b); while (c) { if (d) break; }"
            " if (e) while (h) g(); else g(); while (true) g(); } };",
            dialect),
        ElementsAre("while (a) → if (a)"));
  }
  EXPECT_THAT(
      loops_run_once("while a:\n    while b:\n        f()\n\n    if c: break\nwhile True: f()\n",
                     mutate::Dialect::kPython),
      ElementsAre("while b → if b"));
}

TEST(MutationRules, CoverEachKindOfSmallBugInJava) {
  EXPECT_THAT(changes_in(R"(import java.util.*;
class A {
  @Override public int f(List<int[]> all) {
    long sum = 0;
    for (int i = 0; i < n; i++) if (!seen[i]) sum += (long) a[i] >>> b;
    all.sort((p, q) -> { return p[k] - q[k]; });
    union(a, Math.min(a, b));
    return Integer.MAX_VALUE;
  }
})",
                         mutate::Dialect::kJava),
              IsSupersetOf({"long sum → int sum", "i < n → i < n - 1", "i++ → i--",
                            "if (!seen[i]) → if (true)", "(long) a[i] → (int) a[i]",
                            "a[i] >>> b → a[i] << b", "p[k] - q[k] → p[k] + q[k]",
                            "Math.min(a, b) → Math.max(a, b)",
                            "union(a, Math.min(a, b)); → (dropped)", "MAX_VALUE → MIN_VALUE"}));
}

TEST(MutationRules, ProposeNothingThatJavacPlainlyRefuses) {
  EXPECT_THAT(changes_in(R"(package a; import java.util.*;
class A<T> extends B {
  final Map<String, List<? extends T>> map;
  A() { super(); map = new HashMap<>(); }
  String f() { int x; x = g(); while (true) { if (this instanceof C c) throw new E(); return "x" + x; } }
})",
                         mutate::Dialect::kJava),
              IsEmpty());
}

TEST(MutationRules, LeaveCommentsStringsAndThePreprocessorAlone) {
  EXPECT_THAT(changes_in(R"src(#include <a+1.h>
#define TWICE(x) \
  ((x) * 2)
// int a = 1 + 2;
/* if (a < b)
   return 1; */
const char* text = "a < b \" + 1";
auto raw = R"x(a " + 1 )" - 2)x";
char mark = '+', quote = '\'';
#ifdef LOCAL
int debug = 1 + 1;
#endif
#ifndef ONLINE_JUDGE
int home = 1;
#endif
)src"),
              IsEmpty());
  EXPECT_THAT(changes_in(R"src("""a < b
and 1 + 2"""
from x import *
# a = 1 + 2
def f(a: int, *rest, b=1) -> list[int]:
    r'''it's 1 + 1'''
    text = f"{a + 1}" 'x < 1'
    assert a < 3
)src",
                         mutate::Dialect::kPython),
              IsEmpty());
}

TEST(MutationRules, TellOperatorsFromTemplatesPointersAndStreams) {
  EXPECT_THAT(changes_in_body("std::map<Key, std::array<Item, 3>> table; Node* node = *first; "
                              "const Item& item = static_cast<Item&>(*node); Tree<Item> tree(&x);"
                              "auto cast = (char*)&item; auto get = [&](Node* n) -> Item& {};"),
              IsEmpty());
  EXPECT_THAT(changes_in_body("cin >> a >> b; out << a << b;"),
              ElementsAre("cin >> a >> b; → (dropped)", "out << a << b; → (dropped)"));
  EXPECT_THAT(changes_in_body("return a < b && c > d ? mask >> 1 : 1 << k;"),
              IsSupersetOf({"a < b → a <= b", "c > d → c >= d", "mask >> 1 → mask << 1",
                            "1 << k → 1 >> k"}));
  EXPECT_THAT(changes_in("print(*a, **b)", mutate::Dialect::kPython),
              ElementsAre("print(*a, **b) → (dropped)"));
}

TEST(MutationRules, GiveTheAuthorsLineAndColumn) {
  const mutate::Mutation c = mutation_named(
      "/* one\ntwo */\n#define A \\\n 1\nbool f() {\n  return a <\n b; }", "a < b → a <= b");
  EXPECT_EQ(std::pair(c.line, c.column), std::pair(6UL, 12UL));
  EXPECT_EQ(
      mutation_named("'''\n'''\nx = (a,\n  b + c)", "b + c → b - c", mutate::Dialect::kPython).line,
      4);
}

TEST(MutationRules, NarrowATypeEverywhereThatItMustAgree) {
  const std::string source =
      "void f() { vector<vector<int>> d(n, vector<int>(n)); int& cell = d[i][j]; }";
  const mutate::Mutation mutation =
      mutate::find_mutations(source, mutate::Dialect::kC, false).at(0);
  EXPECT_EQ(mutate::apply_edits(source, mutation.edits),
            "void f() { vector<vector<signed char>> d(n, vector<signed char>(n)); int& cell = "
            "d[i][j]; }");
  EXPECT_THAT(mutate::apply_edits(source, mutation.wider_edits.at(0)),
              HasSubstr("signed char& cell"));
  const std::string clamped = "int d; auto e = max(0, d);";
  EXPECT_THAT(
      mutate::apply_edits(clamped, mutation_named(clamped, "int d → short d").wider_edits.at(0)),
      HasSubstr("max<std::common_type_t<decltype(0), decltype(d)>>(0, d)"));
  EXPECT_THAT(changes_in("typedef long long ll; ll a;"),
              UnorderedElementsAre("typedef long long ll → typedef int ll", "ll a → int a"));
  EXPECT_THAT(changes_in("#define int long long\nint a;"), ElementsAre("int a → signed a"));
}

TEST(MutationRules, NarrowOneVariableOfADeclarationAtATime) {
  const std::string source = "static int n, far[9], m; void f() { cin >> n; scanf(format, &m); }";
  EXPECT_THAT(mutate::apply_edits(
                  source, mutation_named(source, "static int far → static signed char far").edits),
              testing::StartsWith("static int n; static signed char  far[9]; static int  m;"));
  EXPECT_THAT(changes_in(source),
              AllOf(testing::Contains("static int n → static short n"),
                    Each(Not(HasSubstr("char n"))), Each(Not(HasSubstr("int m")))));
}

TEST(MutationRules, PrecompileOnlyTheIncludesThatNothingPrecedes) {
  EXPECT_THAT(language::leading_includes(
                  "// note\n#include <map>  // why\n#define NDEBUG\n#include <cassert>\n"),
              testing::ElementsAre("<map>"));
  EXPECT_THAT(language::leading_includes("int a;\n#include <map>\n"), IsEmpty());
}

TEST(MutationRules, LeaveTheLeftoverTestsOfAFunctionAlone) {
  EXPECT_THAT(changes_in("int main() { check(f(1) == 2); }", mutate::Dialect::kC, true), IsEmpty());
  EXPECT_THAT(
      changes_in("if __name__ == '__main__':\n    check(f(1))\n", mutate::Dialect::kPython, true),
      IsEmpty());
}

TEST(MutationRules, SurviveAnyPieceOfASource) {
  const std::string c =
      "template <class T> struct A : B { A() : x{1} {} int operator()(T* t) { for (auto& [a, b] : "
      "{1, -1}) if (!a && (int)b % 2) return [&] { return a >> 1; }(); } };";
  const std::string python = "for i in range(n, *a): x, y = not -i % 2 or '''a''', {1: abs(0)}\n";
  for (const auto& [text, dialect] :
       {std::pair(c, mutate::Dialect::kC), {python, mutate::Dialect::kPython}}) {
    for (std::size_t cut = 0; cut < text.size(); ++cut) {
      for (const std::string& piece : {text.substr(0, cut), text.substr(cut)}) {
        for (const mutate::Mutation& mutation : mutate::find_mutations(piece, dialect, false))
          EXPECT_NE(mutate::apply_edits(piece, mutation.edits), piece);
      }
    }
  }
}

TEST(MutationSchema, HasNoSiteWhereTheCompilerNeedsAConstant) {
  const auto has_site = [](const std::string& source) {
    return mutation_named(source, "a + b → a - b").site.has_value();
  };
  EXPECT_TRUE(has_site("int x = a + b;"));
  EXPECT_TRUE(has_site("void f() { sort(v, [](int a, int b) { return a + b; }); }"));
  EXPECT_FALSE(has_site("const int x = a + b;"));
  EXPECT_FALSE(has_site("constexpr int f() { return a + b; }"));
}

TEST(MutationSchema, BlamesTheMutantThatAnErrorIsIn) {
  const std::vector<mutate::Mutation> mutations =
      mutate::find_mutations("void f() {\n x = a + b; }", mutate::Dialect::kC, false);
  ASSERT_EQ(mutations.size(), 2);
  EXPECT_THAT(
      mutate::blame_for_errors("a.cpp:1000000:3: warning: unused\na.cpp:1001000:9: error: no match",
                               mutations, {0, 1}),
      ElementsAre(1));
  EXPECT_THAT(mutate::blame_for_errors("a.cpp:2:9: error: not constant", mutations, {0, 1}),
              ElementsAre(0, 1));
}

}  // namespace
}  // namespace judge::test
