#include <fmt/core.h>

#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

using Files = std::map<std::string, std::string>;

class Functions : public testing::Test {
 protected:
  void set_sum_problem() const {
    cli.files.write("problem/judge.yaml", R"(
function: {name: total, arguments: {values: "int[]", label: string}, returns: long}
tests:
  - {input: "[2000000000, 2000000000]\n\"ab\"", answer: 4000000002}
  - {input: "[]\n\"\"", answer: 0}
)");
  }

  void expect_right(const Files& files) const {
    set_sum_problem();
    const Finished result = cli.grade(files);
    EXPECT_THAT(result.each("/submissions", "verdict"), Each("AC")) << result.out;
    EXPECT_THAT(result.each("/submissions", "compile_log"), Each("")) << result.out;
  }

  CommandLine cli;
};

struct Type {
  const char* name;
  const char* ours;
  const char* cpp;
  const char* java;
  Words values;
};

const Type kTypes[] = {
    {"Int", "int", "int", "int", {"-2147483648", "2147483647"}},
    {"Long", "long", "long long", "long", {"-9223372036854775808", "9007199254740993", "5"}},
    {"Double", "double", "double", "double", {"0.1", "-1.7976931348623157e308", "3", "1E-7"}},
    {"Bool", "bool", "bool", "boolean", {"true", "false"}},
    {"String",
     "string",
     "string",
     "String",
     {R"("")", R"("a  b, [c] \"d\" \\ \/ \n\t\u0000 한 \ud55c \ud83d\ude00 \u2028")"}},
    {"Longs", "long[]", "vector<long long>", "long[]", {"[]", "[ 1 , 9223372036854775807 ]"}},
    {"Bools", "bool[][]", "vector<vector<bool>>", "boolean[][]", {"[[true,false],[],[true]]"}},
    {"Strings",
     "string[][]",
     "vector<vector<string>>",
     "List<List<String>>",
     {R"([["]", ","], []])"}},
    {"DeepDoubles",
     "double[][][]",
     "vector<vector<vector<double>>>",
     "double[][][]",
     {"[[[1, 2.5], []], []]"}},
};

class EachType : public Functions, public testing::WithParamInterface<Type> {};

TEST_P(EachType, GoesThroughEveryDriverUnchanged) {
  const Type& type = GetParam();
  std::string yaml = fmt::format(
      "checker: exact\nfunction: {{name: f, arguments: {{a: '{0}', b: '{0}'}}, returns: "
      "'{0}'}}\ntests:\n",
      type.ours);
  for (const std::string& value : type.values) {
    yaml +=
        fmt::format("- input: |\n    {0}\n    {1}\n  answer: |\n    {1}\n", type.values[0], value);
  }
  cli.files.write("problem/judge.yaml", yaml);
  const Finished result = cli.grade(
      {{"a.cpp", fmt::format("#include <string>\n#include <vector>\nusing namespace std;\n{0} "
                             "f({0}, {0} b) {{ return b; }}",
                             type.cpp)},
       {"a.java",
        fmt::format("class Solution {{ public {0} f({0} a, {0} b) {{ return b; }} }}", type.java)},
       {"a.js", "function f(a, b) { return b; }"},
       {"a.py", "def f(a, b): return b"}});
  EXPECT_THAT(result.each("/submissions", "verdict"), Each("AC")) << result.out;
}

INSTANTIATE_TEST_SUITE_P(, EachType, testing::ValuesIn(kTypes), kByName);

TEST_F(Functions, CppAsPeopleWriteIt) {
  const std::string head =
      "#include <cstdio>\n#include <string>\n#include <vector>\nusing namespace std;\n";
  const std::string body = "{ long long s = l.size(); for (auto x : v) s += x; return s; }\n";
  expect_right({
      {"leetcode.cpp",
       "class Solution { public: long long total(vector<int>& v, string l) { return "
       "accumulate(v.begin(), v.end(), 0LL) + l.size(); } };"},
      {"some-includes.cpp", head +
                                "struct Solution { long total(const vector<int>& v, const string& "
                                "l) const { set<int> unused; " +
                                body + "} };"},
      {"leftover-main.cpp", head + "long long total(vector<int> v, string l) { puts(\"debug\"); " +
                                body + "}\nint main() { printf(\"%lld\", total({1}, \"\")); }"},
      {"macros.cpp", head +
                         "#define int long long\n#define value first\n#define T 5\nint "
                         "total(vector<int>& v, string l) " +
                         body + "signed main() { return 0; }"},
      {"library-names.cpp", head +
                                "int map[3], visit[3],   read, write;\nlong long "
                                "total(vector<int> v, string l) { map[0] = visit[0]; " +
                                body + "}"},
      {"methods.cpp",
       head + "class Solution { long total(vector<int>& v, string l, int i) " + body +
           "public: long total(vector<int>& v, string l) { return total(v, l, 0); } };"},
      {"default.cpp",
       head +
           "struct Solution { int other; };\nlong total(vector<int> v, string l, int unused = 0) " +
           body},
      {"overloads.cpp",
       head +
           "long long total(vector<int>& v, int l);\nlong long total(vector<int>& v, string l) " +
           body},
  });
}

TEST_F(Functions, PythonAsPeopleWriteIt) {
  expect_right({
      {"leetcode.py",
       "class Solution:\n    def total(self, v: List[int], l: str) -> int:\n        return "
       "reduce(operator.add, deque(v), len(l)) * pow(2, 0, 3)\n"},
      {"global-state.py",
       "s = 0\ndef total(v, l):\n    global s\n    print('debug')\n    s += sum(v) + len(l)\n    "
       "return s * ONE\nONE = 1\nprint(total([1], 'x'))\n"},
      {"reads-input.py",
       "def total(v, l): return sum(v) + len(l)\ndef main():\n    assert total([1], '') == 2\nv = "
       "eval(input())\nmain()\nexit()\n"},
      {"set-up.py",
       "def total(v, l): return sum(v) + len(l) + total.zero + ZERO\ntotal.zero = 0\n"
       "def build():\n    total = 0\n    return total\nZERO = build()\n"},
      {"half-a-test.py",
       "import sys\nsys.stdin = open('input.txt')\ndef total(v, l): return sum(v) + len(l)\n"
       "n = 0\nfor v in [[1]]: n += total(v, '')\nprint(1 / n)\n"},
      {"shadows.py",
       "def other(gcd): cache = {}\n@cache\ndef zero(): return bisect([], gcd(1, 1))\n"
       "def total(v, l): return sum(v) + len(l) + zero()\n"},
      {"table.py",
       "def total(v, l): return sum(v) + len(l) + (ZERO if v else 0)\nZERO = total([], '')\n"},
      {"future.py",
       "from __future__ import annotations\ndef total(v, l): return sum(v) + len(l)\ndef f(a: "
       "Later): pass\n"},
      {"guarded.py",
       "def total(v, l): return float(sum(v) + len(l))\nif __name__ == '__main__':\n    while "
       "True: pass\n"},
  });
}

TEST_F(Functions, PyPyWillDo) {
  if (const std::string lack = missing_tool_for("pypy"); !lack.empty()) GTEST_SKIP() << lack;
  set_sum_problem();
  const Finished result =
      cli.grade({{"a.py", "def total(v: list[int] | None, l): return reduce(add, v, len(l))"}},
                {"--language", "pypy"});
  EXPECT_EQ(result.exit_code, 0) << result.out;
}

TEST_F(Functions, JavaAsPeopleWriteIt) {
  const std::string body =
      "{ System.out.println(1); long s = l.length(); for (int x : v) s += x; return s; }";
  expect_right({
      {"leetcode.java",
       "class Solution { public long total(List<Integer> v, String l) " + body + " }"},
      {"package.java",
       "package a.b;\nimport java.io.*;\npublic class Solution { Map<String, String> m; static "
       "long total(int[] v, String l) " +
           body +
           " long total(int v, int l) { return 0; } public static void main(String[] a) { "
           "System.exit(1); } }"},
      {"nested.java", "public class Main { static class Solution { long total(int[] v, String l) " +
                          body + " } }"},
      {"renamed.java", "public class 합 { public long total(int[] v, String l) " + body + " }"},
  });
}

TEST_F(Functions, JavaScriptAsPeopleWriteIt) {
  const std::string body =
      "{ console.log('debug'); for (const x of v) s += x; return s + l.length; }";
  expect_right({
      {"function.js",
       "let s = 0;\nfunction total(v, l) " + body + "\nconsole.log(total([1], 'x'));"},
      {"leetcode.js", "'use strict';\nlet s = 0;\nvar total = function(v, l) " + body +
                          ";\nrequire('assert').equal(total([1], ''), 1);"},
      {"late.js", "function total(v, l) { let s = ZERO; " + body +
                      " }\nconsole.log(total([], '').toString().length);\nconst ZERO = 0;"},
      {"named.js",
       "let s = 0;\nexports.total = function sum(v, l) " + body + ";\nexports.total([1], '');"},
      {"module.js",
       "import fs from 'fs';\nlet s = 0;\nexport const total = (v, l) => s += v.reduce((a, b) => a "
       "+ b, l.length);\ntotal([1], '');"},
      {"arrow.js",
       "const total = (v, l) => v.reduce((s, x) => s + BigInt(x), "
       "BigInt(l.length));\nmodule.exports = total;"},
      {"class.js", "let s = 0;\nclass Solution { total(v, l) " + body +
                       " }\nnew Solution().total([5], '');\nprocess.exit(0);"},
  });
}

TEST_F(Functions, AFolderMayHoldItsOwnTestRunner) {
  set_sum_problem();
  cli.files.write("python/adder.py", "def total(v, l): return sum(v) + len(l)");
  cli.files.write("python/main.py", "from adder import *\nassert total([1], '') == 1");
  cli.files.write("java/Solution.java",
                  "class Solution { long total(int[] v, String l) { long s = l.length(); for (int "
                  "x : v) s += x; return s; } }");
  cli.files.write(
      "java/Main.java",
      "class Main { public static void main(String[] a) { new Solution().total(null, null); } }");
  const Finished result = cli.run({"grade", "problem", "python", "java"});
  EXPECT_EQ(result.exit_code, 0) << result.out;
}

TEST_F(Functions, NoDriverSpendsTheMemoryLimitOnALargeArgument) {
  cli.files.write("problem/judge.yaml",
                  "limits: {time: 10s, memory: 128}\nfunction: {arguments: {a: 'int[]'}, returns: "
                  "long}\ntests: [{files: 1.in}]");
  cli.files.write("problem/1.in", '[' + repeat("1000,", 5'000'000) + "1]");
  cli.files.write("problem/1.ans", "1152921504606846976");
  const Finished result =
      cli.grade({{"a.java", "class Solution { long solution(int[] a) { return 1L << 60; } }"},
                 {"a.js", "const solution = (a) => 2 ** 60;"}});
  EXPECT_EQ(result.exit_code, 0) << result.out;
}

TEST_F(Functions, AWrongSignatureIsToldTheRightOne) {
  set_sum_problem();
  const Finished result = cli.grade(
      {{"b.java", "class Solution { long total(int[][] v, String l) { return 0; } }"},
       {"c.java", "class Solution { long total(List<String> v, String l) { return 0; } }"},
       {"d.java", "class Solution { long total(int[] v, int l) { return 0; } }"},
       {"e.java", "class Solution { void total(int[] v, String l) {} }"}});
  EXPECT_THAT(result.each("/submissions", "verdict"), Each("CE"));
  EXPECT_THAT(result.each("/submissions", "compile_log"),
              Each(testing::ContainsRegex("long total.* values, [Ss]tring label")));
}

TEST_F(Functions, JavaMustTakeAsManyLevelsAsTheSignature) {
  cli.files.write("problem/judge.yaml", R"(
function: {name: f, arguments: {rows: "int[][]"}, returns: string}
tests: [{input: "[[1]]", answer: '"a"'}])");
  const Finished result = cli.grade(
      {{"a.java", "class S { String f(int[] rows) { return \"a\"; } }"},
       {"b.java", "class S { char[] f(List<int[]> rows) { return new char[] {'a'}; } }"}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("CE", "AC")) << result.out;
}

TEST_F(Functions, ACheckersOptionIsHonouredOrRefused) {
  const auto grade = [&](const char* options, const char* type, const char* answer,
                         const char* value) {
    cli.files.write("problem/judge.yaml",
                    fmt::format("function: {{name: f, arguments: {{n: int}}, returns: '{}'}}\n"
                                "checker: {{tokens: {{{}}}}}\ntests: [{{input: 1, answer: '{}'}}]",
                                type, options, answer));
    return cli.grade({{"a.py", fmt::format("def f(n): return {}", value)}}).exit_code;
  };
  EXPECT_EQ(grade("absolute: 0.01", "double", "0.5", "0.501"), 0);
  EXPECT_EQ(grade("absolute: 0.01", "double", "1000.5", "1001.5"), 1);
  EXPECT_EQ(grade("absolute: 1e-12", "double", "0.5", "0.5000001"), 1);
  EXPECT_EQ(grade("relative: 0.01", "double[]", "[1000, 0.1]", "[1010, 0.101]"), 0);
  EXPECT_EQ(grade("relative: 0.01", "double[]", "[0.001]", "[0.002]"), 1);
  EXPECT_EQ(grade("absolute: 1", "int", "5", "6"), 0);
  EXPECT_EQ(grade("spacing: exact", "int", "5", "5"), 2);
  EXPECT_EQ(grade("absolute: 1", "string", "\"5\"", "'6'"), 2);
}

TEST_F(Functions, Cpp17WillDo) {
  set_sum_problem();
  const Finished result = cli.grade(
      {{"a.cpp",
        "#include <string>\n#include <vector>\nlong total(std::vector<long> v, std::string l) { "
        "long s = l.size(); for (long x : v) s += x; return s; }"}},
      {"--language", "cpp17"});
  EXPECT_EQ(result.exit_code, 0) << result.out;
}

TEST_F(Functions, WhatASubmissionPrintsIsNeverItsAnswer) {
  set_sum_problem();
  const Finished result =
      cli.grade({{"a.py", "def total(v, l): print(sum(v) + len(l))"},
                 {"b.py", "def total(v, l):\n    print(sum(v) + len(l))\n    exit(0)"}});
  EXPECT_THAT(result.each("/submissions", "verdict"), Each("WA"));
}

TEST_F(Functions, ErrorsPointAtTheContestantsOwnLines) {
  set_sum_problem();
  const Finished result = cli.grade(
      {{"a.cpp", "#include <vector>\n\nlong total(std::vector<int> v, auto l) { return oops; }"},
       {"b.java", "class Solution {\n\n long total(int[] v, String l) { return oops; } }"},
       {"c.py", "def total(v, l):\n\n    return ("},
       {"d.js", "function total(v, l) {\n\n  return ); }"},
       {"e.py", "def other(): pass"},
       {"f.py", "def total(v, l):\n\n    return oops"},
       {"g.js", "function total(v, l) {\n\n  return oops; }"}});
  EXPECT_THAT(result.each("/submissions", "verdict"),
              ElementsAre("CE", "CE", "CE", "CE", "CE", "RE", "RE"));
  EXPECT_THAT(
      result.each("/submissions", "compile_log"),
      ElementsAre(HasSubstr("a.cpp:3:"), HasSubstr("b.java:3:"), HasSubstr("\"c.py\", line 3"),
                  HasSubstr("d.js:3"), HasSubstr("no function named \"total\""), "", ""));
  EXPECT_THAT(result.at("/submissions/5/message"), HasSubstr("\"f.py\", line 3"));
  EXPECT_THAT(result.at("/submissions/6/message"), HasSubstr("g.js:3"));
}

TEST_F(Functions, TheReferenceAndValidatorAreFunctionsToo) {
  cli.files.write("problem/r.py", "def f(n): return [n, n]");
  cli.files.write("problem/v.js", "const valid = (n) => n > 0;");
  const auto generate = [&](const char* input) {
    cli.files.write(
        "problem/judge.yaml",
        fmt::format("reference: r.py\nvalidator: v.js\nfunction: {{name: f, arguments: {{n: int}}, "
                    "returns: 'int[]'}}\ntests: [{{input: {}}}]",
                    input));
    return cli.run({"generate", "problem", "--out", "out"});
  };
  EXPECT_EQ(generate("3").exit_code, 0);
  EXPECT_EQ(cli.files.read("out/tests/01.ans"), "[3,3]\n");
  EXPECT_THAT(generate("0").err, HasSubstr("the validator rejects the input (it returned false)"));
  EXPECT_THAT(generate("1.5").err, HasSubstr("n must be of type int"));
}

}  // namespace
}  // namespace judge::test
