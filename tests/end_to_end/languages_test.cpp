#include <algorithm>

#include "language/language.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

struct Doubler {
  const char* name;
  const char* file;
  std::string source;
  const char* faulty = ") (\n";
  const char* verdict = "CE";  // of the faulty one
};

std::string in_cpp_standard(const std::string& condition) {
  return "#include <cstdio>\nstatic_assert(__cplusplus " + condition +
         ");\nint main() { int n; std::scanf(\"%d\", &n); std::printf(\"%d\", 2 * n); }";
}

const Doubler kDoublers[] = {
    {"c", "a.c",
     "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); }"},
    {"cpp", "a.cpp",
     "#include <iostream>\nstatic_assert(__cplusplus == 202002);\n"
     "int main() { int n; std::cin >> n; std::cout << 2 * n; }"},
    {"cpp17", "a.cpp", in_cpp_standard("== 201703")},
    {"cpp23", "a.cpp", in_cpp_standard("> 202002")},
    {"python", "a.py", "print(2 * int(input()))"},
    {"pypy", "a.py", "import __pypy__\nprint(2 * int(input()))"},
    {"python2", "a.py", "print 2 * input()", ") (\n", "RE"},
    {"java", "a.java",
     "class A { public static void main(String[] a) { System.out.println(2 * new "
     "java.util.Scanner(System.in).nextInt()); } }"},
    {"javascript", "a.js", "console.log(2 * require('fs').readFileSync(0, 'utf8'))"},
    {"typescript", "a.ts",
     "import * as fs from 'fs';\nconst lines = fs.readFileSync(0, 'utf8').split('\\n');\n"
     "if (process.argv.length > 9) lines.toSorted().findLast((line) => line.at(-1));\n"
     "if (require.main === module) console.log(2 * Number(lines[0]));",
     "const n: number = 'text';"},
    {"rust", "a.rs",
     "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); "
     "println!(\"{}\", 2 * s.trim().parse::<i32>().unwrap()); }"},
    {"go", "a.go",
     "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }"},
    // The compiler is slow, so one faulty program stands for both kinds: this needs the dry run.
    {"kotlin", "a.kt", "fun main() { println(2 * readLine()!!.toInt()) }", "fun other() {}"},
    {"csharp", "a.cs",
     "class A { static void Main() { System.Console.WriteLine(2 * "
     "System.Numerics.BigInteger.Parse(System.Console.ReadLine())); } }"},
    {"dotnet", "a.cs",
     "int Twice(int n) => 2 * n;\nConsole.WriteLine(Twice(int.Parse(Console.ReadLine()[^2..])));"},
    {"pascal", "a.pas", "var n: longint; begin readln(n); writeln(2 * n) end."},
    {"bash", "a.sh", "read n; echo $((2 * n))"},
};

class EachLanguage : public testing::TestWithParam<Doubler> {};

TEST_P(EachLanguage, RunsUnder128MiBAndNamesAFaultyFile) {
  const Doubler& given = GetParam();
  if (const std::string missing = missing_tool_for(given.name); !missing.empty())
    GTEST_SKIP() << missing;
  const CommandLine cli;
  cli.files.write("problem/judge.yaml", "limits: {memory: 128}\ntests: [{input: 21, answer: 42}]");
  const std::string faulty = std::string("faulty-") + given.file;
  const Finished result =
      cli.grade({{given.file, given.source}, {faulty, given.faulty}}, {"--language", given.name});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", given.verdict))
      << result.out;
  EXPECT_THAT(result.at("/submissions/1/compile_log") + result.at("/submissions/1/message"),
              HasSubstr(faulty));
}

INSTANTIATE_TEST_SUITE_P(, EachLanguage, testing::ValuesIn(kDoublers), kByName);

TEST(BuiltInLanguages, CSharpSwapsElementsThroughATuple) {
  if (const std::string missing = missing_tool_for("csharp"); !missing.empty())
    GTEST_SKIP() << missing;
  const CommandLine cli;
  cli.files.write("problem/judge.yaml", "tests: [{input: 1 2, answer: 2 1}]");
  const Finished result = cli.grade({{"swap.cs", R"(class A { static void Main() {
  var a = System.Console.ReadLine().Split(' ');
  int i = 0, j = 1;
  (a[i], a[j]) = (a[j], a[i]);
  System.Console.WriteLine(string.Join(" ", a));
} })"}});
  EXPECT_EQ(result.at("/submissions/0/verdict"), "AC") << result.out;
}

TEST(LanguageEdits, AreInTheCachesKeyAndGoWithTheCompileCommand) {
  const CommandLine cli;
  cli.files.write("problem/judge.yaml", "tests: [{input: 1, answer: 2}]");
  const auto verdict_with = [&](const std::string& languages) {
    cli.files.write("config/languages.yaml", "languages:\n" + languages);
    return cli.grade({{"a.sh", "echo 1"}}, {"--language", "mine"}).at("/submissions/0/verdict");
  };
  const std::string edited = "  bash: {edits: [{for: [1], match: '<%item%>', replace: 2}]}\n";
  EXPECT_EQ(verdict_with("  mine: {like: bash}"), "WA");
  EXPECT_EQ(verdict_with(edited + "  mine: {like: bash}"), "AC");
  EXPECT_EQ(verdict_with(edited + "  mine: {like: bash, compile: '{bash} -n {main}'}"), "WA");
}

TEST(BuiltInLanguages, EachHasAProgramInThisFile) {
  const language::Languages languages("");
  for (const language::Language& language : languages.all()) {
    if (!language.scripts.empty()) continue;
    EXPECT_EQ(std::ranges::count(kDoublers, language.id, &Doubler::name), 1) << language.id;
  }
}

}  // namespace
}  // namespace judge::test
