// Ordinary programs that judges get wrong, each with its right verdict.

#include <fmt/core.h>

#include "support/expect.hpp"
#include "support/modes.hpp"

namespace judge::test {
namespace {

struct Case {
  const char* name;
  const char* file;
  std::string source;
  const char* verdict;
  Words message;  // its parts
  const char* limits = "time: 10s, memory: 128, output: 1";
  std::size_t input_mebibytes = 0;
};

constexpr auto kShortTime = "time: 300ms";
constexpr auto kSmallMemory = "time: 10s, memory: 16";

std::string c(const std::string& body, const std::string& above = "") {
  std::string source;
  for (const char* header : {"assert", "pthread", "signal", "stdio", "stdlib", "string", "sys/mman",
                             "sys/stat", "time", "unistd"}) {
    source += fmt::format("#include <{}.h>\n", header);
  }
  return source + above + "\nint main() {" + body + "}";
}

std::string java(const std::string& body, const std::string& above = "") {
  return "public class Main {" + above + " public static void main(String[] a) throws Exception {" +
         body + "}}";
}

const Case kCases[] = {
    {"FillsAGlobalArray", "a.c",
     c(R"(for (long i = 0; i < sizeof a; ++i) a[i] = 1; puts("42");)",
       "volatile char a[200 << 20];"),
     "MLE"},
    {"FillsAGlobalArrayOfGigabytes", "a.c",
     c("for (long i = 0; i < sizeof a; ++i) a[i] = 1;", "volatile char a[3L << 30];"), "MLE"},
    {"BadAlloc", "a.cpp", "char* volatile p; int main() { p = new char[1L << 50]; }", "MLE"},
    {"MemoryError", "a.py", "a = [0] * 10**14", "MLE"},
    {"OutOfMemoryError", "a.java", java("long[] b = new long[1 << 29];"), "MLE"},
    {"OutOfMemoryErrorInAThread", "a.java",
     java("new Thread(() -> { long[] b = new long[1 << 29]; }).start();"), "MLE"},
    {"JavaArrayThatFitsTheLimit", "a.java",
     java("int[] b = new int[30 << 20]; System.out.println(42);"), "AC"},
    {"JavaGarbage", "a.java",
     java("for (int i = 0; i < 1000; i++) b = new int[1 << 18]; System.out.println(42);",
          "static int[] b;"),
     "AC"},
    {"V8Heap", "a.js", "const a = []; for (;;) a.push(new Array(1e5).fill(1.5));", "MLE"},
    {"EndlessRecursion", "a.c",
     c("return f(0);", "int f(int n) { volatile int v = n; return f(n + 1) ^ v; }"), "MLE"},
    {"MemoryOfAThreadAfterMainEnds", "a.c",
     c("pthread_t t; pthread_create(&t, 0, f, 0); pthread_exit(0);",
       "volatile char a[200 << 20]; void* f(void* p) { for (long i = 0; i < sizeof a; ++i) a[i] = "
       "1; pause(); return p; }"),
     "MLE"},
    {"FailedAssertion", "a.c", c("assert(1 == 2);"), "RE", {"SIGABRT", "aborted", "1 == 2"}},
    {"NullPointer",
     "a.c",
     c(R"(int* volatile p = 0; fputs("last words", stderr); return *p;)"),
     "RE",
     {"SIGSEGV", "segmentation fault", "last words"}},
    {"DivisionByZero",
     "a.c",
     c("volatile int zero = 0; return 7 / zero + raise(SIGFPE);"),
     "RE",
     {"SIGFPE", "division by zero"}},
    {"RightAnswerThenExit9", "a.c", c(R"(puts("42"); return 9;)"), "RE", {"exit code 9"}},
    {"RightAnswerThenExit137", "a.c", c(R"(puts("42"); return 137;)"), "RE", {"exit code 137"}},
    {"ExceptionInAJavaThread",
     "a.java",
     java("new Thread(() -> { throw new Error(); }).start();"),
     "RE",
     {"a thread crashed", "a.java:1"}},
    {"ExceptionInJavaScript", "a.js", "null.x", "RE", {"TypeError", "a.js:1"}},
    {"PythonPrintsAHugeInteger", "a.py", "print(len(str(10**5000)) - 4959)", "AC"},
    {"KillsItself", "a.c", c("raise(SIGKILL);"), "RE", {"SIGKILL"}},
    {"DeclaresMuchAndTouchesLittle", "a.c",
     c(R"(for (long i = 0; i < sizeof a; i += 4 << 20) a[i] = 1; puts("42");)",
       "volatile char a[1 << 30];"),
     "AC"},
    {"StreamsAnInputLargerThanMemory",
     "a.c",
     c(R"(char b[65536]; while (read(0, b, sizeof b) > 0) {} puts("42");)"),
     "AC",
     {},
     kSmallMemory,
     48},
    {"MapsAnInputLargerThanMemory",
     "a.c",
     c(R"(struct stat s; fstat(0, &s); volatile char* p = mmap(0, s.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
          for (long i = 0; i < s.st_size; ++i) p[i]; printf("%c2", p[0]);)"),
     "AC",
     {},
     kSmallMemory,
     48},
    {"CopiesAnInputLargerThanMemory",
     "a.c",
     c(R"(static char b[24 << 20]; if (read(0, b, sizeof b) > 0) puts("42");)"),
     "MLE",
     {},
     kSmallMemory,
     48},
    {"DeepRecursionInCpp", "a.cpp",
     "#include <cstdio>\nint f(int n) { volatile int v[8] = {n}; return n ? f(n - 1) + v[1] + 0 * "
     "v[0] : 42; }\n"
     "int main() { std::printf(\"%d\", f(1000000)); }",
     "AC"},
    {"DeepRecursionInJava", "a.java",
     java("System.out.println(f(1000000) - 999958);",
          "static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }"),
     "AC"},
    {"DeepRecursionInJavaScript", "a.js",
     "const f = (n) => (n ? 1 + f(n - 1) : 0); console.log(f(200000) - 199958);", "AC"},
    {"DeepRecursionInAPythonThread", "a.py",
     "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 28)\nf = "
     "lambda n: n and 1 + f(n - 1)\n"
     "threading.Thread(target=lambda: print(f(100000) - 99958)).start()",
     "AC"},
    {"TwoThreadsEachUnderTheLimit",
     "a.c",
     c(R"(pthread_t t; pthread_create(&t, 0, burn, 0); burn(0); pthread_join(t, 0); puts("42");)",
       "void* burn(void* p) { struct timespec t; do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); "
       "while (t.tv_nsec < 21e7); return p; }"),
     "TLE",
     {"CPU time"},
     kShortTime},
    {"SleepsForEver", "a.c", c("pause();"), "TLE", {"idled"}, kShortTime},
    {"ClosesItsOutputAndSpins",
     "a.c",
     c("close(1); close(2); for (;;) {}"),
     "TLE",
     {"used more than 300 ms"},
     kShortTime},
    {"IgnoresSignals",
     "a.c",
     c("signal(SIGXCPU, SIG_IGN); signal(SIGTERM, SIG_IGN); for (;;) {}"),
     "TLE",
     {},
     kShortTime},
    {"StopsItself", "a.c", c("raise(SIGSTOP);"), "TLE", {"idled"}, kShortTime},
    {"PrintsForEver", "a.c", c(R"(for (;;) puts("42");)"), "OLE"},
    {"PrintsForEverInPython", "a.py",
     "while True:\n    try: print('42' * 999)\n    except OSError: pass", "OLE"},
    {"PrintsForEverInJava", "a.java", java(R"(for (;;) System.out.println("42".repeat(999));)"),
     "OLE"},
    {"PrintsExactlyTheLimit", "a.c", c(R"(printf("%1048576d", 42);)"), "AC"},
    {"PrintsOneByteMore", "a.c", c(R"(printf("%1048577d", 42);)"), "OLE"},
    {"FloodsStandardError", "a.c",
     c(R"(static char b[1 << 20]; for (int i = 0; i < 100; ++i) fwrite(b, 1, sizeof b, stderr); puts("42");)"),
     "AC"},
    {"FloodsStandardErrorAndFails",
     "a.py",
     "import sys\nsys.stderr.write('debug\\n' * 10**6)\nsys.exit('the end')",
     "RE",
     {"the end"}},
    {"IgnoresItsInput", "a.c", c(R"(puts("42");)"), "AC", {}, kSmallMemory, 1},
    {"OpensDescriptorZero", "a.py", "print(open(0).read())", "AC"},
    {"ReadsDevStdin", "a.js", "console.log(require('fs').readFileSync('/dev/stdin', 'utf8'))",
     "AC"},
    {"FitsALimitSmallerThanTheHelper", "a.c", c(R"(puts("42");)"), "AC", {}, "memory: 2"},
    {"UsesATemporaryFile", "a.c",
     c(R"(FILE* f = tmpfile(); fputs("42", f); rewind(f); char s[9]; puts(fgets(s, 9, f));)"),
     "AC"},
    {"UsesATemporaryFileInPython", "a.py",
     "import tempfile\nwith tempfile.NamedTemporaryFile() as f, tempfile.TemporaryFile(): "
     "print(42)",
     "AC"},
    {"UsesATemporaryFileInJava", "a.java",
     java(R"(java.nio.file.Files.createTempFile("a", "b"); System.out.println(42);)"), "AC"},
    {"ShellPipelinesAndScripts", "a.sh", "echo 'cat <(cat)' >b; chmod +x b; touch b; cat | ./b",
     "AC"},
    {"PrintsEscapesAndStrayBytes", "a.c", c(R"(puts("\x1b[2J\xff");)"), "WA", {"\\x1b[2J\\xff"}},
    {"TwoMegabytesOfInitialisedData", "a.c",
     c(R"(printf("%d", a[0]);)", "volatile char a[2 << 20] = {42, [2000000] = 1};"), "AC"},
};

class VerdictOf : public testing::TestWithParam<std::tuple<Case, Mode>> {};

TEST_P(VerdictOf, Program) {
  const auto& [given, mode] = GetParam();
  CommandLine cli;
  if (const std::string obstacle = mode.imitate(cli); !obstacle.empty()) GTEST_SKIP() << obstacle;
  cli.files.write("problem/judge.yaml",
                  fmt::format("limits: {{{}}}\ntests: [{{files: 1.in}}]", given.limits));
  cli.files.write("problem/1.in", "42\n" + std::string(given.input_mebibytes * kMiB, '\n'));
  cli.files.write("problem/1.ans", "42\n");
  const Finished result = cli.grade({{given.file, given.source}});
  EXPECT_EQ(result.at("/submissions/0/verdict"), given.verdict) << result.out;
  EXPECT_EQ(result.at("/sandbox/isolation"), mode.isolation);
  EXPECT_EQ(result.exit_code, given.verdict == std::string("AC") ? 0 : 1);
  const std::string message = result.at("/submissions/0/tests/0/message");
  EXPECT_LT(message.size(), 1000);
  for (const std::string& part : given.message) EXPECT_THAT(message, HasSubstr(part));
}

INSTANTIATE_TEST_SUITE_P(, VerdictOf,
                         testing::Combine(testing::ValuesIn(kCases),
                                          testing::Values(kWithNamespaces, kWithLandlock)),
                         [](const auto& row) {
                           return fmt::format("{}With{}", std::get<Case>(row.param).name,
                                              std::get<Mode>(row.param).name);
                         });

TEST(BusyMachine, WaitingForACoreIsNotIdling) {
  CommandLine cli;
  cli.files.write("problem/judge.yaml", "limits: {time: 1s, wall: 900ms}\ntests:\n" +
                                            repeat("- {input: '', answer: ''}\n", 6));
  cli.files.write("a.c", c("while (clock() < CLOCKS_PER_SEC / 4) {}"));
  cli.program = "taskset";
  const Finished result = cli.run({"-c", std::to_string(sched_getcpu()), judge_binary(), "grade",
                                   "--json", "-j6", "problem", "a.c"});
  EXPECT_EQ(result.at("/submissions/0/verdict"), "AC") << result.out;
}

}  // namespace
}  // namespace judge::test
