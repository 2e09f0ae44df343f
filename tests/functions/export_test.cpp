// A function problem as an ICPC package, which judge then reads as any other judge would.

#include <string>
#include <utility>
#include <vector>

#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

class ExportedFunction : public testing::Test {
 protected:
  /// Exports the problem into "out", and returns the warnings.
  std::string export_problem(const Files& files, const std::string& version = "2025-09") const {
    cli.files.write_all("problem", files);
    const Finished result =
        cli.run({"export", "problem", "--to", "icpc", "--icpc-version", version, "--out", "out"});
    EXPECT_EQ(result.exit_code, 0) << result.err;
    return result.err;
  }

  [[nodiscard]] Words verdicts(const std::string& problem, const Words& submissions) const {
    Words command{"grade", "--json", problem};
    command.insert(command.end(), submissions.begin(), submissions.end());
    return cli.run(command).each("/submissions", "verdict");
  }

  [[nodiscard]] bool is_valid(const std::string& input) const {
    const Finished result = cli.run({"validate", "out", cli.files.write("case.in", input)});
    EXPECT_LE(result.exit_code, 1) << result.err;
    return result.exit_code == 0;
  }

  /// Both the problem and its export must give each result, a Python expression, its verdict.
  void expect_verdicts(const std::string& settings,
                       const std::vector<std::pair<std::string, std::string>>& results) const {
    fs::remove_all(cli.files / "out");
    export_problem({{"judge.yaml", "languages: [python]\n" + settings}});
    Words files;
    Words expected;
    for (const auto& [result, verdict] : results) {
      files.push_back(cli.files.write("s" + std::to_string(files.size()) + ".py",
                                      "def solution(n): return " + result));
      expected.push_back(verdict);
    }
    EXPECT_EQ(verdicts("problem", files), expected) << settings;
    EXPECT_EQ(verdicts("out", files), expected) << settings;
  }

  CommandLine cli;
};

const Files kTail{{"judge.yaml", R"(
function: {name: tail, arguments: {head: ListNode}, returns: ListNode}
reference: main.py
validator: valid.py
input: [{head: {int: 1..9, count: 0..9}}]
tests: [{input: "[1, 2, 3]"}, {input: "[4]"}]
submissions: {free.cpp: AC, cycle.py: WA})"},
                  {"main.py", "def tail(head):\n  print('[]')\n  return head.next"},
                  {"valid.py", "def valid(head):\n  print('true')\n  return head is not None"},
                  {"cycle.py", "def tail(head):\n  head.next = head\n  return head"},
                  {"free.cpp", R"(#include <cstdio>
#define int long long
struct ListNode { int val; ListNode* next; };
ListNode* tail(ListNode* head) { std::puts("[]"); return head->next; }
signed main() { return 1; })"}};

TEST_F(ExportedFunction, KeepsItsSubmissionsAndItsValidator) {
  const std::string warnings = export_problem(kTail, "legacy");
  cli.files.write("ten.in", "[10]\n");
  EXPECT_THAT(cli.run({"validate", "out", "ten.in"}).out, HasSubstr("must be at most 9"));
  EXPECT_THAT(warnings, HasSubstr("TypeScript is left out"));
  EXPECT_THAT(warnings, HasSubstr("have the judge allow only C, C++, Python 3"));
  EXPECT_EQ(cli.files.read("out/submissions/accepted/solution.py"), kTail.at("main.py"));
  EXPECT_THAT(verdicts("out", {"out/submissions/accepted/free.cpp", "problem/main.py",
                               "out/attachments/solution.py", "out/attachments/solution.c"}),
              ElementsAre("AC", "AC", "WA", "WA"));
  EXPECT_THAT(cli.run({"grade", "out", "out/submissions/wrong_answer/cycle.py"}).out,
              HasSubstr("the list has a cycle"));
  EXPECT_TRUE(is_valid("[7]\n"));
  EXPECT_FALSE(is_valid("[]\n"));
  EXPECT_FALSE(is_valid("[\"7\"]\n"));
}

TEST_F(ExportedFunction, CallsAClassInJavaWithNoChange) {
  if (const std::string missing = missing_tool_for("java"); !missing.empty())
    GTEST_SKIP() << missing;
  export_problem({{"judge.yaml", R"(
class:
  name: Mean
  methods: {add: {arguments: {x: int}}, get: {returns: double}}
languages: [java, dotnet, typescript]
tests:
  - input: '["Mean", "add", "add", "get"] [[], [1], [2], []]'
    answer: [null, null, null, 1.5000001])"}});
  cli.files.write("Mean.java", R"(public class Mean {
  double sum, count;
  public void add(int x) { sum += x; count++; System.out.println(x); }
  public double get() { return sum / count; }
})");
  EXPECT_THAT(verdicts("out", {"Mean.java", "out/attachments/templates/java/Solution.java",
                               cli.files.write("mean.py", "class Mean: pass")}),
              ElementsAre("AC", "WA", "CE"));
  EXPECT_THAT(cli.files.read("out/problem.yaml"),
              HasSubstr("languages:\n  - csharp\n  - java\nallow"));
  EXPECT_TRUE(is_valid("[\"Mean\", \"add\"]\n[[], [1]]\n"));
  EXPECT_FALSE(is_valid("[\"Mean\", \"add\"]\n[[], []]\n"));
  EXPECT_FALSE(is_valid("[\"Mean\", \"put\"]\n[[], [1]]\n"));
}

TEST_F(ExportedFunction, ComparesByValue) {
  const auto problem = [](const std::string& type, const std::string& answer) {
    return "function: {arguments: {n: int}, returns: '" + type +
           "'}\ntests: [{input: 0, answer: '" + answer + "'}]\n";
  };
  expect_verdicts(problem("map<int,double>", R"({"1": 1000, "2": 0})"),
                  {{"{2: 1e-6, 1: 1000.001}", "AC"},
                   {"{1: 1000.002, 2: 0}", "WA"},
                   {"{1: 1000}", "WA"},
                   {"{1: 1000, 2: False}", "WA"},
                   {"{1: 1000, 2: float('nan')}", "WA"},
                   {"exit()", "WA"}});
  expect_verdicts(problem("long[][]", "[[1, 2], [9007199254740993]]") + "checker: unordered-lines",
                  {{"[[2**53 + 1], [1.0, 2]]", "AC"},
                   {"[[2, 1], [2**53 + 1]]", "WA"},
                   {"[[1, 2], [2.0**53]]", "WA"},
                   {"[[True, 2], None]", "WA"}});
  expect_verdicts(problem("int", "10") + "checker: {tokens: {absolute: 1}}",
                  {{"11", "AC"}, {"12", "WA"}, {"10.5", "WA"}});
  expect_verdicts(problem("string", R"("a b")") + "checker: {tokens: {ignore_case: true}}",
                  {{"'A B'", "AC"}, {"'a  b'", "WA"}});
}

TEST_F(ExportedFunction, CutsAnUnsizedArrayBeforeItsCheckerSeesIt) {
  const auto solution = [](const std::string& last) {
    return "int* solution(int n) { int* a = calloc(9, 4); puts(\"x\"); a[1] = " + last +
           "; return a; }";
  };
  export_problem({{"judge.yaml", R"(
function: {arguments: {n: int}, returns: "int[]"}
checker: {program: sum.py, protocol: exit-code}
tests: [{input: 5, answer: [2, 3]}]
submissions: {right.c: AC, wrong.c: WA})"},
                  {"sum.py",
                   "import json, sys\ngot = json.load(open(sys.argv[2]))\n"
                   "sys.exit(len(got) != 2 or sum(got) != 5)"},
                  {"right.c", solution("n")},
                  {"wrong.c", solution("1")}});
  EXPECT_THAT(
      verdicts("out", {"out/submissions/accepted/right.c", "out/submissions/wrong_answer/wrong.c"}),
      ElementsAre("AC", "WA"));
}

TEST_F(ExportedFunction, TakesADriverFromTheUsersFolder) {
  cli.files.write("config/drivers/judge_bash.sh.in", R"sh(# ---
# entry: judge_bash.sh
# icpc:
#   files: {driver.inc: drivers/judge_bash.sh.in}
#   edits: [{match: '\z', replace: "\nsource driver.inc\n"}]
# ---
<%^icpc%>source "$(dirname "$0")/<%source%>"<%/icpc%><%#icpc%>exec 3>&1 >&2<%/icpc%>
<%name%> "$(cat)" >&3
)sh");
  const std::string problem = R"(
function: {name: twice, arguments: {n: int}, returns: int}
tests: [{input: 2, answer: 4}]
)";
  export_problem({{"judge.yaml", problem + "languages: [bash]\nreference: twice.sh"},
                  {"twice.sh", "twice() { echo $((2 * $1)); }"}});
  EXPECT_THAT(verdicts("out", {"out/submissions/accepted/twice.sh"}), ElementsAre("AC"));

  cli.files.write("problem/judge.yaml", problem + "languages: [typescript]");
  EXPECT_THAT(
      cli.run({"export", "problem", "--to", "icpc", "--icpc-version", "2025-09", "--out", "none"})
          .err,
      HasSubstr("no language of this problem has a driver"));
}

}  // namespace
}  // namespace judge::test
