#include "server/judge0/execute.hpp"

#include <csignal>
#include <set>

#include "base/text.hpp"
#include "server/judge0/language_ids.hpp"
#include "server/judge0/recipe.hpp"
#include "server/judge0/stored.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/modes.hpp"
#include "support/tools.hpp"
#include "support/zip.hpp"

namespace judge::server::judge0 {
namespace {

using namespace test;

constexpr int kBash = 46;
constexpr int kC = 50;
constexpr int kCpp = 54;
constexpr int kJava = 62;
constexpr int kNode = 63;
constexpr int kPython = 71;
constexpr int kRuby = 72;
constexpr int kRust = 73;

class Judge0Execute : public testing::Test {
 protected:
  evaluate::Context& context() {
    if (!opened) {
      opened.emplace(languages.emplace(files.path()),
                     evaluate::ContextOptions{.cache_folder = files / "cache",
                                              .cache_size = 100 * kMiB,
                                              .isolation = isolation,
                                              .helper = judge_binary()});
    }
    return *opened;
  }

  Result run(int language_id, const std::string& source, Payload payload = {}) {
    payload.language_id = language_id;
    payload.source_code = source;
    const Execution execution = execute(payload, context());
    verdict = execution.verdict;
    return result_from(stored_form(execution.result));
  }

  std::optional<sandbox::Isolation> isolation = execute::isolation_setting();
  Scratch files;
  std::optional<language::Languages> languages;
  std::optional<evaluate::Context> opened;
  Verdict verdict = Verdict::kSkip;
};

/// In each sandbox, since they enforce limits and show files in different ways.
class Judge0Sandboxed : public Judge0Execute,
                        public testing::WithParamInterface<sandbox::Isolation> {
 protected:
  void SetUp() override {
    CommandLine probe;
    const Mode& mode =
        GetParam() == sandbox::Isolation::kLandlock ? kWithLandlock : kWithNamespaces;
    if (const std::string lack = mode.imitate(probe); !lack.empty()) GTEST_SKIP() << lack;
    isolation = GetParam();
  }
};

INSTANTIATE_TEST_SUITE_P(, Judge0Sandboxed, testing::ValuesIn(sandbox::kSandboxes),
                         [](const auto& each) { return std::string(name_of(each.param)); });

constexpr auto kMisbehaver = R"(
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int dive(int depth) { volatile char pad[1024] = {1}; return depth ? dive(depth - 1) + pad[0] : 0; }
int main(int count, char** words) {
  int number = count > 2 ? atoi(words[2]) : 0;
  if (!strcmp(words[1], "exit")) return puts("42"), number;
  if (!strcmp(words[1], "raise")) raise(number);
  if (!strcmp(words[1], "spin")) while (clock() < number * (CLOCKS_PER_SEC / 1000)) {}
  if (!strcmp(words[1], "sleep")) pause();
  if (!strcmp(words[1], "dive")) dive(number);
  if (!strcmp(words[1], "fill")) for (;;) *(volatile char*)malloc(4000) = 1;
  if (!strcmp(words[1], "save")) freopen("file", "w", stdout);
  if (!strcmp(words[1], "print") || !strcmp(words[1], "save")) while (number--) putchar('x');
})";

TEST_P(Judge0Sandboxed, EachEndingHasItsStatus) {
  const auto ending = [&](const std::string& words, Payload payload = {}) {
    payload.command_line_arguments = words;
    return run(kC, kMisbehaver, payload);
  };
  EXPECT_EQ(ending("exit 0").status, StatusId::kAccepted);
  EXPECT_EQ(ending("exit 0", {.expected_output = "42 \r\n\n"}).status, StatusId::kAccepted);
  EXPECT_EQ(ending("exit 0", {.expected_output = ""}).status, StatusId::kWrongAnswer);
  EXPECT_EQ(verdict, Verdict::kWA);
  const Result exited = ending("exit 139", {.expected_output = "42"});
  EXPECT_EQ(exited.status, StatusId::kNonZeroExit);
  EXPECT_EQ(exited.message, "Exited with error status 139");
  EXPECT_EQ(exited.output, "42\n");
  for (const auto& [signal, status] : {std::pair{SIGSEGV, StatusId::kSigsegv},
                                       {SIGFPE, StatusId::kSigfpe},
                                       {SIGABRT, StatusId::kSigabrt},
                                       {SIGTERM, StatusId::kOtherRuntimeError}}) {
    const Result killed = ending("raise " + std::to_string(signal));
    EXPECT_EQ(killed.status, status);
    EXPECT_EQ(killed.run.value().exit_signal, signal);
  }

  const Result late = ending("spin 150", {.cpu_time_limit = 0.05});
  EXPECT_EQ(late.message, "Time limit exceeded");
  EXPECT_GE(late.run.value().cpu, std::chrono::milliseconds(140)) << "it had extra time";
  EXPECT_EQ(ending("spin 99000", {.cpu_time_limit = 0.05, .cpu_extra_time = 0}).status,
            StatusId::kTimeLimitExceeded);
  EXPECT_EQ(ending("spin 50", {.cpu_time_limit = 0}).status, StatusId::kAccepted);
  EXPECT_EQ(ending("sleep", {.wall_time_limit = 0.1}).message, "Time limit exceeded (wall clock)");

  const Result filled = ending("fill", {.memory_limit = 20'000});
  EXPECT_EQ(verdict, Verdict::kMLE);
  EXPECT_EQ(filled.status, StatusId::kNonZeroExit);
  EXPECT_EQ(filled.run.value().exit_code, 137);
  EXPECT_THAT(filled.message, testing::StartsWith("Memory limit exceeded"));
  EXPECT_EQ(ending("dive 20000").status, StatusId::kAccepted);
  EXPECT_EQ(ending("dive 20000", {.stack_limit = 8000}).status, StatusId::kSigsegv);

  EXPECT_EQ(ending("print 2048", {.max_file_size = 2}).status, StatusId::kAccepted);
  const Result flooded = ending("print 2049", {.max_file_size = 2});
  EXPECT_EQ(flooded.status, StatusId::kSigxfsz);
  EXPECT_EQ(flooded.output, repeat("x", 2048));
  EXPECT_EQ(ending("save 2048", {.max_file_size = 2}).status, StatusId::kAccepted);
  EXPECT_EQ(ending("save 9000", {.max_file_size = 2}).status, StatusId::kSigxfsz);
}

TEST_P(Judge0Sandboxed, StreamsKeepEveryByte) {
  const std::string bytes = std::string("\0\xff\r\n", 4) + repeat("long ", 10'000);
  const Result apart =
      run(kBash, "cat >&2; echo \"$1|$2\"", {.input = bytes, .command_line_arguments = "'a b' *"});
  EXPECT_EQ(apart.errors, bytes);
  EXPECT_EQ(apart.output, "a b|*\n");
  const Result merged =
      run(kBash, "echo 1; echo 2 >&2; echo 3", {.redirect_stderr_to_stdout = true});
  EXPECT_EQ(merged.output, "1\n2\n3\n");
  EXPECT_EQ(merged.errors, "");
}

TEST_P(Judge0Sandboxed, EachRunStartsAmongItsOwnFiles) {
  const std::string zip = zip_of({{"data/in.txt", "old\n"},
                                  {"tool", "#!/bin/sh\necho tool\n"},
                                  {"large", repeat("x", 5000)},
                                  {"script.sh", "echo impostor"}});
  const Result result =
      run(kBash, "read -r line; echo $line >>data/in.txt; cat data/in.txt; ./tool; wc -c <large",
          {.input = "new\n", .additional_files = zip, .number_of_runs = 3, .max_file_size = 1});
  EXPECT_EQ(result.output, "old\nnew\ntool\n5000\n") << result.errors;
}

TEST_P(Judge0Sandboxed, AMultiFileProgramBuildsAndStartsItself) {
  Files project{{"compile", "/usr/local/gcc-9.2.0/bin/gcc -static src/*.c -o out/a && echo built"},
                {"run", "chmod +x out/a && out/a; python3 -c 'print(input())'"},
                {"out/", ""},
                {"src/a.c", "int puts(const char*); int main() { puts(\"from C\"); }"}};
  const auto result_of = [&] {
    return run(kMultiFile, "", {.input = "from Python", .additional_files = zip_of(project)});
  };
  const Result result = result_of();
  EXPECT_EQ(result.output, "from C\nfrom Python\n") << result.errors;
  EXPECT_EQ(result.compile_output, "built\n");
  project["compile"] = "echo broken; exit 1";
  EXPECT_EQ(result_of().status, StatusId::kCompilationError);
  project = {{"run", "echo alone"}};
  EXPECT_EQ(result_of().output, "alone\n");
  project = {{"other", ""}};
  EXPECT_EQ(result_of().status, StatusId::kNonZeroExit);
}

TEST_P(Judge0Sandboxed, AMultiFileProgramKeepsTheLinksAndEmptyFoldersThatItMade) {
  const std::string zip = zip_of(
      {{"compile", "mkdir -p out/empty lib; echo text >lib/a.1; ln -s a.1 lib/a; ln -s lib alias"},
       {"run", "cat alias/a; readlink lib/a; echo new >out/empty/file; ls -A out/empty"}});
  const Result result = run(kMultiFile, "", {.additional_files = zip});
  EXPECT_EQ(result.output, "text\na.1\nfile\n") << result.compile_output << result.errors;
}

TEST_P(Judge0Sandboxed, ProcessesAreAllowedUpToTheLimit) {
  const std::string source =
      "import os, time\nfor _ in range(8):\n  if os.fork() == 0: time.sleep(9); os._exit(0)\n";
  EXPECT_EQ(run(kPython, source, {.memory_limit = 512'000}).status, StatusId::kAccepted);
  run(kPython, source, {.memory_limit = 512'000, .max_processes_and_or_threads = 3});
  EXPECT_EQ(verdict, Verdict::kRE);
}

TEST_F(Judge0Execute, PlainTextAndExecutablesNeedNoCompiler) {
  EXPECT_EQ(run(kPlainText, "some text").output, "some text");
  EXPECT_EQ(run(kPlainText, repeat("한", 400), {.max_file_size = 1}).output, repeat("한", 341));
  EXPECT_EQ(
      run(kExecutable, read_whole(open_file("/bin/echo")), {.command_line_arguments = "hi"}).output,
      "hi\n");
  EXPECT_EQ(run(kExecutable, std::string("\x7f"
                                         "ELF\0junk",
                                         9))
                .status,
            StatusId::kNonZeroExit);
}

TEST_F(Judge0Execute, PythonImportsItsModulesAndFailsAtRunTime) {
  EXPECT_EQ(
      run(kPython, "import lib; print(lib.X)", {.additional_files = zip_of({{"lib.py", "X = 7"}})})
          .output,
      "7\n");
  const Result broken = run(kPython, "print(");
  EXPECT_EQ(broken.status, StatusId::kNonZeroExit);
  EXPECT_THAT(broken.errors, AllOf(HasSubstr("script.py"), HasSubstr("SyntaxError")));
  EXPECT_THAT(run(kPython, "bytearray(1 << 62)").message, HasSubstr("Memory limit exceeded"));
}

TEST_F(Judge0Execute, CompilerOptionsReachOnlyTheirOwnSubmission) {
  const std::string source =
      "#include <math.h>\n#include \"x.h\"\nvolatile double v = 4; int main() { return sqrt(v) + "
      "X; }";
  const Files extra{{"x.h", "#ifndef X\n#define X 0\n#endif"}, {"y.c", "int y() { return 9; }"}};
  const auto with = [&](const char* options) {
    return run(kC, source, {.additional_files = zip_of(extra), .compiler_options = options});
  };
  const Result refused = with("--no-such-option");
  EXPECT_EQ(refused.status, StatusId::kCompilationError);
  EXPECT_THAT(refused.compile_output, HasSubstr("--no-such-option"));
  EXPECT_FALSE(refused.run);
  EXPECT_EQ(with("-w '-DX=y()' y.c").run.value().exit_code, 11);
  EXPECT_EQ(with("-fsyntax-only").status, StatusId::kNonZeroExit);
  EXPECT_EQ(with("").run.value().exit_code, 2);
}

TEST_F(Judge0Execute, ManyFoldersDoNotOverflowTheCompilersCommand) {
  Files folders;
  for (int i = 0; i < 600; ++i) folders[std::to_string(i) + repeat("x", 240) + '/'];
  EXPECT_EQ(run(kC, "int main() {}", {.additional_files = zip_of(folders)}).status,
            StatusId::kAccepted);
}

TEST_F(Judge0Execute, CppThatJudge0sOlderStandardTakesCompiles) {
  const std::string source = "int concept; int main() { return concept; }";
  EXPECT_EQ(run(kCpp, source).status, StatusId::kAccepted);
  EXPECT_THAT(run(kCpp, source, {.compiler_options = "-std=c++20"}).compile_output,
              HasSubstr("main.cpp:1:"));
  EXPECT_EQ(verdict, Verdict::kCE);
}

TEST_F(Judge0Execute, ASourceThatFailedIsNotCompiledForEachTest) {
  context().compiler.forget_failures();
  const std::string zip = zip_of({{"compile", "date +%N; exit 1"}});
  std::set<std::string> logs;
  for (const char* input : {"1", "2", "3", "4"})
    logs.insert(run(kMultiFile, "", {.input = input, .additional_files = zip}).compile_output);
  EXPECT_THAT(logs, Each(testing::MatchesRegex("[0-9]+\n")));
  EXPECT_LT(logs.size(), 4U);
}

TEST_F(Judge0Execute, JavaRunsUnderTheDefaultLimits) {
  if (const std::string lack = missing_tool_for("java"); !lack.empty()) GTEST_SKIP() << lack;
  const std::string zip = zip_of({{"Lib.java", "class Lib { static int x() { return 7; } }"}});
  const Result result =
      run(kJava,
          "public class Main { public static void main(String[] a) { System.out.print(Lib.x() + "
          "a[0]); } }",
          {.additional_files = zip, .compiler_options = "-g", .command_line_arguments = "up"});
  EXPECT_EQ(result.output, "7up") << result.compile_output << result.errors;
}

TEST_F(Judge0Execute, NodeRunsScriptsAndModules) {
  if (const std::string lack = missing_tool_for("javascript"); !lack.empty()) GTEST_SKIP() << lack;
  for (const std::string start : {"const fs = require('fs');", "import fs from 'fs';"}) {
    const Result result =
        run(kNode, start + "console.log(fs.readFileSync('/dev/stdin') + '!')", {.input = "hi"});
    EXPECT_EQ(result.output, "hi!\n") << result.errors;
  }
  EXPECT_EQ(run(kNode, "function f() { f() } try { f() } catch {}", {.stack_limit = 8000}).status,
            StatusId::kAccepted);
}

TEST_F(Judge0Execute, RustTakesOptionsThatItWouldRefuseTwice) {
  if (const std::string lack = missing_tool_for("rust"); !lack.empty()) GTEST_SKIP() << lack;
  const Result result = run(kRust, "fn main() { let async = 1; print!(\"{}\", async) }",
                            {.compiler_options = "-O --edition 2015"});
  EXPECT_EQ(result.output, "1") << result.compile_output;
}

TEST_F(Judge0Execute, AMissingOrBrokenToolchainIsTheJudgesFault) {
  files.write("languages.yaml", R"(
languages:
  ruby: {extensions: [.rb], tools: {no-such-ruby: {}}, run: "{no-such-ruby} {src}/{entry}"}
  bash: {run: "{bash} --no-such-option {src}/{entry}"}
)");
  EXPECT_THROW(run(kRuby, "puts 1"), JudgeError);
  EXPECT_THROW(run(kBash, "true"), JudgeError);
}

TEST(Judge0Scripts, LoseOnlyTheFoldersOfVersionedTools) {
  EXPECT_EQ(without_tool_folders("/usr/local/openjdk13/bin/java; /usr/local/go-1.13.5/bin/go"),
            "java; go");
  const std::string others =
      "/usr/local/bin/x /usr/local/gcc-9.2.0/lib64 /usr/local/go/bin/go /usr/local/";
  EXPECT_EQ(without_tool_folders(others), others);
}

}  // namespace
}  // namespace judge::server::judge0
