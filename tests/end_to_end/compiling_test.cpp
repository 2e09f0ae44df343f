#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/environment.hpp"
#include "base/text.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

constexpr auto kRightC = "#include <stdio.h>\nint main() { puts(\"42\"); }\n";
constexpr auto kJavaMain = "public static void main(String[] a) { System.out.println(42); }";

class Compiling : public testing::Test {
 protected:
  Compiling() {
    cli.files.write("problem/judge.yaml",
                    "limits: {memory: 128}\ntests: [{input: 21, answer: 42}]");
  }

  static void expect_all(const char* verdict, const Finished& result) {
    EXPECT_THAT(result.each("/submissions", "verdict"), Each(verdict)) << result.out;
  }

  Finished grade_path(const std::string& path) const {
    return cli.run({"grade", "--json", "problem", path});
  }

  /// How many programs the cache holds.
  [[nodiscard]] std::string builds() const { return cli.run({"cache", "--json"}).at("/programs"); }

  void put_first_on_path(const char* folder) {
    cli.environment["PATH"] = (cli.files / folder).string() + ':' + environment_variable("PATH");
  }

  CommandLine cli;
};

TEST_F(Compiling, JavaRunsWhateverItsClassesAreCalled) {
  expect_all("AC",
             cli.grade({
                 {"my answer.java", fmt::format("package a.b;\n// it's not public class X {{\n/* "
                                                "class Y */ public final class Hello {{ {} }}",
                                                kJavaMain)},
                 {"Main.java", fmt::format("class Helper {{ char c = '{{'; String s = \"class Z "
                                           "{{\"; Object o = Helper.class; }}\nclass Real {{ {} }}",
                                           kJavaMain)},
                 {"Nested.java",
                  fmt::format("public class Outer {{ enum E {{ A }} static class Inner {{ {} }} }}",
                              kJavaMain)},
                 {"Two.java", fmt::format("class Try {{ public static void main(String[] a) {{}} "
                                          "}} public class 풀이 {{ {} }}",
                                          kJavaMain)},
             }));
}

TEST_F(Compiling, SourcesRunHoweverTheyWereSaved) {
  std::map<std::string, std::string> files;
  const std::map<std::string, std::string> sources{
      {"c",
       "// 한글\r\n#include <stdio.h>\r\nint main() { printf(\"%d\", 35 + (int) sizeof \"한글\"); "
       "}\r\n"},
      {"py", "# -*- coding: cp949 -*-\r\n# 한글\r\nprint(40 + len('한글'))\r\n"},
      {"js", "// 한글\r\nconsole.log(40 + '한글'.length)\r\n"},
      {"java",
       "// 한글\r\nclass A { public static void main(String[] a) { System.out.println(40 + "
       "\"한글\".length()); } }\r\n"}};
  for (const auto& [extension, text] : sources) {
    for (const char* encoding : {"UTF-8", "UTF-16", "CP949"})
      files[fmt::format("{}.{}", encoding, extension)] = encode(text, encoding);
    files["bom." + extension] = std::string(kUtf8Bom) + text;
  }
  expect_all("AC", cli.grade(files, {"--encoding", "cp949"}));
}

TEST_F(Compiling, CommentsRunInAnyEncoding) {
  expect_all("AC", cli.grade({{"a.c", encode("// 한글\n", "CP949") + kRightC},
                              {"a.py", encode("print(42)  # 한글\n", "CP949")},
                              {"b.c", encode("// 表\n", "SHIFT_JIS") + kRightC}}));
}

TEST_F(Compiling, AnyFileNameWillDo) {
  expect_all("AC",
             cli.grade({{"a b.c", kRightC},
                        {"풀이.c", kRightC},
                        {"-o.c", kRightC},
                        {"A.CPP", kRightC},
                        {"$(x);'.c", kRightC},
                        {"heapq.py", "import heapq, random\nprint(heapq.nsmallest(1, [42])[0])"},
                        {"random.py", "import random\nprint(random.choice([42]))"},
                        {"module.js",
                         "import fs from 'fs';\nconsole.log(2 * fs.readFileSync(0, 'utf8'));"}}));
}

TEST_F(Compiling, AFolderIsOneSubmission) {
  cli.files.write("c/main.c",
                  "#include <stdio.h>\n#include \"lib/f.h\"\nint main() { printf(\"%d\", f()); }");
  cli.files.write("c/lib/f.h", "int f(void);");
  cli.files.write("c/-f.c", "int f(void) { return 42; }");
  cli.files.write("c/__MACOSX/._main.c", "junk");
  cli.files.write("python/helper.py", "VALUE = 42");
  cli.files.write("python/run.py",
                  "import helper\nif __name__ == '__main__':\n    print(helper.VALUE)");
  cli.files.write("java/one.java",
                  "package p; public class App { public static void main(String[] a) { "
                  "System.out.println(Two.N); } }");
  cli.files.write("java/sub/Two.java", "package p; public class Two { static int N = 42; }");
  cli.files.write("self-test/main.py", "print(42)");
  cli.files.write("self-test/helper.py", "if __name__ == '__main__':\n    print(0)");
  cli.files.write("mixed/src/main.cpp",
                  "#include <cstdio>\n#include \"f.h\"\n#include \"g.cpp\"\nint main() { "
                  "printf(\"%d\", f() + g()); }");
  cli.files.write("mixed/src/f.c", "int f() { return 40; }");
  cli.files.write("mixed/src/g.cpp", "int g() { return 2; }");
  cli.files.write("mixed/include/f.h", "int f();");
  cli.files.write("mixed/build/CMakeFiles/id.c", "int main() {}");
  expect_all("AC",
             cli.run({"grade", "--json", "problem", "c", "python/", "java", "self-test", "mixed"}));
  cli.files.write("unclear/a.py", "");
  cli.files.write("unclear/b.py", "");
  EXPECT_THAT(grade_path("unclear").at("/submissions/0/compile_log"),
              HasSubstr("name that one main"));
}

TEST_F(Compiling, ALongLineHidesNoEntryPoint) {
  cli.files.write("minified/a.js",
                  repeat("var a;", 1000) + "process.stdin.pause(); console.log(42)");
  cli.files.write("minified/b.js", "");
  expect_all("AC", grade_path("minified"));
}

TEST_F(Compiling, AnAnswerCannotBeIncluded) {
  const fs::path answer = cli.files.write("problem/1.ans", "classified");
  fs::create_directory(cli.files / "linked");
  fs::create_symlink(answer, cli.files / "linked/answer.h");
  cli.files.write("linked/a.c", "#include \"answer.h\"");
  const Finished files = cli.grade({{"absolute.c", fmt::format("#include \"{}\"", answer.string())},
                                    {"relative.c", "#include \"problem/1.ans\""},
                                    {"problem/beside.c", "#include \"1.ans\""},
                                    {"linked/a.c", "#include \"answer.h\""}});
  for (const Finished& result : {files, grade_path("linked")}) {
    expect_all("CE", result);
    EXPECT_THAT(result.out, Not(HasSubstr("classified")));
  }
}

TEST_F(Compiling, TheCompilerHasLimitsOfItsOwn) {
  cli.files.write("config/languages.yaml",
                  "languages: {c: {compile_limits: {time: 2s, memory: 200}}}");
  std::string endless = "#define A0 0\n";
  for (int level = 1; level < 40; ++level)
    endless += fmt::format("#define A{0} A{1}+A{1}\n", level, level - 1);
  const Finished result =
      cli.grade({{"1-endless.c", endless + "#if A39\n#endif\n"},
                 {"2-hungry.c", "#include \"/dev/zero\"\n"},
                 {"3-loud.c", repeat("#error " + repeat("x", 2000) + '\n', 2000)},
                 {"4-right.c", kRightC}},
                {"-j1"});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("CE", "CE", "CE", "AC"));
  const Words logs = result.each("/submissions", "compile_log");
  EXPECT_THAT(logs, ElementsAre(HasSubstr("the compiler failed: used more than"),
                                HasSubstr("of memory"), HasSubstr("of output"), ""));
  EXPECT_LT(logs[2].size(), 70'000);
}

TEST_F(Compiling, AMissingLanguageIsTheJudgesFaultAndStopsNobodyElse) {
  cli.files.write("config/languages.yaml", "languages: {go: {tools: {go: {find: no-such-go}}}}");
  const Finished result = cli.grade({{"a.go", "package main"}, {"b.c", kRightC}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("JE", "AC"));
  EXPECT_THAT(result.at("/submissions/0/message"), HasSubstr("golang-go"));
  EXPECT_EQ(result.exit_code, 3);
}

TEST_F(Compiling, AToolchainThatFailsInTheSandboxIsTheJudgesFault) {
  const fs::path hidden =
      cli.files.write("elsewhere/gcc", "#!/bin/sh\nexec /usr/bin/gcc \"$@\"\n", 0755);
  cli.files.write("tools/bin/gcc", fmt::format("#!/bin/sh\nexec {} \"$@\"\n", hidden.string()),
                  0755);
  put_first_on_path("tools/bin");
  cli.files.write("config/languages.yaml", "languages: {python: {run: '{python} --broken'}}");
  expect_all("JE", cli.grade({{"a.c", kRightC}, {"a.py", "print(42)"}}));
}

TEST_F(Compiling, AToolchainBehindAShimInAHomeFolderWorks) {
  CommandLine python;
  python.program = "python3";
  ASSERT_EQ(python
                .run({"-c", "import sys, venv; venv.create(sys.argv[1], symlinks=True)",
                      cli.files / "home/env"})
                .exit_code,
            0);
  const fs::path real = cli.files / "home/env/bin/python3";
  python.program = real;
  const std::string packages(
      trim(python.run({"-c", "import site; print(site.getsitepackages()[0])"}).out));
  cli.files.write(packages + "/only_here.py", "VALUE = 42");
  cli.files.write("home/shims/python3",
                  fmt::format("#!/bin/sh\necho >> {}\nexec {} \"$@\"\n",
                              (cli.files / "calls").string(), real.string()),
                  0755);
  put_first_on_path("home/shims");
  cli.environment["HOME"] = cli.files / "home";
  expect_all("AC", cli.grade({{"a.py", "import only_here\nprint(only_here.VALUE)"},
                              {"b.py", "print(42)"}}));
  EXPECT_EQ(cli.files.read("calls"), "\n");
}

TEST_F(Compiling, RebuildsForAHeaderAFlagOrACompilerAndForNothingElse) {
  const std::string source =
      "#include <stdio.h>\n#include \"n.h\"\n#ifndef X\n#define X 0\n#endif\nint main() { "
      "printf(\"%d\", N + X); }";
  const auto verdict = [&] { return cli.grade({{"a.c", source}}).at("/submissions/0/verdict"); };
  cli.files.write("n.h", "#define N 42");
  EXPECT_EQ(verdict(), "AC");
  cli.files.write("n.h", "#define N 42");
  expect_all("AC", cli.grade({{"a.c", source}, {"copy.c", source}}));
  EXPECT_EQ(builds(), "1");

  cli.files.write("n.h", "#define N 41");
  EXPECT_EQ(verdict(), "WA");
  cli.files.write("config/languages.yaml",
                  "languages: {c: {compile: '{gcc} -DX=1 -o {bin}/main {sources}'}}");
  EXPECT_EQ(verdict(), "AC");
  fs::remove(cli.files / "config/languages.yaml");
  put_first_on_path("tools/bin");
  cli.files.write("tools/bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc -DX=1 \"$@\"\n", 0755);
  EXPECT_EQ(verdict(), "AC");
  cli.files.write("tools/bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc -DX=22 \"$@\"\n", 0755);
  EXPECT_EQ(verdict(), "WA");
}

TEST_F(Compiling, UsersCanAddALanguageAndAllowances) {
  cli.files.write("config/languages.yaml", R"(
languages:
  shell: {extensions: .sh, tools: {sh: {}}, run: "{sh} {src}/{entry}", processes: true}
  c: {allowance: {time_factor: 10, extra_memory: 64}}
)");
  const Finished result =
      cli.grade({{"a.sh", "read n; expr $n + $n"},
                 {"slow.c",
                  "#include <stdio.h>\n#include <time.h>\nvolatile char a[48 << 20];\n"
                  "int main() { for (int i = 0; i < sizeof a; ++i) a[i] = 1;"
                  "while (clock() < CLOCKS_PER_SEC / 2) {} puts(\"42\"); }"}},
                {"--time-limit", "300ms", "--memory-limit", "32"});
  expect_all("AC", result);
  cli.files.write("config/languages.yaml", "languages:\n  c: {alowance: 1}");
  EXPECT_THAT(grade_path("slow.c").err, HasSubstr("languages.yaml:2:7: unknown key \"alowance\""));
}

}  // namespace
}  // namespace judge::test
