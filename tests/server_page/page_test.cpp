#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "server_page/site.hpp"

namespace judge::test {
namespace {

using testing::Contains;
using WebPage = Site;

TEST_F(WebPage, TakesTheOutputsOfAnOutputOnlyProblem) {
  add_problem("twice", {{"judge.yaml", std::string(kTwiceYaml) + "output_only: true"}});
  visit("problems/twice", "#outputs");
  browser->choose_file("#outputs", server.line.files.write("small-01.out", "4\n"));
  follow("#submit-outputs", "#verdict", "40");
  EXPECT_EQ(download("#handed-in", "twice.out"), "4\n");
}

TEST_F(WebPage, LeadsFromTheListToAVerdictAndBack) {
  visit("", ".problems");
  follow(".problems a", "h1", "Twice");
  EXPECT_THAT(browser->texts(".facts"),
              ElementsAre("Time limit 2 s · Memory limit 64 MiB · 3 tests · 100 points"));
  EXPECT_THAT(browser->texts(".statement h1"), IsEmpty());
  EXPECT_THAT(browser->texts(".statement math mrow"), Contains("n≤105"));
  EXPECT_THAT(browser->texts("#language option"), AllOf(Contains("C"), Not(Contains("Java"))));
  follow("#submit", ".error", "Write your code");

  // As on plain http.
  browser->value_of(
      "delete Navigator.prototype.clipboard, addEventListener('copy', (event) => "
      "(window.copied = event.clipboardData.getData('text/plain')))");
  follow(".samples .link", ".samples .link", "Copied");
  EXPECT_EQ(browser->value_of("copied"), "3\n");

  submit("print(int(input()) ** 2)");
  browser->wait_for("#verdict", "Wrong answer");
  EXPECT_THAT(browser->texts(".failure pre"), ElementsAre("3\n", "6\n", HasSubstr("9")));
  EXPECT_THAT(browser->texts("#verdict span"), ElementsAre("40/100"));
  EXPECT_THAT(browser->texts(".groups tbody tr"), Contains("smallaccepted40/40"));
  EXPECT_THAT(browser->texts("main").at(0), Not(HasSubstr("155554")));
  EXPECT_THAT(browser->texts("#source"), ElementsAre("print(int(input()) ** 2)\n"));

  browser->value_of("history.back()");
  browser->wait_for(".history", "wrong answer");
  submit("print(");
  browser->wait_for("#log", "SyntaxError");
  follow("#edit", "#code");
  EXPECT_EQ(code(), "print(");
  browser->type("#code", kTwice);
  browser->reload();
  browser->wait_for("#code");
  EXPECT_EQ(language_and_code(), std::string("python") + kTwice);
  follow("#submit", "#verdict", "Accepted100/100");

  visit("submissions/none", "h1");
  EXPECT_THAT(browser->texts("main :is(h1, p)"),
              ElementsAre("Not found", "There is no such submission, or it is someone else's."));
}

TEST_F(WebPage, DrawsFormulasAndShowsTheSourceOfWrongOnes) {
  add_problem("maths",
              {{"judge.yaml", "tests: [{input: 1, answer: 2}]"},
               {"statement.tex", R"(\newcommand{\most}{50} $\frac{a}{\most}$ $\mathbb{AZ}$ $1\\2$
                           \begin{equation}\label{e}\mbox{<b>}\end{equation} $\unknown<i>$
                           $\href{https://example.org}{a}$)"}});
  visit("problems/maths", ".statement math");
  EXPECT_THAT(browser->texts("mfrac > *"), ElementsAre("a", "50"));
  EXPECT_THAT(browser->texts("mtr"), ElementsAre("1", "2"));
  EXPECT_THAT(browser->texts("[mathvariant=double-struck]"), ElementsAre("𝔸", "ℤ"));
  EXPECT_THAT(browser->texts("math[display=block] mtext"), ElementsAre("<b>"));
  EXPECT_THAT(browser->texts(".tex code"), Contains(R"(\unknown<i>)"));
  EXPECT_THAT(browser->texts(".statement :is(b, i, [href])"), IsEmpty());
}

TEST_F(WebPage, FitsAStatementToAPhoneAndFollowsItsLinks) {
  add_problem("wide", {{"judge.yaml", "tests: [{input: 1, answer: 2}]"},
                       {"a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='8'/>"},
                       {"statement.md", R"(![a](a.svg)

| Subtask | Points | Constraints on $n$ | Time limit | Additional remarks |
|---|---|---|---|---|
| unrestricted | 60 | $1 \le n, m, k \le 200000$ | 2 seconds | None whatsoever |
)"}});
  // The forms in which the API gives sizes and references.
  browser->call("Page.addScriptToEvaluateOnNewDocument", {{"source", R"(
    const real = fetch;
    window.fetch = async (address, options) => {
      const response = await real(address, options);
      if (!address.endsWith("/wide")) return response;
      const problem = await response.json();
      const src = "src='/v1/problems/wide/files/a.svg'";
      problem.statement.html = `<p><a href="#code">1</a></p>${"<p>line</p>".repeat(60)}
        <p><span id="code"></span><img ${src} width="50%"><img ${src} data-scale="0.5"></p>
        ${problem.statement.html}`;
      return Response.json(problem);
    })"}});
  browser->resize(340, 700);
  visit("problems/wide", ".statement .listed");
  expect_fit();
  EXPECT_THAT(browser->texts(".listed td:nth-child(2) > *"), ElementsAre("Points", "60"));
  browser->wait_until(
      "(([half, scaled]) => Math.abs(2 * half.width - half.parentNode.clientWidth) < 2 && "
      "scaled.width === 40)(document.querySelectorAll('.statement img'))");
  browser->click(".statement a");
  EXPECT_EQ(browser->value_of("location.hash"), "#/problems/wide");
  browser->wait_until("document.querySelector('.statement img').getBoundingClientRect().y < 700");
  EXPECT_EQ(browser->texts("#code").size(), 1);
}

TEST_F(WebPage, SendsAFileByteForByteAndOnlyOnce) {
  const std::string source = encode(std::string("# 두 배\r\n") + kTwice, "CP949");
  visit("problems/twice", "#code");
  EXPECT_EQ(browser->value_of("language.value"), "c");
  browser->choose_file("#file", server.line.files.write("My Work.PY", source));
  browser->wait_for(".origin", "My Work.PY");
  browser->select("#encoding", "windows-949");
  EXPECT_EQ(language_and_code(), std::string("python# 두 배\n") + kTwice);

  // The server takes each request, and first a proxy's error comes back, then nothing.
  browser->value_of(R"(
    const real = fetch;
    let isBusy = true;
    window.fetch = (...all) => real(...all).then(() => {
      if (isBusy) return new Response("<html>", {status: 502});
      throw new TypeError();
    }))");
  browser->click("#submit");
  browser->click("#submit");
  browser->wait_for("#retry-notice", "not answering properly. Trying again");
  browser->value_of("isBusy = false");
  browser->wait_for("#retry-notice", "cannot be reached");
  EXPECT_EQ(browser->value_of("dispatchEvent(new Event('beforeunload', {cancelable: true}))"),
            "false");
  browser->open_tab();
  visit("problems/twice", "#unconfirmed:not([hidden])");
  follow("#submit", "#verdict", "Accepted");
  EXPECT_THAT(browser->texts("#source").at(0), HasSubstr("두 배"));
  browser->value_of("history.back()");
  browser->wait_for("#unconfirmed[hidden]");
  follow("#submit", "#messages", "My Work.PY as you have already submitted it");
  ASSERT_EQ(submissions().size(), 1);
  EXPECT_EQ(server.get("/v1/submissions/" + submissions()[0].value("id", "") + "/source").body,
            source);
}

TEST_F(WebPage, SaysThatAFileIsNotUtf8AndOffersEncodings) {
  add_problem("size", {{"judge.yaml", "tests: [{input: 1, answer: Größe}]"}});
  const fs::path file = server.line.files.write("size.py", encode("print('Größe')", "CP1252"));
  visit("problems/size", "#code");
  EXPECT_EQ(browser->value_of("encoding.checkVisibility()"), "false");
  browser->choose_file("#file", file);
  browser->wait_for(".origin", "size.py");
  EXPECT_EQ(browser->value_of("encoding.checkVisibility()"), "true");
  const std::string names = browser->value_of(
      "[...encoding.options].slice(1).map(({value}) => (new TextDecoder(value), value)).join()");
  for (const std::string& name : split(names, ',')) EXPECT_TRUE(is_known_encoding(name)) << name;
  follow("#submit", "#summary .note", "size.py:1:10: this file is not UTF-8");

  browser->value_of("history.back()");
  browser->wait_for("#encoding");
  browser->select("#encoding", "windows-1252");
  follow("#submit", "#verdict", "Accepted");
  EXPECT_THAT(browser->texts("#source"), ElementsAre("print('Größe')\n"));
}

TEST_F(WebPage, TakesADroppedFileAndSubmitsOnCtrlEnter) {
  visit("problems/twice", "#code");
  browser->drop_file("#code", server.line.files.write("dropped.py", kTwice));
  browser->wait_for(".origin", "dropped.py");
  EXPECT_EQ(language_and_code(), std::string("python") + kTwice);
  browser->click("#code");
  browser->press("Ctrl+Enter");
  browser->wait_for("#verdict", "Accepted");
  ASSERT_EQ(submissions().size(), 1);
  EXPECT_EQ(server.await(submissions()[0]["id"])["result"]["submissions"][0]["path"], "dropped.py");
}

TEST_F(WebPage, ShowsTestsAsTheyFinishAndOutlastsARestart) {
  add_problem("sleep", {{"judge.yaml",
                         "limits: {time: 300s}\ntests: [{input: 0, answer: 0}, {input: 250, "
                         "answer: 0}]"}});
  visit("problems/sleep", "#code");
  submit("import time\ntime.sleep(int(input()))\nprint(0)");
  browser->wait_for("#summary", "1 of 2 tests finished");
  EXPECT_THAT(browser->texts("#verdict"), ElementsAre("Running"));

  server.stop(SIGKILL);
  browser->wait_for("#retry-notice", "The server cannot be reached");
  server.start();
  browser->wait_for("#retry-notice:empty");
  browser->wait_for("#summary", "1 of 2 tests finished");
  EXPECT_THAT(browser->texts(".marks .mark"), ElementsAre("✓"));
}

TEST_F(WebPage, SaysHowAProblemIsToBeSolved) {
  add_problem("sum", {{"judge.yaml",
                       "function: {name: add, arguments: {a: int, b: 'int[]'}, returns: int}\n"
                       "tests: [{input: \"1\\n[2]\", answer: 3}]"}});
  add_problem("files",
              {{"judge.yaml", "io: {input: a.in, output: a.out}\ntests: [{input: 1, answer: 2}]"}});
  visit("problems/sum", ".notes");
  EXPECT_THAT(browser->texts(".notes code"), ElementsAre("add(a: int, b: int[]) → int"));
  EXPECT_THAT(browser->texts(".statement"), ElementsAre(HasSubstr("without a statement")));
  visit("problems/files", ".notes");
  EXPECT_THAT(browser->texts(".notes code"), ElementsAre("a.in", "a.out"));

  // Neither has points.
  EXPECT_THAT(browser->texts(".facts"), ElementsAre(testing::EndsWith("Every test must pass")));
  submit("print(2, file=open('a.out', 'w'))");
  browser->wait_for("#verdict", "Accepted");
  EXPECT_THAT(browser->texts("#verdict"), ElementsAre("Accepted"));
  follow("#to-submissions", ".history");
  EXPECT_THAT(browser->texts(".history th"), Not(Contains("Score ")));
  follow("#to-problems", ".problems");
  EXPECT_THAT(browser->texts(".problems td:last-child"), ElementsAre("", "", "100"));
}

TEST_F(WebPage, StartsWithTheStarterCodeAndNeverLosesTypedCode) {
  add_problem("sort", {{"judge.yaml", R"(languages: [python, javascript]
function: {name: order, arguments: {a: 'int[]', n: long}, returns: void, changes: a}
groups: [{name: all, sample: true, tests: [{input: 'a = [2,1], n = 9', answer: [1, 2]}]}])"}});
  const auto choose = [&](const std::string& language) {
    browser->select("#language", language);
    return code();
  };
  visit("problems/sort", "#signature pre");
  EXPECT_THAT(code(), HasSubstr("def order(self, a: List[int], n: int)"));
  EXPECT_THAT(browser->texts(".samples pre"), ElementsAre("a = [2,1]\nn = 9\n", HasSubstr("[1,")));
  EXPECT_THAT(browser->texts(".samples h4"), ElementsAre("Arguments", "a after the call"));
  const std::string starter = choose("javascript");
  EXPECT_THAT(starter, HasSubstr("var order = function(a, n) {"));
  EXPECT_THAT(browser->texts("#signature p"), ElementsAre(HasSubstr("BigInt")));

  browser->type("#code", "def order(a, n): a.sort()");
  EXPECT_EQ(choose("python"), "def order(a, n): a.sort()");
  EXPECT_THAT(browser->texts("#signature pre"), ElementsAre(HasSubstr("def order(self")));
  browser->reload();
  browser->wait_for("#code");
  EXPECT_EQ(choose("javascript"), "def order(a, n): a.sort()");
  browser->click("#starter");
  EXPECT_EQ(code(), starter);
  EXPECT_THAT(browser->texts("#earlier pre"), ElementsAre("def order(a, n): a.sort()"));

  // Starter code that was submitted is still not the user's own.
  follow("#submit", "#verdict", "Wrong answer");
  follow("#edit", "#code");
  EXPECT_THAT(choose("python"), HasSubstr("class Solution:"));
}

TEST_F(WebPage, ShowsTheSampleOfAClassAsCalls) {
  add_problem("box", {{"judge.yaml", R"(
class: {name: Box, constructor: {a: long, b: 'string[]'}, methods: {get: {returns: long}}}
groups:
  - name: all
    sample: true
    tests:
      - input: |
          ["Box", "get"]
          [[9007199254740993, ["],\""]], []]
        answer: [null, 9007199254740993])"}});
  visit("problems/box", ".calls");
  EXPECT_THAT(browser->texts(".calls td"), ElementsAre(R"(new Box(9007199254740993, ["],\""]))",
                                                       "null", "get()", "9007199254740993"));
  submit("class Box:\n  def __init__(self, a, b): pass\n  def get(self): return 5");
  browser->wait_for(".failure .calls");
  EXPECT_THAT(browser->texts(".calls tbody tr:last-child td"),
              ElementsAre("get()", "9007199254740993", "5"));
}

TEST_F(WebPage, PagesThroughProblemsSubmissionsAndTests) {
  for (int i = 0; i < 10; ++i)
    add_problem(fmt::format("p{}", i), {{"judge.yaml", "tests: [{input: 1, answer: 2}]"}});
  std::string many = "tests:\n";
  for (int i = 0; i < 500; ++i) many += fmt::format("  - {{input: {}, answer: 0}}\n", i);
  add_problem("many", {{"judge.yaml", many}});
  browser->call("Page.addScriptToEvaluateOnNewDocument",
                {{"source",
                  "const real = fetch; window.fetch = (address, options) => "
                  "real(address.replace('limit=500', 'limit=2'), options)"}});
  visit("", ".problems");
  EXPECT_EQ(browser->texts(".problems a").size(), 12);
  browser->type("[type=search]", "TWI");
  EXPECT_THAT(browser->texts(".problems a"), ElementsAre("Twice"));

  const std::string id = server.submit("many", "a.py", "print(int(input() == '1'))");
  visit("submissions/" + id, "#verdict.WA");
  browser->click("summary");
  EXPECT_EQ(browser->texts(".tests tbody tr").size(), 100);
  browser->click("#more-tests");
  EXPECT_EQ(browser->texts(".tests tbody tr").size(), 400);
  browser->click("#only-failed");
  EXPECT_THAT(browser->texts(".tests tbody .badge"), ElementsAre("wrong answer"));

  for (int i = 0; i < 25; ++i) server.submit("twice", "a.py", "(");
  follow("#to-submissions", "#older");
  EXPECT_EQ(browser->texts(".history tbody tr").size(), 25);
  browser->wait_until("!document.querySelector('.history .SKIP')");
  follow("#older", "#newest");
  EXPECT_THAT(browser->texts(".history tbody tr"), ElementsAre(HasSubstr("many")));
  follow(".history a", "#source", "input() == '1'");
}

TEST_F(WebPage, WorksByKeyboardInTheDarkAndOnAPhone) {
  browser->resize(340, 700);
  const auto tab_to = [&](const std::string& selector) {
    const std::string is_there = "document.activeElement.matches('" + selector + "')";
    for (int i = 0; i < 20 && browser->value_of(is_there) != "true"; ++i) browser->press("Tab");
    EXPECT_EQ(browser->value_of(is_there), "true") << selector;
  };
  visit("", ".problems");
  tab_to(".problems a");
  browser->press("Enter");
  browser->wait_for("h1:focus", "Twice");
  expect_fit();
  tab_to("#language");
  browser->press("ArrowDown");
  tab_to("#code textarea");
  browser->call("Input.insertText", {{"text", "print('" + repeat("long", 100) + "')"}});
  browser->press("Escape");
  tab_to("#submit");
  browser->press("Enter");
  browser->wait_for("#verdict", "Wrong answer");
  expect_fit();

  const std::string background = "getComputedStyle(document.body).backgroundColor";
  browser->prefer_scheme("dark");
  const std::string dark = browser->value_of(background);
  browser->click("#theme");
  browser->reload();
  EXPECT_NE(browser->value_of(background), dark);
}

}  // namespace
}  // namespace judge::test
