#include "base/text.hpp"
#include "support/packages.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

const std::string kCmsTask =
    "name: twice\ntitle: Twice\ntime_limit: 5\nmemory_limit: 256\ninfile: ''\noutfile: ''\n";

/// The validator holds the second subtask to numbers below 10.
const Files kCms{
    {"task.yaml", kCmsTask},
    {"gen/GEN",
     "#ST: 0\r\n#COPY: gen/example.txt\r\n\r\n# ST: 30\r\n#STNAME: small\r\n2 101\r\n3 102 # "
     "odd\r\n"
     "#ST: 70\r\n#STNAME: large\r\n#STDEP: small\r\n20 103\r\n"},
    {"gen/example.txt", "1\n"},
    {"gen/generator.sh", "echo $1"},
    {"gen/validator.sh",
     "read -r n < \"$1\"; [[ $n =~ ^[1-9][0-9]?$ ]] && (( $2 != 2 || n < 10 ))"},
    {"sol/solution.c", kTwice},
    {"sol/small.c", "// @check-accepted: small\n// @check-wrong-answer: l*\n" + kTwiceBelowTen},
    {"sol/template.c", "to be filled in"}};

// One less than the answer earns half.
const std::string kCmsChecker = R"(read -r answer < "$2"; read -r got < "$3"
if [[ $got == "$answer" ]]; then echo 1.0; echo translate:success >&2
elif [[ $got == $((answer - 1)) ]]; then echo 0.5; echo nearly >&2
else echo 0; fi)";

const std::string kCmsManager = R"(#include <stdio.h>
int main(int count, char** words) {
  FILE* in = fopen(words[1], "r"), * out = fopen(words[2], "w");
  long n, got = 0;
  fscanf(fopen("input.txt", "r"), "%ld", &n);
  fprintf(out, "%ld\n", n), fflush(out), fscanf(in, "%ld", &got);
  puts(got == 2 * n ? "1" : "0");
})";

const std::string kCmsStub = R"(#include <stdio.h>
long twice(long);
int main(int count, char** words) {
  FILE* in = fopen(words[1], "r"), * out = fopen(words[2], "w");
  long n;
  fscanf(in, "%ld", &n);
  fprintf(out, "%ld\n", twice(n));
})";

using Cms = Package;

TEST_F(Cms, GeneratesItsTestsAndPaysBySubtask) {
  set(kCms);
  EXPECT_THAT(results({kTwice, kTwiceBelowTen, printing("n == 3 ? 0 : 2 * n")}),
              ElementsAre("AC 100/100", "WA 30/100", "WA 0/100"));
  EXPECT_THAT(cli.run({"generate", "--json", "problem"}).each("/tests", "name"),
              ElementsAre("subtask1/000", "small/001", "small/002", "large/003"));
  EXPECT_THAT(errors(), IsEmpty());
  EXPECT_EQ(cli.run({"export", "problem", "--to", "judge", "--out", "copy"}).exit_code, 0);
  EXPECT_THAT(results({kTwiceBelowTen}, "copy"), ElementsAre("WA 30/100"));
  EXPECT_THAT(errors("copy"), IsEmpty());
}

TEST_F(Cms, TellsTheValidatorTheSubtaskAndHoldsSolutionsToTheirChecks) {
  set(changed(kCms, {{"gen/GEN", "#ST: 0\n1\n#ST: 100\n#STNAME: small\n12\n"},
                     {"sol/small.c", "// @check-accepted: small\n" + kTwiceBelowTen}}));
  EXPECT_THAT(errors(),
              ElementsAre("error invalid-input small/001", "error unexpected-verdict sol/small.c"));
}

TEST_F(Cms, ComparesLineByLineAndDefinesEval) {
  set(kCms);
  const std::string only_there = "#ifdef EVAL\n" + kTwice + "\n#endif";
  EXPECT_THAT(results({only_there, printing("2 * n", " %ld \\n\\n"), printing("2 * n", "\\n%ld")}),
              ElementsAre("AC 100/100", "AC 100/100", "WA 0/100"));
}

TEST_F(Cms, AddsUpBuiltTestsThatUseNamedFiles) {
  set({{"task.yaml", "nome_breve: twice\ntimeout: 5\nmemlimit: 64\nn_input: 2\ntotal_value: 10"},
       {"input/input0.txt", "1\n"},
       {"output/output0.txt", "2\n"},
       {"input/input1.txt", "11\n"},
       {"output/output1.txt", "22\n"}});
  const std::string with_files = replace_all(
      kTwiceBelowTen, "long n;",
      R"(long n; freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);)");
  EXPECT_THAT(results({with_files, kTwice}), ElementsAre("WA 5/10", "WA 0/10"));
}

TEST_F(Cms, TakesBuiltFilesAndSaysWhenTheyAreStale) {
  Files files = changed(
      kCms, {{"gen/GEN", "2 1\n3 2\n"}, {"input/input0.txt", "2\n"}, {"input/input1.txt", "30\n"}});
  files.erase("sol/small.c");
  set(files);
  EXPECT_THAT(results({kTwiceBelowTen}), ElementsAre("WA 50/100"));
  EXPECT_THAT(findings(), testing::Contains("warning stale-test tests/001"));
  set(changed(files, {{"gen/GEN", "2 1\n4 3\n3 2\n"}}));
  EXPECT_THAT(results({kTwiceBelowTen}), ElementsAre("AC 100/100"));
}

TEST_F(Cms, ReadsTheCreditThatItsCheckerPrints) {
  set(changed(kCms, {{"check/checker.sh", kCmsChecker}, {"check/checker", "\177ELF"}}));
  EXPECT_THAT(
      results({kTwice, printing("2 * n - (n == 2)"), printing("2 * n - (n > 9)"), printing("0L")}),
      ElementsAre("AC 100/100", "PC 50/100", "PC 65/100", "WA 0/100"));
  for (const char* faulty : {"echo fine", "echo 1.5", "echo 1; exit 1", ""}) {
    set(changed(kCms, {{"check/checker.sh", faulty}}));
    EXPECT_THAT(results({kTwice}), ElementsAre("JE 0/100")) << faulty;
  }
}

TEST_F(Cms, IsExportedWithItsCheckerAndItsMacro) {
  const Files checkers{{"check/checker.c", R"(#include <stdio.h>
int main(int count, char** words) {
  long answer = 0, got = 0;
  fscanf(fopen(words[2], "r"), "%ld", &answer), fscanf(fopen(words[3], "r"), "%ld", &got);
  puts(got == answer ? "1" : got == answer - 1 ? "0.5" : "0");
  return 0;
})"},
                       {"check/checker.py", R"(import sys
answer, got = (open(name, "rb").read().strip() for name in sys.argv[2:4])
print({answer: 1, b"%d" % (int(answer) - 1): 0.5}.get(got, 0)))"}};
  for (const auto& checker : checkers) {
    set(changed(kCms, {checker, {"sol/solution.c", "#ifdef EVAL\n" + kTwice + "\n#endif"}}));
    for (const std::string format : {"icpc", "polygon"}) {
      fs::remove_all(cli.files / format);
      const Finished sent = cli.run({"export", "problem", "--to", format, "--out", format});
      ASSERT_EQ(sent.exit_code, 0) << sent.err;
      EXPECT_THAT(results({kTwice, printing("2 * n - (n > 9)"), printing("0L")}, format),
                  ElementsAre("AC 100/100", "PC 65/100", "WA 0/100"))
          << format;
      EXPECT_THAT(errors(format), testing::IsEmpty()) << format;
    }
  }
}

TEST_F(Cms, NamesWhatOtherFormatsCannotHold) {
  const std::map<std::string, Files> features{
      {"an interactor of the protocol cms", {{"check/manager.c", kCmsManager}}},
      {"output-only problems", {{"task.yaml", kCmsTask + "output_only: true"}}}};
  for (const auto& [feature, files] : features) {
    set(changed(kCms, files));
    for (const char* format : {"icpc", "domjudge", "polygon"}) {
      const Finished sent = cli.run({"export", "problem", "--to", format, "--out", "out.zip"});
      EXPECT_EQ(sent.exit_code, 2);
      EXPECT_THAT(sent.err, HasSubstr(feature)) << format;
    }
  }
}

TEST_F(Cms, PrintsTheStatementsSourceWithoutItsEditorial) {
  set(changed(kCms, {{"testo/italian.tex", R"(\createsection{\Grader}{Grader di prova}
\makeatletter\renewcommand{\this@name}{x}\makeatother Raddoppia \includegraphics{asy/one.pdf}
\Grader Legge \inputfile. \Implementation \begin{multicols}{2}Ecco\end{multicols}
\Examples\begin{example}\exmpfile{twice.input0.txt}{twice.output0.txt}\end{example}
\begin{solution}Segreto\end{solution}\input{soluzione_en})"},
                     {"testo/soluzione_en.tex", "Segreto"},
                     {"testo/asy/one.asy", ""},
                     {"testo/twice.input0.txt", "444"},
                     {"testo/twice.output0.txt", "888"}}));
  const Finished printed = cli.run({"statement", "problem", "--out", "out.html"});
  ASSERT_EQ(printed.exit_code, 0) << printed.err;
  EXPECT_THAT(printed.err, AllOf(HasSubstr("Asymptote"), Not(HasSubstr("is not known"))));
  EXPECT_THAT(
      cli.files.read("out.html"),
      AllOf(HasSubstr("<h2>Grader di prova</h2><p>Legge <code>stdin</code>"),
            HasSubstr("<p>Ecco</p>"), HasSubstr("<pre>888</pre>"), Not(HasSubstr("Segreto"))));
  ASSERT_EQ(cli.run({"export", "problem", "--to", "icpc", "--out", "sent"}).exit_code, 0);
  EXPECT_THAT(cli.files.read("sent/problem_statement/problem.it.tex"),
              AllOf(HasSubstr("{Grader di prova}"), Not(HasSubstr("createsection")),
                    Not(HasSubstr("Segreto"))));
}

TEST_F(Cms, LinksGradersAndRulesOutOtherLanguages) {
  set(changed(kCms,
              {{"sol/grader.c", "#include \"twice.h\"\n" + printing("twice(n)")},
               {"sol/grader.py",
                "from twice import twice\nif __name__ == '__main__': print(twice(int(input())))"},
               {"sol/twice.h", "long twice(long);"},
               {"sol/solution.c", "long twice(long n) { return 2 * n; }"}}));
  const Finished result =
      cli.grade({{"a.c", "#include \"twice.h\"\nlong twice(long n) { return n + n; }"},
                 {"b.py", "def twice(n): return 2 * n"},
                 {"c.sh", "read n; echo $((2 * n))"}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "AC", "CE"));
}

TEST_F(Cms, StartsInAGraderThatHasNoMarkOfAMainFile) {
  if (const std::string missing = missing_tool_for("pascal"); !missing.empty())
    GTEST_SKIP() << missing;
  set(changed(kCms,
              {{"sol/grader.c", "long twice(long);\n" + printing("twice(n)")},
               {"sol/grader.py", "import twice\nprint(twice.twice(int(input())))"},
               {"sol/grader.pas", "uses twice; var n: longint; begin read(n); writeln(f(n)) end."},
               {"sol/alib.pas", "unit alib; interface const two = 2; implementation end."},
               {"sol/solution.c", "long twice(long n) { return 2 * n; }"}}));
  const Finished result =
      cli.grade({{"a.pas",
                  "unit twice; interface uses alib; function f(n: longint): longint;\n"
                  "implementation function f(n: longint): longint; begin f := two * n end; end."},
                 {"b.py", "def twice(n): return 2 * n\nif __name__ == '__main__': print(0)"}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "AC")) << result.out;
}

TEST_F(Cms, TalksWithAManagerThroughNamedPipesEitherWayRound) {
  const auto swapped = [](const std::string& text) {
    return replace_all(substitute(text, {{"words[1]", "argv[2]"}, {"words[2]", "argv[1]"}}),
                       "words", "argv");
  };
  for (const bool is_old : {false, true}) {
    set(changed(kCms, {{"check/manager.c", is_old ? swapped(kCmsManager) : kCmsManager},
                       {"sol/stub.c", is_old ? swapped(kCmsStub) : kCmsStub}}));
    EXPECT_THAT(results({"#include <stdio.h>\nlong twice(long n) { puts(\"7\"); fflush(stdout); "
                         "return 2 * n; }",
                         "long twice(long n) { return n < 10 ? 2 * n : 0; }",
                         "long twice(long n) { return *(volatile long*)0; }"}),
                ElementsAre("AC 100/100", "WA 30/100", "RE 0/100"));
  }
  EXPECT_EQ(cli.run({"export", "problem", "--to", "judge", "--out", "copy"}).exit_code, 0);
  EXPECT_THAT(results({"long twice(long n) { return 2 * n; }"}, "copy"), ElementsAre("AC 100/100"));
  set(changed(kCms, {{"check/manager.c", kCmsManager}}));
  EXPECT_THAT(results({kTwice}), ElementsAre("AC 100/100"));
}

TEST_F(Cms, ReadsCasesGen) {
  Files files =
      changed(kCms, {{"gen/cases.gen",
                      ": GEN default gen/generator.sh N\n: GEN plus gen/plus.sh\n"
                      ": VAL default gen/validator.sh\n: VAL odd gen/odd.sh $N\n"
                      ": CONSTRAINT 1 <= $N\n: SUBTASK 40 small\n: VAL odd\n3\n4\n"
                      ": SUBTASK 60 large\n: RUN plus \"1 + 20\" # 21\n: COPY gen/example.txt\n"},
                     {"gen/plus.sh", "echo $(($1))"},
                     {"gen/odd.sh", "(( $1 % 2 ))"}});
  set(files);
  EXPECT_THAT(results({kTwiceBelowTen}), ElementsAre("WA 40/100"));
  EXPECT_THAT(errors(), ElementsAre("error invalid-input small/001"));
}

TEST_F(Cms, TakesSubtasksThatTaskYamlStates) {
  set(changed(kCms, {{"task.yaml", kCmsTask + "score_type: GroupMin\nscore_type_parameters: [[10, "
                                              "'00[01]'], [20, '002|000'], [30, '.*']]"}}));
  EXPECT_THAT(results({printing("n == 3 ? 0 : 2 * n")}), ElementsAre("WA 10/60"));
}

TEST_F(Cms, GradesOutputFiles) {
  set(changed(kCms, {{"task.yaml", kCmsTask + "output_only: True"}}));
  cli.files.write_all(
      "mine", {{"output_000.txt", "2\n"}, {"output_001.txt", "4\n"}, {"output_002.txt", "6\n"}});
  EXPECT_EQ(cli.run({"grade", "--json", "problem", "mine"}).at("/submissions/0/score"), "30");
}

TEST_F(Cms, SavesAFoundTestIntoItsList) {
  set(changed(kCms, {{"task.yaml", kCmsTask + "n_input: 4\n"}}));
  ASSERT_EQ(cli.run({"generate", "problem"}).exit_code, 0);
  const std::string wrong = printing("n > 20 ? 0 : 2 * n");
  cli.files.write("wrong.c", wrong);
  const Finished result =
      cli.run({"stress", "problem", "wrong.c", "--save", "--json", "--seed", "1"});
  EXPECT_EQ(result.at("/saved/test"), "large/004") << result.err;
  EXPECT_TRUE(
      cli.files.read("problem/gen/GEN").ends_with("20 103\r\n#COPY: gen/manual/stress-1.in\r\n"));
  EXPECT_THAT(cli.files.read("problem/task.yaml"), HasSubstr("n_input: 5"));
  EXPECT_THAT(results({wrong}), ElementsAre("WA 30/100"));
  EXPECT_EQ(cli.run({"generate", "problem", "--check"}).exit_code, 0);
}

TEST_F(Cms, RefusesWhatItCannotJudgeByName) {
  const std::vector<std::pair<Files, const char*>> cases{
      {{{"check/checker", "\177ELF"}}, "without its source"},
      {{{"check/manager.c", kCmsManager}, {"task.yaml", kCmsTask + "num_processes: 2"}},
       "several processes"},
      {{{"check/controller.cpp", ""}}, "controller"},
      {{{"task.yaml",
         kCmsTask + "score_type: GroupThreshold\nscore_type_parameters: [[100, 4, 1]]"}},
       "GroupThreshold"},
      {{{"task.yaml", kCmsTask + "output_only_testcases: 1, 2"}}, "outputs for others"},
      {{{"task.yaml", "name: a\nmax_score: 5"}, {"managers/checker.py", ""}}, "Terry"},
      {{{"task.yaml", "name: a\nmemory_limit: 5"}}, "no time_limit"},
      {{{"gen/GEN", "1\n#ST: 5\n2\n"}}, "GEN:2: tests come before"},
      {{{"gen/GEN", "#ST: many\n2\n"}}, "GEN:1: a subtask's points"},
      {{{"gen/GEN", "#ST: 50\n#ST: 50\n2\n"}}, "GEN:1: the subtask \"subtask1\" has no tests"},
      {{{"gen/GEN", "#COPY: ../../../../../../etc/passwd\n"}}, "leads outside"},
      {{{"gen/cases.gen", ": SUBTAKS 5"}}, "cases.gen:1: unknown command"}};
  for (const auto& [files, message] : cases)
    EXPECT_THAT(refusal_of(changed(kCms, files)), HasSubstr(message));
  EXPECT_THAT(refusal_of({{"task.toml", "title = 'a'"}}), HasSubstr("task.toml"));
}

}  // namespace
}  // namespace judge::test
