#pragma once

// A made-up class of any size, as a Moodle download with a roster, and the row that each student
// must get. The problem asks for the greatest sum of a stretch of an array.

#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"
#include "support/command_line.hpp"
#include "support/zip.hpp"

namespace judge::test {

inline constexpr auto kStretchReference = R"(#include <stdio.h>
int main(void) {
  long long n, x, sum = 0, least = 0, best = -2000000000;
  for (scanf("%lld", &n); scanf("%lld", &x) == 1; least = sum < least ? sum : least)
    if ((sum += x) - least > best) best = sum - least;
  printf("%lld\n", best);
})";

/// With 2 samples, and three groups of so many tests each.
inline std::string stretch_problem(int tests_per_group) {
  return fmt::format(R"(name: Best stretch
limits: {{time: 1s, memory: 128 MiB}}
reference: reference.c
input:
  - n: {{int: 1..5000}}
  - a: {{int: -1e9..1e9, count: n}}
groups:
  - name: samples
    sample: true
    tests:
      - {{name: mixed, input: "5\n2 -5 3 -1 4", answer: 6}}
      - {{name: gains, input: "3\n1 2 3", answer: 6}}
  - name: small
    points: 30
    tests: [{{input: "4\n7 -9 8 1"}}, {{random: {{n: 2..50, a: 0..100}}, count: {0}}}]
  - name: losses
    points: 30
    tests: [{{input: "1\n-4242"}}, {{random: {{n: 2..50, a: -9000..-1}}, count: {0}}}]
  - name: large
    points: 40
    tests: [{{random: {{n: 4000..5000, a: 9e8..1e9}}, count: {1}}}]
)",
                     tests_per_group - 1, tests_per_group);
}

/// The parts of a program in one language. FIRST is the first best, and TRAP a statement.
struct Tongue {
  const char* file;
  const char* source;
  const char* spin;
  const char* sleep;
  const char* crash;
  const char* overflow;  // put around the result
};

inline constexpr std::array<Tongue, 4> kTongues{
    {{"main.cpp", R"(#include <cstdio>
#include <cstdlib>
#include <unistd.h>
// AUTHOR
int main() {
  long long n, x, here = 0, best = FIRST;
  scanf("%lld", &n);
  if (WHEN) { TRAP }
  while (n-- > 0 && scanf("%lld", &x) == 1) {
    here = here > 0 ? here + x : x;
    if (here > best) best = here;
  }
  printf("%lld\n", RESULT);
}
)",
      "for (volatile int i = 0;; i = 0) {}", "sleep(100);", "abort();", "(long long)(int)best"},
     {"solve.py", R"(import time
# AUTHOR
n = int(input())
here, best = 0, FIRST
if WHEN:
    TRAP
for x in map(int, input().split()):
    here = max(here, 0) + x
    best = max(best, here)
print(RESULT)
)",
      "while True: pass", "time.sleep(100)", "[][n]", "min(best, 2**31 - 1)"},
     {"Main.java", R"(import java.io.*;
// AUTHOR
public class Main {
  public static void main(String[] arguments) throws Exception {
    StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    in.nextToken();
    long n = (long) in.nval, here = 0, best = FIRST;
    if (WHEN) { TRAP }
    while (in.nextToken() != StreamTokenizer.TT_EOF) {
      here = Math.max(here, 0) + (long) in.nval;
      best = Math.max(best, here);
    }
    System.out.println(RESULT);
  }
}
)",
      "while (true) {}", "Thread.sleep(100000);", "throw new Exception();", "(int) best"},
     {"answer.js", R"(// AUTHOR
const [n, ...values] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
let here = 0, best = FIRST;
if (WHEN) { TRAP }
for (const x of values) {
  here = Math.max(here, 0) + x;
  best = Math.max(best, here);
}
console.log(RESULT);
)",
      "for (;;) {}", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);", "null.x;",
      "best | 0"}}};

struct ExpectedRow {
  std::string name;
  std::string id;
  std::string result;  // "graded WA 70"
};

/// What the student hands in, and the result that this must get. 23 has no factor in common with
/// the number of languages, so each kind of work comes in each.
inline std::pair<Files, std::string> generated_work(std::size_t index) {
  const Tongue& tongue = kTongues.at(index % kTongues.size());
  const auto program = [&](std::map<std::string, std::string> changes) {
    changes.insert({{"AUTHOR", fmt::format("풀이 {}", index)},
                    {"FIRST", "-2000000000"},
                    {"WHEN", "n < 0"},
                    {"TRAP", tongue.crash},
                    {"RESULT", "best"}});
    return substitute(tongue.source, changes);
  };
  const auto one = [&](const std::string& text) { return Files{{tongue.file, text}}; };
  const std::string right = program({});
  const std::string wrong = program({{"FIRST", "0"}});
  const std::string extension = fs::path(tongue.file).extension();
  switch (index % 23) {
    case 1:
    case 9:
    case 17:
      return {one(wrong), "graded WA 70"};
    case 2:
    case 20:
      return {one(program({{"RESULT", tongue.overflow}})), "graded WA 60"};
    case 3:
      return {one(right + "\n) oops\n"), "graded CE 0"};
    case 4:
      return {one(program({{"WHEN", "n > 1000"}, {"TRAP", tongue.spin}})), "graded TLE 60"};
    case 5:
      return {{{"homework.zip", zip_of({{std::string("homework/") + tongue.file, right},
                                        {"__MACOSX/homework/._main.cpp", "junk"}})}},
              "graded AC 100"};
    case 6:
      return {one(program({{"WHEN", "n == 1"}})), "graded RE 70"};
    case 7:
      return {{{"-내 과제 (1)" + extension, encode(replace_all(right, "\n", "\r\n"), "CP949")}},
              "graded AC 100"};
    case 8:
      return {{}, "missing SKIP 0"};
    case 11:
      return {{{"first" + extension, wrong}, {"second" + extension, right}}, "ambiguous SKIP 0"};
    case 13:
      return {{{"homework.zip", zip_of(one(right)).substr(0, 20)}}, "unreadable SKIP 0"};
    case 15:
      return {one(program({{"WHEN", "n == 1"}, {"TRAP", tongue.sleep}})), "graded TLE 70"};
    case 18:
      return {one(program({{"RESULT", "n"}})), "graded WA 0"};
    default:
      return {one(right), "graded AC 100"};
  }
}

/// Writes problem/, class.zip and roster.csv. Some names and sources need --encoding cp949.
inline std::vector<ExpectedRow> write_generated_class(const Scratch& files, std::size_t students,
                                                      int tests_per_group) {
  files.write("problem/judge.yaml", stretch_problem(tests_per_group));
  files.write("problem/reference.c", kStretchReference);
  constexpr std::array kNames{"Student {:03}", "학생 {:03}",     "Student {:03}",  "Élève {:03}",
                              "Student {:03}", "O'Pupil, {:03}", "=Pupil <b>{:03}"};
  std::vector<ExpectedRow> rows;
  Files download;
  std::string roster = "Name,Student ID\r\n";
  for (std::size_t i = 0; i < students; ++i) {
    const auto [work, result] = generated_work(i);
    const std::string name = fmt::format(fmt::runtime(kNames.at(i % kNames.size())), i + 1);
    rows.push_back({name, std::to_string(2024001 + i), result});
    roster += fmt::format("\"{}\",{}\r\n", name, rows.back().id);
    for (const auto& [file, content] : work) {
      const std::string path = fmt::format("{}_{}_assignsubmission_file/{}", name, 500 + i, file);
      download[i % kNames.size() == 1 ? encode(path, "CP949") : path] = content;
    }
  }
  files.write("class.zip", zip_of(download));
  files.write("roster.csv", "\xef\xbb\xbf" + roster);
  return rows;
}

/// Each student of the JSON as "NAME ID graded WA 70".
inline Words rows_of(const Finished& graded) {
  Words rows = graded.each("/submissions", "student");
  for (const char* field : {"id", "status", "verdict", "score"}) {
    const Words values = graded.each("/submissions", field);
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i] += values[i].empty() ? "" : ' ' + values[i];
  }
  return rows;
}

inline Words rows_of(const std::vector<ExpectedRow>& expected) {
  Words rows;
  for (const ExpectedRow& row : expected) rows.push_back(join({row.name, row.id, row.result}, " "));
  return rows;
}

}  // namespace judge::test
