#include "base/text.hpp"
#include "doctor/doctor.hpp"
#include "formats/load.hpp"
#include "handover/support.hpp"
#include "statement/statement.hpp"
#include "support/browser.hpp"
#include "typeset/tools.hpp"

namespace judge::test {
namespace {

using testing::ContainsRegex;

class Printing : public Handover {
 protected:
  void set_statement(const Files& files) const {
    set(changed({{"judge.yaml", kTwoSamples}, {"twice.c", kTwice}}, files));
  }

  [[nodiscard]] Finished print(const std::string& out, Words options = {},
                               const char* problem = "problem") const {
    options.insert(options.begin(), {"statement", problem, "--out", out});
    return cli.run(options);
  }

  /// The text of the HTML's body, on one line.
  [[nodiscard]] std::string printed_words(const Words& options = {}) const {
    const Finished result = print("out.html", options);
    if (result.exit_code != 0) return result.err;
    const std::string html = cli.files.read("out.html");
    std::string text;
    for (const std::string& part :
         split(html.substr(html.find("<body>"), html.find("<script>") - html.find("<body>")), '<'))
      text += ' ' + part.substr(std::min(part.find('>') + 1, part.size()));
    return on_one_line(text);
  }

  [[nodiscard]] std::string pdf_words() const {
    return on_one_line(shell("pdftotext -layout out.pdf -").out);
  }
};

TEST_F(Printing, ShowsLimitsAndSamplesButNoSecret) {
  set_statement({{"statement.md", "# Double\n\nText<!-- hint -->\n\n## Notes\n\nLast"}});
  EXPECT_EQ(
      printed_words({"--time-limit", "1500ms"}),
      "Double Time limit: 1.5 s Memory limit: 256 MiB Text Sample input 1 111 Sample output 1 "
      "222 Sample input 2 333 Sample output 2 666 Notes Last");
}

TEST_F(Printing, PutsEachSampleOnceWhereTheStatementWantsIt) {
  const std::string first = "Sample input 1 111 Sample output 1 222 ";
  const std::string second = "Sample input 2 333 Sample output 2 666";
  set_statement({{"statement.md", "a\n\n{{nextsample}}\n\nb"}});
  EXPECT_THAT(printed_words(), HasSubstr("a " + first + "b " + second));
  set_statement({{"statement.tex", "\\begin{Output}a\\remainingsamples b\\end{Output}"}});
  EXPECT_THAT(printed_words(), HasSubstr("a " + first + second + " b"));
  set_statement({{"statement.md", "## Samples\n```\n111\n```\nwhy\n## End"}});
  EXPECT_THAT(printed_words(), HasSubstr("Samples " + first + "why " + second + " End"));
  set_statement({{"statement.md", "## Examples\n```\n111\n```\ngives\n```\n222\n```"}});
  EXPECT_THAT(printed_words(), HasSubstr("Examples 111 gives 222 " + second));
}

TEST_F(Printing, AnInteractiveSampleIsAConversation) {
  set(changed(kModernInteractive, {{"data/sample/1.in", "21 hidden\n"},
                                   {"data/sample/1.ans", ""},
                                   {"submissions/accepted/twice.c", kTwice}}));
  EXPECT_THAT(printed_words(),
              AllOf(HasSubstr("Read Sample interaction 1 Write 21 42"), Not(HasSubstr("hidden"))));
  cli.files.write("problem/data/sample/1.interaction", "<5\n>10\n");
  EXPECT_THAT(printed_words(), HasSubstr("Write 5 10"));
}

TEST_F(Printing, PicksATranslationAndPrintsCreditsOnRequest) {
  set_statement({{"judge.yaml", kTwoSamples + "author: [A, B]\nsource: Cup"},
                 {"statement.en.md", "English"},
                 {"statement.ko.md", encode("# 두 배\r\n본문", "UTF-16")}});
  EXPECT_THAT(printed_words(), AllOf(HasSubstr("English"), Not(HasSubstr("Cup"))));
  EXPECT_THAT(printed_words({"--lang", "ko", "--credits"}),
              AllOf(HasSubstr("두 배 시간 제한: 2 s"), HasSubstr("본문 예제 입력 1"),
                    HasSubstr("출제: A, B 출처: Cup")));
  EXPECT_THAT(print("out.html", {"--lang", "sv"}).err, HasSubstr("no statement in \"sv\""));
}

TEST_F(Printing, RefusesWhatWouldBePrintedWrongAndKeepsTheOldFile) {
  cli.files.write("out.html", "old");
  set_statement({{"statement.md", "a\n\n![](gone.png)"}});
  EXPECT_THAT(printed_words(), HasSubstr("statement.md:3: the figure \"gone.png\" is missing"));
  EXPECT_THAT(errors(), ElementsAre("error missing-figure gone.png"));
  set_statement({{"statement.md", encode("통나무", "CP949")}});
  EXPECT_THAT(printed_words(), HasSubstr("--encoding"));
  EXPECT_EQ(cli.files.read("out.html"), "old");
  EXPECT_THAT(printed_words({"--encoding", "cp949"}), HasSubstr("통나무"));
  EXPECT_EQ(print("out.docx").exit_code, 2);
  set_statement({{"statement.md", "a"}, {"statement.pdf", "mine"}});
  EXPECT_EQ(print("problem/statement.pdf").exit_code, 2);
  EXPECT_EQ(cli.files.read("problem/statement.pdf"), "mine");
}

TEST_F(Printing, WithoutTypstSaysWhatToInstall) {
  set_statement({{"statement.md", "$x$"}});
  break_typst();
  const Finished result = print("out.pdf");
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, AllOf(HasSubstr("Typst"), HasSubstr("conda-forge typst")));
  EXPECT_EQ(print("out.html").exit_code, 0);
}

TEST_F(Printing, TheHtmlDrawsFormulasAndLoadsNothing) {
  if (Browser::find().empty()) GTEST_SKIP() << "a tool is missing: Chromium";
  set_statement({{"statement.md", "$x^2$ ![](a.svg) ![](https://example.org/a.png) </script>"},
                 {"a.svg", kSquare}});
  ASSERT_EQ(print("out.html").exit_code, 0);
  Browser browser;
  browser.own_addresses = {"data:"};
  browser.open(cli.files / "out.html");
  EXPECT_THAT(browser.texts("math msup"), ElementsAre("x2"));
  EXPECT_EQ(browser.value_of("[...document.images].map((each) => each.naturalWidth)"), "[40]");
  EXPECT_THAT(browser.troubles, IsEmpty());
}

TEST_F(Printing, ABookletInPdfHasATitlePageMathsFiguresAndKorean) {
  if (!can_print()) GTEST_SKIP() << kNoPrinter;
  set_statement({{"statement.md", R"(# Double
#panic("code") $1 \le n \le 10^9$ ![](a.svg)

$$\sum_{i=1}^n \left\lfloor \frac{a_i}{\sqrt[3]{2}} \right\rfloor = \binom{n}{k} \begin{cases} \overline{x} & \text{if so} \\ \hat y \end{cases}$$

| a | b |
|-|-|
| *c* | `d` |)"},
                 {"a.svg", kSquare}});
  ASSERT_EQ(print("figure.pdf").exit_code, 0);
  cli.files.write_all("second",
                      {{"judge.yaml", "tests: [{input: 1, answer: 1}]"},
                       {"statement.tex", R"(\problemname{통나무 옮기기}\illustration{.2}{f}{사진}
                                    본문에서 그림 \ref{f} 참고 \begin{figure}\includegraphics[scale=.1]{f}
                                    \caption{나무}\label{f}\end{figure}\begin{Input}첫째 줄\end{Input})"},
                       {"f.pdf", cli.files.read("figure.pdf")}});
  cli.files.write_all("third", {{"judge.yaml", "name: Old\ntests: [{input: 1, answer: 1}]"},
                                {"statement.pdf", cli.files.read("figure.pdf")}});
  cli.files.write("set.yaml",
                  "name: Spring cup\nstart: 2026-03-01 10:00\nproblems: [problem, second, third]");
  const Finished result = print("out.pdf", {"--json"}, "set.yaml");
  ASSERT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(result.each("/problems", "label"), ElementsAre("A", "B", "C"));
  EXPECT_THAT(pdf_words(),
              AllOf(HasSubstr("Spring cup Start: 2026-03-01 10:00"),
                    ContainsRegex("A Double 2 ?s 256 MiB 2 B 통나무 옮기기 .* 3 C Old .* 4"),
                    HasSubstr("#panic(\"code\") 1 ≤ 𝑛 ≤ 109"), HasSubstr("if so"),
                    HasSubstr("문제 B. 통나무 옮기기"), HasSubstr("그림 1 참고"),
                    ContainsRegex("Problem C. Old.*Double"), Not(HasSubstr("987654"))));
  ASSERT_EQ(print("out.html", {}, "set.yaml").exit_code, 0);
  EXPECT_THAT(cli.files.read("out.html"),
              AllOf(HasSubstr("src=\"data:image/png"), HasSubstr("href=\"#problem-2-ref-f\""),
                    Not(HasSubstr("application/pdf"))));
}

TEST_F(Printing, APdfNamesTheFormulaFigureOrCharacterThatItCannotShow) {
  if (!can_print()) GTEST_SKIP() << kNoPrinter;
  for (const auto& [text, message] :
       Files{{"$\\frak{$", "the formula \"\\frak{\" cannot be printed"},
             {"![](a.png)", "a.png cannot be shown"},
             {"\U000D1234", "no installed font has"}}) {
    set_statement({{"statement.md", text}, {"a.png", "no picture"}});
    EXPECT_THAT(print("out.pdf").err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(cli.files / "out.pdf"));
  }
}

TEST_F(Printing, AFigureInPdfIsAPictureOnTheWebPage) {
  if (!can_print()) GTEST_SKIP() << kNoPrinter;
  set_statement({{"statement.md", "a"}});
  ASSERT_EQ(print("figure.pdf").exit_code, 0);
  set_statement(
      {{"statement.tex", R"(\includegraphics[width=.5\textwidth]{tree}\includegraphics{bad})"},
       {"tree.pdf", cli.files.read("figure.pdf")},
       {"bad.pdf", "no PDF"}});
  const Problem problem = formats::load_problem(cli.files / "problem");
  execute::SandboxExecutor executor(
      {execute::isolation_setting(), cli.files.path(), judge_binary()});
  typeset::Tools tools(executor, cli.files.path());
  Words warnings;
  const statement::Statement shown = statement::read_statement(
      problem.origin.statements, *problem.origin.files, {"/f/", viewer_of_pdfs(tools, warnings)});
  EXPECT_THAT(shown.html, AllOf(HasSubstr(R"(src="/f/tree.pdf.svg" width="50%">)"),
                                HasSubstr(R"(href="/f/bad.pdf")")));
  EXPECT_THAT(read_user_file(shown.files.at(0), kMiB), HasSubstr("<svg"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("bad.pdf is only a download")));
}

TEST_F(Printing, TheDoctorTriesEachTool) {
  if (!can_print()) GTEST_SKIP() << kNoPrinter;
  const evaluate::ContextOptions options{
      .cache_folder = cli.files / "cache", .cache_size = kGiB, .helper = judge_binary()};
  const language::Languages languages(cli.files / "config");
  evaluate::Context context(languages, options);
  Words working;
  for (const HealthCheck& check : doctor::check_printing(context))
    working.push_back(check.status == HealthCheck::Status::kWorks ? check.name : check.detail);
  EXPECT_THAT(working, ElementsAre("typst", "formulas", "figures", "korean"));
}

}  // namespace
}  // namespace judge::test
