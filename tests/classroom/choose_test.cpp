#include "classroom/choose_program.hpp"
#include "classroom/course.hpp"

namespace judge::test {
namespace {

constexpr auto kMainInC = "int main() {}";
constexpr auto kMainInJava = "class Main { public static void main(String[] a) { Util.run(); } }";

/// The files that would be compiled, the main one first, or why there are none.
std::string chosen_from(const Files& handed, const classroom::Exercise& exercise = {},
                        const char* language = nullptr) {
  static const language::Languages languages({});
  const Scratch files;
  files.write_all("work", handed);
  classroom::Unpacker unpacker(languages, files.path());
  const classroom::ChosenProgram chosen = classroom::choose_program(
      unpacker.files_of({{files / "work", "", "work"}}), exercise, languages,
      language != nullptr ? &languages.by_id(language) : nullptr);
  Words names;
  for (const SourceFile& file : chosen.work.sources) names.push_back(file.name);
  return names.empty() ? fmt::format("{}: {}", name_of(chosen.work.status), chosen.reason)
                       : join(names, " ");
}

TEST(Choosing, TakesAProgramWithWhatItNeedsAndNoMore) {
  EXPECT_EQ(chosen_from({{"a.py", "import util"},
                         {"util.py", "from pkg.deep import x"},
                         {"pkg/deep.py", "x = 1"},
                         {"pkg/__init__.py", ""},
                         {"test_a.py", "("}}),
            "a.py util.py pkg/deep.py pkg/__init__.py");
  EXPECT_EQ(chosen_from({{"src/a.c", "#include \"../include/b.h\"\nint main() { f(); }"},
                         {"include/b.h", "int f();"},
                         {"src/impl.c", "// int main() {}\nint f() {}"},
                         {"build/CMakeFiles/id.c", kMainInC},
                         {"src/impl_old.c", "int f() {}"},
                         {"src/junk.c", "junk"}}),
            "src/a.c src/impl.c include/b.h");
  EXPECT_EQ(chosen_from({{"p/Main.java", kMainInJava},
                         {"p/Util.java", "class Util { Part part; }"},
                         {"p/Util_old.java", "class Util {}"},
                         {"p/parts.java", "class Part {}"},
                         {"p/MainTest.java", "import org.junit.*;"}}),
            "Main.java Util.java parts.java");
  EXPECT_EQ(
      chosen_from(
          {{"a.js", "require('./lib/b.js')"}, {"lib/b.js", "1"}, {"node_modules/x/index.js", "2"}}),
      "a.js lib/b.js");
  EXPECT_EQ(chosen_from(
                {{"a.cpp", kMainInC}, {"gen.py", "print(1)"}, {"run.sh", "make"}, {"empty.c", ""}}),
            "a.cpp");
  EXPECT_EQ(chosen_from({{"a.py", "print(1)"}, {"copy/a (1).py", "print(1)"}}), "a.py");
}

TEST(Choosing, TellsAProgramFromWhatTriesItOut) {
  EXPECT_EQ(chosen_from({{"work.py", "print(1)"}, {"test.py", "import work"}}), "work.py");
  EXPECT_EQ(chosen_from({{"main.py", "import solution"}, {"solution.py", "print(1)"}}),
            "main.py solution.py");
  EXPECT_EQ(chosen_from({{"test.py", "import util"}, {"util.py", "print(1)"}}), "test.py util.py");
  EXPECT_EQ(chosen_from({{"Test.java", kMainInJava}, {"Util.java", "class Util {}"}}),
            "Test.java Util.java");
  for (const Files& files : {Files{{"main.py", "print(1)"}, {"trial.py", "import main"}},
                             Files{{"a.cpp", "int mian() {}"}, {"gen.py", "print(1)"}},
                             Files{{"a.sh", "echo 1"}, {"gen.py", "print(1)"}}})
    EXPECT_THAT(chosen_from(files), testing::StartsWith("ambiguous"));
}

TEST(Choosing, NeverGuessesBetweenTwoPrograms) {
  EXPECT_EQ(chosen_from({{"main.py", "print(1)"}, {"main_v2.py", "print(2)"}}),
            "ambiguous: cannot tell which of main.py, main_v2.py to grade");
  for (const Files& files :
       {Files{{"a.cpp", kMainInC}, {"a.py", "print(1)"}},
        Files{{"old/main.c", kMainInC}, {"new/main.c", "int\nmain\n(void) { return 0; }"}},
        Files{{"Main.java", kMainInJava}, {"Main2.java", std::string(kMainInJava) + "//"}}})
    EXPECT_THAT(chosen_from(files), testing::StartsWith("ambiguous"));
}

TEST(Choosing, FollowsPatternsStarterCodeAndTheLanguage) {
  const Files both{
      {"hw/Sum.py", "import util"}, {"hw/sort.py", "print(2)"}, {"hw/util.py", "x = 1"}};
  EXPECT_EQ(chosen_from(both, {.patterns = {"sum.*"}}), "Sum.py util.py");
  EXPECT_EQ(chosen_from(both, {.patterns = {"**/so*.py"}}), "sort.py");
  EXPECT_THAT(chosen_from(both, {.patterns = {"third.*"}}),
              testing::StartsWith("missing: no file matches third.*"));
  EXPECT_EQ(chosen_from({{"a/main.c", "#include \"u.h\"\nint main() {}"},
                         {"a/u.h", ""},
                         {"b/main.c", "#include \"u.h\"\nint main() {}"},
                         {"b/u.h", ""},
                         {"b/u.c", "int x;"}},
                        {.patterns = {"b/"}}),
            "main.c u.c u.h");
  EXPECT_EQ(chosen_from({{"given.py", "pass\n"}, {"mine.py", "print(1)"}},
                        {.starter = {{"given.py", "pass"}}}),
            "mine.py");
  EXPECT_EQ(chosen_from({{"a.cpp", kMainInC}, {"a.py", "print(1)"}}, {}, "pypy"), "a.py");
  EXPECT_EQ(chosen_from({{"answer.txt", "print(1)"}}, {}, "python"), "answer.txt");
}

TEST(Choosing, FindsTheFunctionOfAFunctionProblem) {
  classroom::Exercise exercise;
  exercise.problem.judging.kind = FunctionKind{{.name = "solution"}};
  EXPECT_EQ(chosen_from({{"main.cpp", "int solution(int);\nint main() {}"},
                         {"work.cpp", "int solution(int n) { return n; }"}},
                        exercise),
            "work.cpp");
  EXPECT_EQ(
      chosen_from({{"try.py", "from work import solution"}, {"work.py", "def solution(n): pass"}},
                  exercise),
      "work.py");
}

using Assignments = Course;

TEST_F(Assignments, GiveOneWeightedGradebook) {
  cli.files.write("square/judge.yaml", "tests: [{input: 3, answer: 9}]");
  cli.files.write("assignment.yaml", R"(version: 1
name: Week 1
problems:
  - {problem: problem, name: twice, weight: 25, files: ["twice.*", "double*"]}
  - {problem: square, weight: 7.5}
)");
  cli.files.write_all("class", {{"a/double it.c", "#include \"u.h\"\n"},
                                {"a/u.h", kDoublesInC},
                                {"a/square/x.py", kSquares},
                                {"b_twice.py", kSquares},
                                {"c/twice.py", kDoubles},
                                {"c/square.py", kSquares},
                                {"c/square.js", "1"},
                                {"d/twice.py", kDoubles},
                                {"d/second.py", kSquares}});
  const Finished result = grade_class("class", {"--report", "marks.csv"}, "assignment.yaml");
  EXPECT_THAT(rows_of(result), ElementsAre("a graded AC 32.5", "b graded WA 10",
                                           "c ambiguous SKIP 25", "d graded PC 25"));
  EXPECT_EQ(result.at("/submissions/3/notes/0"), "square: perhaps misnamed: second.py");
  EXPECT_THAT(result.each("/submissions/1/problems", "status"), ElementsAre("graded", "missing"));
  EXPECT_THAT(cli.files.read("marks.csv"),
              AllOf(HasSubstr("score,max_score,twice,square,"),
                    HasSubstr("\na,,graded,AC,32.5,32.5,25,7.5,c python,"),
                    HasSubstr("\nc,,ambiguous,,,32.5,25,,")));
  EXPECT_THAT(rows_of(cli.run({"grade", ".", "class/a", "--json"})),
              ElementsAre("a graded AC 32.5"));

  cli.files.write_all(
      "by problem",
      {{"twice/a.py", kDoubles}, {"square/a.py", kSquares}, {"square/b.py", kSquares}});
  cli.files.write("assignment.yaml", "problems: [{problem: problem, name: twice}, square]");
  EXPECT_THAT(rows_of(grade_class("by problem", {}, "assignment.yaml")),
              ElementsAre("a graded AC 200", "b graded PC 100"));
}

TEST_F(Assignments, ErrorsNameThePlaceAndTheCure) {
  const std::map<std::string, std::string> cases{
      {"version: 2\nproblems: [problem]", "1:10: this release reads assignments of version 1"},
      {"problems:\n- {problem: problem, wieght: 1}", "did you mean \"weight\"?"},
      {"problems:\n- {problem: problem, weight: -1}", "2:30: the weight must be a number"},
      {"problems: [nowhere]", "1:12: cannot read the problem"},
      {"problems: [problem, problem]", "two problems are called \"problem\""},
      {"problems: []", "list from 1 to 100 problems"},
      {"problems: [{problem: problem, starter: none.py}]", "cannot read"}};
  for (const auto& [text, message] : cases) {
    const fs::path file = cli.files.write("week.yaml", text);
    EXPECT_THAT(input_error_of([&] { std::ignore = classroom::load_assignment(file); }),
                HasSubstr(message));
  }
}

}  // namespace
}  // namespace judge::test
