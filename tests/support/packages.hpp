#pragma once

// One small package for each format and kind. All ask for twice a number, unless they say
// otherwise.

#include <string>

#include <fmt/core.h>

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {

/// A C program that prints an expression of `n`.
inline std::string printing(const std::string& expression, const std::string& format = "%ld") {
  return fmt::format(
      "#include <stdio.h>\nint main() {{ long n; scanf(\"%ld\", &n); printf(\"{}\\n\", {}); }}",
      format, expression);
}

inline const std::string kTwice = printing("2 * n");
inline const std::string kTwiceBelowTen = printing("n < 10 ? 2 * n : 0");

/// Adds NAME.in with the number and NAME.ans with twice that, for each.
inline Files with_tests(Files files, const std::map<std::string, int>& tests) {
  for (const auto& [name, number] : tests) {
    files[name + ".in"] = fmt::format("{}\n", number);
    files[name + ".ans"] = fmt::format("{}\n", 2 * number);
  }
  return files;
}

inline Files changed(Files files, const Files& changes) {
  for (const auto& [name, content] : changes) files[name] = content;
  return files;
}

// In testlib's protocol: the answer is right, and one less gets 3 points.
inline const std::string kPointsChecker = R"(#include <stdio.h>
int main(int count, char** words) {
  long got = -1, answer;
  fscanf(fopen(words[2], "r"), "%ld", &got);
  fscanf(fopen(words[3], "r"), "%ld", &answer);
  if (got == answer - 1) return fputs("points 3", stderr), 7;
  return got != answer;
})";

inline const Files kLegacyScoring = with_tests(
    {{"problem.yaml", "type: scoring\ngrading: {show_test_data_groups: yes}"},
     {".timelimit", "1.5\r\n"},
     {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100"},
     {"data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted"},
     {"data/secret/a/testdata.yaml", "on_reject: break\ngrader_flags: min\naccept_score: 30"},
     {"data/secret/b/testdata.yaml", "on_reject: break\ngrader_flags: min\naccept_score: 70"},
     {"submissions/accepted/right.c", kTwice},
     {"submissions/partially_accepted/small.c", kTwiceBelowTen}},
    {{"data/sample/1", 11},
     {"data/secret/a/1", 1},
     {"data/secret/a/2", 2},
     {"data/secret/b/1", 20}});

// The score is the output, the parts are averaged, and a program adds one to the best of them.
inline const Files kLegacyGraders = with_tests(
    {{"problem.yaml", "type: scoring\nvalidation: custom score\nlimits: {time_limit: 1}"},
     {"output_validators/v.py",
      "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nsys.exit(42)"},
     {"graders/best.py",
      "import sys\nprint('AC', max(float(l.split()[1]) for l in sys.stdin) + int(sys.argv[1]))"},
     {"data/secret/testdata.yaml", "grading: custom\ngrader_flags: 1"},
     {"data/secret/a/testdata.yaml", "grading: default\ngrader_flags: avg"}},
    {{"data/secret/1", 3}, {"data/secret/a/1", 4}, {"data/secret/a/2", 11}, {"data/secret/z", 5}});

inline const Files kModernScoring =
    with_tests({{"problem.yaml",
                 "problem_format_version: 2025-09\ntype: [scoring]\nname: {sv: Dubbel, en: "
                 "Twice}\nlimits: {time_limit: 1}"},
                {"data/secret/a/test_group.yaml", "max_score: 20"},
                {"data/secret/b/test_group.yaml",
                 "max_score: 50\nscore_aggregation: sum\nrequire_pass: secret/a"},
                {"data/secret/c/test_group.yaml", "max_score: 30\nscore_aggregation: min"}},
               {{"data/sample/1", 1},
                {"data/secret/a/1", 2},
                {"data/secret/b/1", 30},
                {"data/secret/b/deep/2", 3},
                {"data/secret/c/1", 40}});

inline const Files kModernInteractive{
    {"problem.yaml",
     "problem_format_version: 2023-07-draft\ntype: pass-fail interactive\nlimits: {time_limit: 1}"},
    {"output_validator/build", "#!/bin/sh\r\ncc -o talk talk.c\r\n"},
    {"output_validator/run", "\"$(dirname \"$0\")/talk\" \"$@\"\n"},
    {"output_validator/talk.c", R"(#include <stdio.h>
int main(int count, char** words) {
  long n, got = 0;
  fscanf(fopen(words[1], "r"), "%ld", &n);
  printf("%ld\n", n), fflush(stdout), scanf("%ld", &got);
  return got == 2 * n ? 42 : 43;
})"},
    {"data/secret/1.in", "12\n"},
    {"data/secret/1.ans", ""}};

inline const Files kPolygon{
    {"problem.xml", R"(<?xml version="1.0" encoding="utf-8"?>
<problem>
  <names><name language="russian" value="Вдвое"/><name language="english" value="Twice"/></names>
  <judging input-file="" output-file=""><testset name="tests">
    <time-limit>1500</time-limit><memory-limit>134217728</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests>
      <test method="manual" sample="true" group="0"/>
      <test method="generated" cmd="gen 5" group="1" points="4"/>
      <test method="generated" cmd="gen 15" group="1" points="6"/>
      <test method="generated" cmd="gen 7 4" from-file="4" group="2" points="10"/>
    </tests>
    <groups>
      <group name="1" points-policy="each-test"/>
      <group name="2" points="40" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group>
    </groups>
  </testset></judging>
  <files><executables><executable><source path="files/gen.c" type="c.gcc"/></executable></executables></files>
  <assets>
    <checker><source path="files/check.c" type="c.gcc"/><testset><tests/></testset></checker>
    <validators><validator><source path="files/valid.c" type="c.gcc"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/main.c" type="c.gcc"/></solution>
      <solution tag="wrong-answer"><source path="solutions/small.c" type="c.gcc"/></solution>
    </solutions>
  </assets>
</problem>)"},
    {"tests/01", "1\r\n"},
    {"files/factor.h", "#define FACTOR 2\r\n"},
    {"files/gen.c",
     "#include <stdio.h>\nint main(int n, char** w) { fprintf(n > 2 ? fopen(w[2], \"w\") : stdout, "
     "\"%s\\n\", w[1]); }"},
    {"files/check.c", kPointsChecker},
    {"files/valid.c",
     "#include <stdio.h>\nint main(int count, char** w) { int n; return count != 5 || "
     "scanf(\"%d\", &n) != 1 || getchar() != 10 || getchar() != EOF; }"},
    {"solutions/main.c", "#include \"factor.h\"\n" + printing("FACTOR * n")},
    {"solutions/small.c", kTwiceBelowTen}};

inline const Files kDmoj =
    with_tests({{"init.yml", R"(generator: gen.c
test_cases:
- {in: 0.in, out: 0.ans, points: 0}
- {in: 1.in, out: 1.ans, points: 5}
- {generator_args: [11], points: 15}
- {points: 30, batched: [{in: 0.in, out: 0.ans}, {generator_args: [12]}]}
- {points: 50, dependencies: [1], batched: [{in: 1.in, out: 1.ans}]})"},
                {"gen.c",
                 "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** w) { puts(w[1]); "
                 "fprintf(stderr, \"%d\", 2 * atoi(w[1])); }"}},
               {{"0", 1}, {"1", 2}});

inline const Files kLibraryChecker{
    {"common/step.h", "#pragma once\nconstexpr int kStep = 10;"},
    {"info.toml", R"(title = 'Twice'
timelimit = 2.0
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "steps.cpp"
number = 2
[[solutions]]
name = "small.cpp"
expect = "WA"
[[solutions]]
name = "function.cpp"
function = true
[params]
FIRST = 1_000
HALF = 1.0)"},
    {"gen/example_00.in", "1\n"},
    {"gen/steps.cpp",
     "#include <cstdio>\n#include \"step.h\"\n#include \"../params.h\"\nint main(int, char** w) { "
     "std::printf(\"%lld\\n\", FIRST + int(HALF / 2 * kStep) * (w[1][0] - '0')); }"},
    {"sol/correct.cpp", kTwice},
    {"sol/small.cpp", kTwiceBelowTen},
    {"sol/function.cpp", "long twice(long n) { return n + n; }"},
    {"grader/grader.cpp", "long twice(long);\n" + printing("twice(n)")},
    {"verifier.cpp",
     "#include <cstdio>\n#include \"params.h\"\nint main() { int n; return std::scanf(\"%d\", &n) "
     "!= 1 || n > 2 * FIRST; }"},
    {"checker.cpp",
     "#include <cstdio>\nint main(int, char** w) { long a = 0, b; std::fscanf(std::fopen(w[2], "
     "\"r\"), \"%ld\", &a); std::fscanf(std::fopen(w[3], \"r\"), \"%ld\", &b); return a == b ? 0 : "
     "3; }"}};

class Package : public testing::Test {
 protected:
  /// Replaces the folder "problem".
  void set(const Files& files) const {
    fs::remove_all(cli.files / "problem");
    cli.files.write_all("problem", files);
  }

  /// "VERDICT SCORE/MOST" for each C program.
  [[nodiscard]] Words results(const Words& programs, const std::string& problem = "problem") const {
    Words command{"grade", "--json", problem};
    for (const std::string& text : programs)
      command.push_back(cli.files.write(fmt::format("{}.c", command.size()), text));
    const Finished result = cli.run(command);
    Words lines;
    for (std::size_t i = 0; i < programs.size(); ++i) {
      const auto field = [&](const char* name) {
        return result.at(fmt::format("/submissions/{}/{}", i, name));
      };
      lines.push_back(
          fmt::format("{} {}/{}", field("verdict"), field("score"), field("max_score")));
    }
    return lines;
  }

  /// Why the package is not loaded.
  [[nodiscard]] std::string refusal_of(const Files& files) const {
    set(files);
    const Finished result = cli.run({"validate", "problem"});
    return result.exit_code == 2 ? result.err : "(loaded)";
  }

  /// Each "LEVEL CODE SUBJECT" of verify.
  [[nodiscard]] Words findings(const std::string& problem = "problem") const {
    const Finished result = cli.run({"verify", "--json", problem});
    Words lines = result.each("/findings", "level");
    for (const char* member : {"code", "subject"}) {
      const Words parts = result.each("/findings", member);
      for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += ' ' + parts[i];
    }
    return lines;
  }

  [[nodiscard]] Words errors(const std::string& problem = "problem") const {
    Words lines = findings(problem);
    std::erase_if(lines, [](const std::string& line) { return !line.starts_with("error"); });
    return lines;
  }

  CommandLine cli;
};

}  // namespace judge::test
