// What is particular to the drivers of Python, JavaScript and TypeScript.

#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

class ScriptDrivers : public testing::Test {
 protected:
  Finished grade_sort(const std::map<std::string, std::string>& files) const {
    cli.files.write("problem/judge.yaml", R"(
function: {name: sortAll, arguments: {values: "int[]"}, returns: "int[]"}
tests: [{input: "[5,0,9,-3,5,7,1,8,2,0]", answer: [-3, 0, 0, 1, 2, 5, 5, 7, 8, 9]}])");
    return cli.grade(files);
  }

  CommandLine cli;
};

TEST_F(ScriptDrivers, PythonRefusesOnlyWhatCannotBeCalled) {
  const Finished right = grade_sort(
      {{"defaults.py", "def sortAll(v, key=None, *more): return sorted(v)"},
       {"static.py", "class Solution:\n  @staticmethod\n  def sortAll(v): return sorted(v)"},
       {"base.py", "class A:\n  def sortAll(s, v): return sorted(v)\nclass Solution(A): pass"},
       {"assigned.py", "sortAll = sorted"},
       {"variable.py",
        "sort_all = 1\ndef sortAll(v): return sorted(v)[:end]\nend = 0\nend += 10 * sort_all"},
       {"implied.py", "def sortAll(v, inf=inf): return sorted(v, key=lambda x: Fraction(x))"}});
  EXPECT_THAT(right.each("/submissions", "verdict"), Each("AC")) << right.out;
  const Finished wrong =
      grade_sort({{"more.py", "def sortAll(v, n): return v"},
                  {"no-self.py", "class Solution:\n  def sortAll(v): return v"},
                  {"inner.py", "from math import *\ndef f(v):\n  def sortAll(v): return v"}});
  EXPECT_THAT(wrong.each("/submissions", "compile_log"), Each(HasSubstr("def sortAll(self, ")));
}

TEST_F(ScriptDrivers, JavaScriptHasOldAndNewQueuesOfLeetCode) {
  const auto sort_with = [](const std::string& queue, const std::string& add,
                            const std::string& take) {
    return "function sortAll(v) { const q = new " + queue + "; for (const x of v) q." + add +
           "; return v.map(() => q." + take + "); }";
  };
  const Finished result = grade_sort(
      {{"a.js", sort_with("MinPriorityQueue()", "enqueue(x)", "dequeue()")},
       {"b.js", sort_with("MinPriorityQueue()", "enqueue(x)", "dequeue().element")},
       {"c.js", sort_with("MaxPriorityQueue({priority: (x) => -x})", "push(x)", "pop().element")},
       {"d.js", sort_with("PriorityQueue((a, b) => a - b)", "enqueue(x)", "dequeue()")},
       {"e.js", sort_with("MinPriorityQueue({compare: (a, b) => a - b})", "push(x)", "pop()")},
       {"f.js", sort_with("Queue(v.sort((a, b) => a - b))", "enqueue(1)", "dequeue()")},
       {"g.js", sort_with("Deque(v.sort((a, b) => b - a))", "pushFront(1)", "popBack()")}});
  EXPECT_THAT(result.each("/submissions", "verdict"), Each("AC")) << result.out;
}

TEST_F(ScriptDrivers, AListMustBeMadeOfNodes) {
  cli.files.write("problem/judge.yaml", R"(
function: {name: f, arguments: {head: ListNode}, returns: ListNode}
tests: [{input: "[1]", answer: [1]}])");
  const Finished result =
      cli.grade({{"a.py", "def f(head): return [1]"}, {"a.js", "const f = (head) => [1];"}});
  EXPECT_THAT(result.each("/submissions", "message"), Each(HasSubstr("not of type ListNode")));
}

TEST_F(ScriptDrivers, TypeScriptsErrorsPointAtTheContestantsOwnLines) {
  if (const std::string lack = missing_tool_for("typescript"); !lack.empty()) GTEST_SKIP() << lack;
  const Finished result = grade_sort(
      {{"a.ts", "type A = {\n  x: number[]\n};\nconst sortAll = (v: number[]) => (null as A).x;"},
       {"b.ts", "\nconst sortAll = (v: number[]) => v.sorted();"}});
  EXPECT_THAT(result.at("/submissions/0/message"), HasSubstr("a.ts:4"));
  EXPECT_THAT(result.at("/submissions/1/compile_log"), testing::StartsWith("b.ts(2,"));
}

}  // namespace
}  // namespace judge::test
