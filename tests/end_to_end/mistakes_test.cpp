// Submissions that are no programs, projects of several folders, and beginners' mistakes.

#include <fmt/core.h>

#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/modes.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

class Submissions : public testing::Test {
 protected:
  Submissions() { cli.files.write("problem/judge.yaml", "tests: [{input: 1, answer: 1}]"); }

  void expect_told(const Files& files, const char* verdict, const char* text) const {
    const Finished result = cli.grade(files);
    EXPECT_THAT(result.each("/submissions", "verdict"), Each(verdict)) << result.out;
    EXPECT_THAT(
        result.each("/submissions", verdict == std::string("CE") ? "compile_log" : "message"),
        Each(HasSubstr(text)));
  }

  CommandLine cli;
};

TEST_F(Submissions, GoWithoutPackageMainDoesNotCompile) {
  if (const std::string missing = missing_tool_for("go"); !missing.empty()) GTEST_SKIP() << missing;
  expect_told({{"a.go", "package hw\nfunc main() {}"}}, "CE", "package main");
}

TEST_F(Submissions, ARustLibraryDoesNotCompile) {
  if (const std::string missing = missing_tool_for("rust"); !missing.empty())
    GTEST_SKIP() << missing;
  expect_told({{"a.rs", "#![crate_type=\"lib\"]\npub fn f() {}"},
               {"b.rs", "#![crate_type=\"cdylib\"]\npub fn f() {}"}},
              "CE", "fn main()");
}

TEST_F(Submissions, APascalUnitOrLibraryDoesNotCompile) {
  if (const std::string missing = missing_tool_for("pascal"); !missing.empty())
    GTEST_SKIP() << missing;
  expect_told({{"a.pas", "unit submission; interface implementation end."},
               {"b.pas", "library b; begin end."}},
              "CE", "\"program\"");
}

TEST_F(Submissions, JavaWithoutMainDoesNotCompile) {
  expect_told({{"a.java", "class A {}"},
               {"b.java", "class B { static void main(int n) {} }"},
               {"empty.java", ""}},
              "CE", "public static void main(String[] args)");
}

TEST_F(Submissions, NothingInOneIsTheJudgesFault) {
  expect_told({{"loader.c",
                "const char loader[] __attribute__((section(\".interp\"))) = \"/no/loader\";\n"
                "int main() {}"}},
              "CE", "a program that can start");
  cli.files.write_all("clash", {{"main.c", "int main() {}"}, {"submission.c/a.h", ""}});
  EXPECT_EQ(cli.run({"grade", "--json", "problem", "clash"}).at("/submissions/0/verdict"), "CE");

  cli.files.write("config/languages.yaml", "languages: {go: {tools: {go: {find: no-such-go}}}}");
  cli.files.write("problem/judge.yaml", "languages: [c]\ntests: [{input: 1, answer: 1}]");
  expect_told({{"a.go", "package main"}}, "CE", "does not allow Go");
  cli.files.write("problem/judge.yaml",
                  "function: {name: f, arguments: {n: int}, returns: int}\n"
                  "tests: [{input: 1, answer: 1}]");
  expect_told({{"a.sh", "f() { echo $1; }"}}, "CE", "Python 3");
}

TEST_F(Submissions, AGoModuleRuns) {
  if (const std::string missing = missing_tool_for("go"); !missing.empty()) GTEST_SKIP() << missing;
  const Files module{
      {"go.mod", "module example.com/hw\n\ngo 1.99.1\n"},
      {"cmd/app/main.go",
       "package main\nimport (\"os\"; \"example.com/hw/internal/util\")\n"
       "func main() { os.Stdout.WriteString(util.New() + end()) }"},
      {"cmd/app/end.go", "package main\nfunc end() string { return \"\\n\" }"},
      {"internal/util/text.go",
       "package util\nimport \"example.com/hw/one\"\nfunc New() string { return one.New() }"},
      {"one/text.go", "package one\nfunc New() string { return \"1\" }"}};
  cli.files.write_all("class/ann/hw", module);
  cli.files.write_all("relative", {{"main.go",
                                    "package main\nimport \"./one\"\nimport \"os\"\nfunc main() { "
                                    "os.Stdout.WriteString(one.New()) }"},
                                   {"one/text.go", module.at("one/text.go")}});
  const Finished alone = cli.run({"grade", "problem", "class/ann/hw", "class/ann", "relative"});
  EXPECT_EQ(alone.exit_code, 0) << alone.out;
  cli.files.write("class/bob/a.sh", "echo 1");
  const Finished whole = cli.run({"grade", "--json", "problem", "--class", "class"});
  EXPECT_THAT(whole.each("/submissions", "verdict"), ElementsAre("AC", "AC")) << whole.out;
}

TEST_F(Submissions, Cpp23CompilesAsThePackagesOwnToolsDo) {
  const char* const modern =
      "#include <cstdio>\n#include <string>\n"
      "int main() { std::printf(\"%d\", std::string(\"ab\").contains(\"a\")); }";
  EXPECT_EQ(cli.grade({{"a.cpp", modern}}).exit_code, 0);
  const char* const standard =
      "extern \"C\" int printf(const char*, ...);\n"
      "int main() { printf(\"%d\", __cplusplus > 202002); }";
  EXPECT_EQ(cli.grade({{"b.cpp", standard}}).at("/submissions/0/verdict"), "WA");
  EXPECT_EQ(cli.grade({{"b.cpp", standard}}, {"--language", "cpp23"}).exit_code, 0);
  cli.files.write_all(
      "icpc",
      {{"problem.yaml", "name: One"}, {"data/secret/1.in", "1\n"}, {"data/secret/1.ans", "1\n"}});
  EXPECT_EQ(cli.run({"grade", "icpc", "b.cpp", "--time-limit", "2s"}).exit_code, 0);
}

TEST_F(Submissions, BeginnersGetAHint) {
  expect_told({{"a.cpp", "void main() {}"}}, "CE", "hint: write \"int main\"");
  expect_told({{"a.c", "#include <stdio.h>\nvoid main() { printf(\"1\\n\\n\"); }"}}, "RE",
              "hint: write \"int main\"");
  expect_told({{"b.c", "#include <conio.h>"}, {"b.cpp", "#include <conio.h>"}}, "CE",
              "only on Windows");
  const char* const secure = "#include <stdio.h>\nint main() { int n; scanf_s(\"%d\", &n); }";
  expect_told({{"c.c", secure}, {"c.cpp", secure}}, "CE", "write scanf for scanf_s");
  expect_told({{"a.py", "print(input())\ninput('Press Enter')"}}, "RE", "remove a closing input");
  expect_told({{"b.py", "print(1)\ninput('Press Enter')"}}, "WA", "part of the output");
  expect_told({{"c.py", "import multiprocessing\nmultiprocessing.Pool(2)"}}, "RE",
              "cannot use multiprocessing");
  const Finished unhinted = cli.grade({{"d.c", "oops"}, {"d.py", "print(2)"}});
  EXPECT_THAT(unhinted.each("/submissions", "verdict"), ElementsAre("CE", "WA"));
  EXPECT_THAT(unhinted.out, Not(HasSubstr("hint")));
}

class Copying : public Submissions, public testing::WithParamInterface<Mode> {};

TEST_P(Copying, AProgramCopiesItsOwnFilesWithTheirMetadata) {
  if (const std::string obstacle = GetParam().imitate(cli); !obstacle.empty())
    GTEST_SKIP() << obstacle;
  const Finished result = cli.grade({{"a.py", R"(import errno, fcntl, os, shutil
os.mkdir('d')
with open('d/a', 'w') as file: file.write('1')
shutil.copy2('d/a', 'd/b')
shutil.copytree('d', 'e')
TCGETS2 = 0x802c542a
try: fcntl.ioctl(0, TCGETS2, bytes(44))
except OSError as error: assert error.errno == errno.ENOTTY
print(open('e/b').read())
)"},
                                     {"a.sh", "set -e; echo 1 >a; cp -a a b; cat b"}});
  EXPECT_EQ(result.exit_code, 0) << result.out;
}

INSTANTIATE_TEST_SUITE_P(, Copying, testing::Values(kWithNamespaces, kWithLandlock), kByName);

}  // namespace
}  // namespace judge::test
