#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "support/scratch.hpp"

// The table that every command and API is held to. Each problem has one test, whose input is 7.
namespace judge::test::agreement {

struct Solution {
  std::string verdict;
  std::string code;
  std::string extension = ".py";
};

struct Row {
  const char* name;
  std::string yaml;       // what judge.yaml says beside the limits and the reference
  std::string reference;  // in Python
  std::vector<Solution> solutions;
  Files files;
  std::string tests = "tests: [{input: '7'}]";
  bool is_plain = false;       // so `run` and Judge0's API, which know no problem, can judge it
  std::string stress_refusal;  // where the manual says that `stress` refuses the problem
};

inline std::ostream& operator<<(std::ostream& stream, const Row& row) {
  return stream << row.name;
}

inline const std::string kCrash = "raise SystemExit(3)";
inline const std::string kLoop = "while True: pass";
inline const std::string kAllocate = "block = b'x' * (400 << 20)";

/// Gives 14 full credit and 13 half of it, and fails on 99.
inline const std::string kTestlibChecker = R"(import sys
said = open(sys.argv[2]).read().strip()
if said == '13': print('points 0.5', file=sys.stderr)
sys.exit({'14': 0, '13': 7, '99': 3}.get(said, 1))
)";

/// Accepts 14 or its first own argument, and gives 13 half the credit.
inline const std::string kIcpcChecker = R"(import sys
said = sys.stdin.read().strip()
if said == '13': open(sys.argv[3] + '/score_multiplier.txt', 'w').write('0.5')
sys.exit(42 if said in ['13', '14'] + sys.argv[4:] else 43)
)";

/// Rejects only after the submission has ended, so that a crash is never a race.
inline const std::string kIcpcInteractor = R"(import sys
print(open(sys.argv[1]).read().strip(), flush=True)
said = sys.stdin.read().strip()
if said == '13': open(sys.argv[3] + '/score_multiplier.txt', 'w').write('0.5')
sys.exit(42 if said in ('13', '14') else 43)
)";

/// Leaves the ruling to the comparer or the checker.
inline const std::string kRelayingInteractor = R"(import sys
print(open(sys.argv[1]).read().strip(), flush=True)
open(sys.argv[2], 'w').write(sys.stdin.read())
)";

/// Wants 7 doubled, and then the result doubled again.
inline const std::string kTwoPassChecker = R"(import sys
given, said = int(open(sys.argv[1]).read()), sys.stdin.read().strip()
if said != str(2 * given): sys.exit(43)
if given == 7: open(sys.argv[3] + '/nextpass.in', 'w').write('14\n')
sys.exit(42)
)";

/// A program that prints exactly this, which may hold Python's escapes.
inline std::string prints(const std::string& text) {
  return "print('" + text + "', end='')";
}

inline std::string returns(const std::string& value) {
  return "def solution(n): return " + value;
}

inline Row comparer(const char* name, const std::string& checker, const std::string& answer,
                    const std::string& accepted, const std::string& rejected) {
  return {name,
          "checker: " + checker,
          prints(answer),
          {{"AC", prints(accepted)}, {"WA", prints(rejected)}}};
}

inline Row function(const char* name, const std::string& type, const std::string& checker,
                    const std::string& answer, std::vector<Solution> solutions) {
  return {name,
          "function: {name: solution, arguments: {n: int}, returns: '" + type +
              "'}\nchecker: " + checker,
          returns(answer), std::move(solutions)};
}

inline std::vector<Row> table() {
  const std::string twice = "print(2 * int(input()))";
  const std::string testlib = "checker: {program: check.py, protocol: testlib}";
  const std::string relayed = "interactor: {program: interact.py, protocol: testlib}\n";
  return {
      {.name = "StandardStreams",
       .yaml = "checker: lines",
       .reference = twice,
       .solutions = {{"AC", prints("14 \\n\\n")},
                     {"WA", prints("15")},
                     {"RE", twice + '\n' + kCrash},
                     {"TLE", kLoop},
                     {"MLE", kAllocate},
                     {"OLE", "for _ in range(70): print('x' * (1 << 20))"},
                     {"CE", "int main( {", ".c"}},
       .is_plain = true},
      {"NamedFiles",
       "io: {input: in.txt, output: out.txt}",
       "print(2 * int(open('in.txt').read()), file=open('out.txt', 'w'))",
       {{"AC", "print('noise'); print(14, file=open('out.txt', 'w'))"},
        {"WA", prints("14")},
        {"RE", twice}}},

      comparer("Tokens", "tokens", "a b", " a\\n\\nb ", "A b"),
      comparer("TokensIgnoringCase", "{tokens: {ignore_case: true}}", "a b", "A B", "a c"),
      comparer("TokensAbsolute", "{tokens: {absolute: 0.5}}", "100", "100.4", "101"),
      comparer("TokensRelative", "{tokens: {relative: 0.1}}", "100", "109", "111"),
      comparer("TokensByLine", "{tokens: {spacing: line-breaks}}", "a b\\n", "a  b\\n", "a\\nb\\n"),
      comparer("TokensExactlySpaced", "{tokens: {spacing: exact, ignore_case: true}}", "a b\\n",
               "A b\\n", "a  b\\n"),
      comparer("Lines", "lines", "a b\\n", "a b \\n\\n", "a  b\\n"),
      comparer("LinesIgnoringCase", "{lines: {ignore_case: true}}", "a b", "A B", "A  B"),
      comparer("UnorderedLines", "unordered-lines", "a b\\nc", "c\\na b", "b a\\nc"),
      comparer("UnorderedLinesIgnoringCase", "{unordered-lines: {ignore_case: true}}", "a\\nb",
               "B\\nA", "A\\nA"),
      comparer("Exact", "exact", "a\\n", "a\\n", "a"),
      comparer("Float", "{float: 0.01}", "0.5 100", "0.505 100", "0.5 100.1"),
      {"ContainsWithClosingInput",
       "checker: contains\nclosing_input: true",
       twice,
       {{"AC", "print('Twice is', 2 * int(input('n: ')), '.'); input('Press Enter')"},
        {"WA", prints("Twice is -14")}}},
      comparer("Pattern", "{pattern: '(?:not )?odd'}", "odd", "7 is odd", "7 is not odd"),
      {.name = "ComparerAndArgumentsOfATest",
       .yaml = "checker: exact",
       .reference = "import sys; print(sys.argv[1])",
       .solutions = {{"AC", prints(" word ")}, {"WA", prints("other")}},
       .tests = "tests: [{input: '7', checker: tokens, arguments: word}]"},

      function("Function", "int[]", "tokens", "[n, 1]",
               {{"AC", "def solution(n): print('noise'); return [7, 1]"},
                {"WA", returns("[1, n]")},
                {"RE", returns("[n // 0]")},
                {"TLE", "def solution(n):\n  " + kLoop},
                {"MLE", "def solution(n): " + kAllocate},
                {"CE", "int solution( {", ".c"}}),
      function("FunctionList", "ListNode", "tokens", "ListNode(n)",
               {{"AC", returns("ListNode(7)")},
                {"WA", "def solution(n):\n  a = ListNode(n)\n  a.next = a\n  return a"}}),
      function("FunctionUnordered", "int[]", "unordered-lines", "[n, 1]",
               {{"AC", returns("[1, n]")}, {"WA", returns("[n, n]")}}),
      function("FunctionFloat", "double", "{float: 0.01}", "0.5",
               {{"AC", returns("0.505")}, {"WA", returns("0.52")}}),
      function("FunctionIgnoringCase", "string", "{tokens: {ignore_case: true}}", "'a b'",
               {{"AC", returns("'A B'")}, {"WA", returns("'a  b'")}}),
      {"FunctionWithChecker",
       "function: {name: solution, arguments: {n: int}, returns: int}\n" + testlib,
       returns("2 * n"),
       {{"AC", returns("14")}, {"PC", returns("13")}, {"WA", returns("12")}},
       {{"check.py", kTestlibChecker}}},

      {"TestlibChecker",
       testlib,
       twice,
       {{"AC", prints("14")}, {"PC", prints("13")}, {"WA", prints("12")}, {"RE", kCrash}},
       {{"check.py", kTestlibChecker}}},
      {"FailingChecker", testlib, twice, {{"JE", prints("99")}}, {{"check.py", kTestlibChecker}}},
      {"IcpcChecker",
       "checker: {program: check.py, protocol: icpc}",
       twice,
       {{"AC", prints("also")}, {"PC", prints("13")}, {"WA", prints("12")}},
       {{"check.py", kIcpcChecker}},
       "tests: [{input: '7', checker_arguments: also}]"},
      {"CheckerThatScoresFailedRuns",
       "checker: {program: check.py, protocol: testlib, scores_failed_runs: true}",
       twice,
       {{"RE", twice + '\n' + kCrash}},
       {{"check.py", kTestlibChecker}}},

      {"Interactive",
       "interactor: {program: interact.py, protocol: icpc}",
       twice,
       {{"AC", prints("14")},
        {"PC", prints("13")},
        {"WA", prints("12")},
        {"RE", twice + '\n' + kCrash},
        {"TLE", kLoop},
        {"MLE", kAllocate}},
       {{"interact.py", kIcpcInteractor}}},
      {"InteractiveWithChecker",
       relayed + testlib,
       twice,
       {{"AC", prints("14")}, {"PC", prints("13")}, {"WA", prints("12")}},
       {{"interact.py", kRelayingInteractor}, {"check.py", kTestlibChecker}}},
      {.name = "SeveralPasses",
       .yaml = "passes: 2\nchecker: {program: check.py, protocol: icpc}",
       .reference = twice,
       .solutions = {{"AC", "print(int(input()) << 1)"},
                     {"WA", prints("14")},
                     {"RE", "print({'7': 14}[input()])"}},
       .files = {{"check.py", kTwoPassChecker}},
       .stress_refusal = "takes several passes"},
  };
}

}  // namespace judge::test::agreement
