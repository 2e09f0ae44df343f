#include "statement/statement.hpp"

#include <regex>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/package.hpp"
#include "statement/latex_writer.hpp"
#include "statement/picture_size.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace judge::test {
namespace {

statement::Statement statement_in(const fs::path& file) {
  return statement::read_statement(
      {file}, PackageFiles(file.parent_path(), PackageFiles::Reach::kOwnFiles), {});
}

class Statements : public testing::Test {
 protected:
  /// Lists all of the folder, as the ICPC's format does.
  statement::Statement read(const Files& files) {
    fs::remove_all(scratch / "statement");
    scratch.write_all("statement", files);
    return statement::read_statement(formats::list_folder(scratch / "statement"),
                                     PackageFiles(scratch.path(), PackageFiles::Reach::kOwnFiles),
                                     {"/f/"});
  }

  std::string markdown(const std::string& text) { return read({{"problem.md", text}}).html; }
  std::string tex(const std::string& text) { return read({{"problem.tex", text}}).html; }

  static Words names_of(const statement::Statement& statement) {
    Words names;
    for (const fs::path& file : statement.files) names.push_back(file.filename());
    return names;
  }

  Scratch scratch;
};

TEST_F(Statements, MarkdownHasBlocksTablesAndCode) {
  EXPECT_EQ(markdown("# T\n\n*a* **b** `<c>` &le;\n\n3. x\n\n```\n$1$ <!-- a -->\n```"),
            "<h1>T</h1><p><i>a</i> <b>b</b> <code>&#60;c&#62;</code> ≤</p><ol "
            "start=\"3\"><li>x</li></ol><pre><code>$1$ &#60;!-- a --&#62;\n</code></pre>");
  EXPECT_EQ(markdown("a|b\n-|-:\n1|2"),
            "<table><thead><tr><th>a</th><th class=\"right\">b</th></tr></thead><tbody><tr><td>1"
            "</td><td class=\"right\">2</td></tr></tbody></table>");
  // A rule with too few cells loses no column.
  EXPECT_EQ(markdown("| a | `|` | c |\n| --------- |\n| 1 | 2 | 3 |"),
            markdown("a|`|`|c\n-|-|-\n1|2|3"));
  EXPECT_THAT(markdown("a|`|`|c\n-|-\n1|2|3"), HasSubstr("<td>2</td><td>3</td></tr>"));
  EXPECT_EQ(markdown("from $5 to $10"), "<p>from $5 to $10</p>");
}

TEST_F(Statements, HtmlStaysTextAndCommentsStayUnseen) {
  EXPECT_EQ(markdown("<img src=x onerror=a>"), "<p>&#60;img src=x onerror=a&#62;</p>");
  EXPECT_EQ(markdown("<script>a</script> vector<int>"),
            "<p>&#60;script&#62;a&#60;/script&#62; vector&#60;int&#62;</p>");
  EXPECT_EQ(markdown("10<sup>9</sup><br/></sub><sup>"),
            "<p>10<sup>9</sup><br>&#60;/sub&#62;<sup></sup></p>");
  EXPECT_EQ(markdown("a<!-- use\n\nBFS -->b `<!-- -->` <!-- c"),
            "<p>ab <code>&#60;!-- --&#62;</code> &#60;!-- c</p>");
  EXPECT_EQ(tex("a% use BFS\nb \\iffalse BFS\\fi\\begin{comment}BFS\\end{comment} 5\\%"),
            "<p>ab 5%</p>");
}

TEST_F(Statements, LinkOnlyToTheWebAndToMail) {
  for (const char* address : {"javascript:alert(1)", "JAVA&#115;cript:a", "data:text/html,a",
                              "//example.org", "/v1/me", "#/", "file:///a.pdf"}) {
    EXPECT_EQ(markdown(fmt::format("[a]({})", address)), "<p>a</p>");
    EXPECT_EQ(tex(fmt::format("\\href{{{}}}{{a}}", address)), "<p>a</p>");
  }
  EXPECT_THAT(markdown("[a](HTTPS://example.org/\"?a&amp;b)"),
              HasSubstr("<a href=\"HTTPS://example.org/&#34;?a&#38;b\" rel=\"noopener"));
  EXPECT_THAT(tex("\\url{https://example.org/a%20b}"), HasSubstr(">https://example.org/a%20b</a>"));
}

TEST_F(Statements, FormulasStayTexWithTheirMacrosExpanded) {
  const auto inline_formula = [](const std::string& source) {
    return R"(<p><span class="tex">)" + source + "</span></p>";
  };
  EXPECT_EQ(markdown(R"($a<b \le 1\,000$)"), inline_formula(R"(a&#60;b \le 1\,000)"));
  EXPECT_EQ(markdown("$$x^2$$"), R"(<p><span class="tex displayed">x^2</span></p>)");
  for (const auto& [source, wanted] :
       Files{{R"(\newcommand{\most}[1]{\le#1}\(\most{n}\))", R"(\le n)"},
             {R"(\DeclareMathOperator{\mex}{mex}\ensuremath{\mex S})", R"(\operatorname{mex} S)"},
             {"$a% BFS\n\\iffalse BFS\\fi+\\text{if $b$}$", R"(a+\text{if $b$})"},
             {R"($\verb!|!$)", R"(\verb!|!)"}})
    EXPECT_EQ(tex(source), inline_formula(wanted));
  EXPECT_THAT(tex(R"(\begin{align*}a&=1\\b&=2\end{align*})"),
              HasSubstr(R"(displayed">\begin{aligned}a&#38;=1\\b&#38;=2\end{aligned}<)"));
}

TEST_F(Statements, LatexHasSectionsFacesListsAndTables) {
  EXPECT_EQ(tex("\\problemname{T}\n\\noindent\n``a''---\\emph{b} {\\tt --c\n\nd} e\\\\f"),
            "<h1>T</h1><p>“a”—<i>b</i> <code>--c</code></p><p><code>d</code> e<br>f</p>");
  EXPECT_EQ(tex(R"(\begin{Input}\begin{itemize}\item a\begin{enumerate}\item b\end{enumerate}
                   \item[c] d\end{itemize}\end{Input})"),
            "<h2>Input</h2><div><ul><li><p>a</p><ol><li><p>b</p></li></ol></li><li><p><b>c</b> "
            "d</p></li></ul></div>");
  EXPECT_EQ(tex(R"(\begin{tabular}{|l|l|} \hline a & b\&c \\ \hline \multicolumn{2}{c}{d} \\
                   \hline \end{tabular})"),
            "<table><tr><td>a</td><td>b&#38;c</td></tr><tr><td class=\"centre\" "
            "colspan=\"2\">d</td></tr></table>");
  EXPECT_EQ(tex("\\verb|%{|\\begin{verbatim}\n $a\n\\end{verbatim}"),
            "<p><code>%{</code></p><pre><code> $a\n</code></pre>");
  EXPECT_EQ(tex(R"(\"o Bj\o rn \unheard{a} \maxn)"), "<p>o\u0308 Bjørn a <code>\\maxn</code></p>");
  EXPECT_THAT(tex(R"(See \ref{b}.\caption{A}\caption{B}\label{b})"),
              AllOf(HasSubstr(R"(See <a href="#ref-b">2</a>.)"), HasSubstr("Figure 2: B")));
}

TEST_F(Statements, ReferencesLinkToFiguresTablesFormulasAndItems) {
  const statement::Statement statement = read(
      {{"problem.tex", R"(\ref{f} \autoref{t} \eqref{e} \ref{i} \ref{p} \ref{none}\input{part})"},
       {"part.tex", R"(\begin{figure}\begin{subfigure}{3cm}\caption{A}\end{subfigure}
               \begin{subfigure}{3cm}\caption{B}\label{p}\end{subfigure}\caption{C}\end{figure}
               \begin{table}\caption{T}\label{t}\end{table}
               \begin{figure}\label{f}\caption{F}\end{figure}
               \begin{equation}\label{e}\begin{cases}x\\y\end{cases}\end{equation}
               \begin{enumerate}\item a\item b\item\label{i}c\end{enumerate})"}});
  EXPECT_EQ(statement.document.children[0].plain_text(), "2 Table\u00a01 (1) 3 1b ?");
  for (const char* label : {"f", "t", "e", "i", "p"}) {
    EXPECT_THAT(statement.html, AllOf(HasSubstr(fmt::format(R"(href="#ref-{}")", label)),
                                      HasSubstr(fmt::format(R"(id="ref-{}")", label))));
  }
  EXPECT_THAT(statement.html, HasSubstr(R"(y\end{cases}\qquad(1)<)"));
  EXPECT_THAT(statement.notes.omissions, ElementsAre("nothing has the label \"none\""));
}

TEST_F(Statements, PicturesKeepTheirWidths) {
  for (const auto& [source, size] : Files{
           {R"(\includegraphics[width=0.4\textwidth]{a})", R"(width="40%")"},
           {R"(\includegraphics[angle=0, width = 2.54 cm]{a})", R"(width="96")"},
           {R"(\includegraphics[width=9\linewidth]{a})", R"(width="100%")"},
           {R"(\includegraphics[height=1in]{a})", R"(height="96")"},
           {R"(\illustration{0.5}{a}{By})", R"(width="310")"},
           {R"(\begin{minipage}{200px}\includegraphics[width=.5\linewidth]{a})", R"(width="100")"},
           {R"(\graphicspath{{img/}}\includegraphics{b})", "/f/b.png"}})
    EXPECT_THAT(read({{"problem.tex", source}, {"a.png", ""}, {"img/b.png", ""}}).html,
                HasSubstr(size));
  EXPECT_EQ(
      read({{"problem.md", R"(![x](a.png){width=30%} <img onload=a src="a.png" width=80/>)"},
            {"a.png", ""}})
          .html,
      R"(<p><img alt="x" src="/f/a.png" width="30%"> <img alt="A picture" src="/f/a.png" width="80"></p>)");
}

TEST(PictureSizes, AreReadFromTheHeader) {
  using namespace std::string_view_literals;
  using statement::markup::pixel_width_of;
  EXPECT_EQ(pixel_width_of("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x2c"sv), 300);
  EXPECT_EQ(pixel_width_of("\xff\xd8\xff\xe0\0\x03x\xff\xc0\0\x11\x08\0\x05\x01\x2c"sv), 300);
  EXPECT_EQ(pixel_width_of("\xff\xd8\xff\xe0\xff"sv), std::nullopt);
}

TEST_F(Statements, MissingFiguresAreToldFromThoseThatCannotBeShown) {
  const statement::Statement statement =
      read({{"problem.tex", "\\includegraphics{old}\n\\includegraphics{gone}"}, {"old.eps", ""}});
  EXPECT_THAT(statement.notes.missing, ElementsAre("gone"));
  EXPECT_THAT(statement.notes.omissions, ElementsAre(HasSubstr("\"old\" is left out")));
  EXPECT_THAT(describe_missing(statement, "gone"), HasSubstr("problem.tex:2: "));
}

TEST_F(Statements, OlympHasSectionsAndExamples) {
  const statement::Statement statement = read(
      {{"problem.tex", R"(\begin{problem}{Сумма}{in}{out}{1 s}{1 MB} Даны два целых числа, и надо
               их сложить <<\t{a}>> \InputFile b \Example \begin{example}\exmp{1  2
50\%}{3}%
\exmpfile{example.02}{example.02.a}\end{example}\end{problem})"},
       {"example.02", "4"},
       {"example.02.a", "5"}});
  EXPECT_THAT(statement.html,
              AllOf(HasSubstr("<h1>Сумма</h1><p>Даны"),
                    HasSubstr("«<code>a</code>»</p><h2>Входные данные</h2><p>b</p>"),
                    Not(HasSubstr("50"))));
  EXPECT_EQ(statement.document.children.back().plain_text(), "1  2\n50%345");
  EXPECT_EQ(read({{"problem.tex", R"(\begin{example}\exmpfile{1.in}{1.ans}\end{example})"},
                  {"1.in", "secret"},
                  {"1.ans", "secret"}})
                .document.plain_text(),
            "");
}

TEST_F(Statements, AnyTextSurvivesBeingWrittenAsLatex) {
  const Words pieces = split(R"(\ { } $ & # ^ _ ~ % [ ] - -- a 한 é \par … “ ” * . ")", ' ');
  check_property([&] {
    const std::string text = 'a' + join(*rc::gen::container<Words>(rc::gen::elementOf(pieces)), "");
    const std::vector<statement::Node> blocks{{"p", {}, {statement::Node::of_text(text)}}};
    const std::string latex = write_latex(blocks, statement::LatexDialect::kProblemtools, {});
    RC_ASSERT(read({{"problem.tex", latex}}).document.plain_text() == text);
  });
}

TEST_F(Statements, APreambleOnlyDefines) {
  EXPECT_EQ(tex(R"(\documentclass{article}\pdfgentounicode=1 \SetOption{x}\def\loop{\loop}\loop
\newenvironment{w}{\begin{center}}{\end{center}}\newcommand{\n}{5}\title{T}
\begin{document}\n\end{document})"),
            "<h1>T</h1><p>5</p>");
  EXPECT_THAT(tex("a % \\begin{document}\n\\verb|\\begin{document}|"), HasSubstr("<p>a <code>"));
  EXPECT_THAT(tex(R"(\DeclarePairedDelimiter\f{\lfloor}{\rfloor}$\f*{x}$)"),
              HasSubstr(R"(\left\lfloor x\right\rfloor)"));
}

TEST_F(Statements, LatexHasMacrosInclusionsAndConstants) {
  EXPECT_EQ(tex(R"(\newcommand{\p}[2][x]{(#1#2)}\def\q#1{\p[#1]y}\p{a}\q b)"), "<p>(xa)(by)</p>");
  scratch.write("problem.yaml", "constants: {most: 50}");
  EXPECT_EQ(read({{"problem.tex", "\\input{part}\\input{solution} {{most}} \\constant{most}"},
                  {"part.tex", "a"},
                  {"solution.tex", "BFS"}})
                .html,
            "<p>a 50 50</p>");
  EXPECT_EQ(markdown("{{most}} {{other}}{{nextsample}}"), "<p>50 {{other}}</p>");
}

TEST_F(Statements, LibraryCheckersDirectivesAreFilledIn) {
  scratch.write("info.toml", "[params]\nN = 200_000\nM = 524288\nP = 998244353");
  const fs::path task = scratch.write(
      "task.md",
      "## @{keyword.input}\n@{lang.en}\nRead\n@{lang.ja}\n読む\n@{lang.end}\n~~~\n$@{param.N}$ "
      "$@{param.M}$ $@{param.P}$\n~~~\n## @{keyword.sample}\n@{example.a}\n\n@{example.b}\nWhy");
  EXPECT_EQ(std::regex_replace(statement_in(task).html, std::regex("</?span[^>]*>"), ""),
            "<h2>Input</h2><p>Read</p><pre><code>2 \\times 10^{5} 2^{19} "
            "998244353\n</code></pre><h2>Sample</h2><h3>b</h3><p>Why</p>");
}

TEST_F(Statements, EnglishIsPreferredAndEditorialsAreNeverOffered) {
  const statement::Statement statement = read({{"notes.md", "notes"},
                                               {"problem.da.md", "Danish"},
                                               {"problem.en.tex", "English\\href{solution.pdf}{}"},
                                               {"problem.en.pdf", ""},
                                               {"problem-slide.en.pdf", ""},
                                               {"solution.en.md", "BFS"},
                                               {"solution.pdf", ""},
                                               {"figure.pdf", ""}});
  EXPECT_THAT(statement.html, HasSubstr("English"));
  EXPECT_THAT(names_of(statement), ElementsAre("problem.en.pdf"));
  EXPECT_EQ(read({{"problem.sv.md", "Swedish"}, {"problem.md", "any"}}).html, "<p>any</p>");
  EXPECT_EQ(read({{"en/README.md", "a"}, {"Editorial/a.md", "BFS"}}).html, "<p>a</p>");
  EXPECT_EQ(read({{"solution.tex", "BFS"}, {"statement.editorial.md", "BFS"}}).html, "");
  EXPECT_THAT(names_of(read({{"statement.png", ""}, {"b.png", ""}})), ElementsAre("statement.png"));
}

TEST_F(Statements, OnlyThePicturesShownAreOffered) {
  const statement::Statement statement =
      read({{"problem.tex",
             "\\illustration{.3}{a}{By}\\includegraphics[width=1cm]{img/b c.svg}"
             "\\includegraphics{tree}\\includegraphics{gone}%\\includegraphics{unused}"},
            {"a.jpg", ""},
            {"img/b c.svg", ""},
            {"tree.pdf", ""},
            {"unused.png", ""}});
  EXPECT_THAT(names_of(statement), ElementsAre("a.jpg", "b c.svg", "tree.pdf"));
  EXPECT_THAT(statement.html,
              AllOf(HasSubstr("src=\"/f/b%20c.svg\""), HasSubstr("href=\"/f/tree.pdf\""),
                    HasSubstr("[Picture: gone]")));
  EXPECT_EQ(statement::media_type_of("a.JPG"), "image/jpeg");
  EXPECT_EQ(statement::media_type_of("a.html"), "application/octet-stream");
}

TEST_F(Statements, NameNoFileOutsideTheirFolder) {
  const fs::path outside = scratch.write("outside.png", "");
  scratch.write_all("p", {{"beside.png", ""}, {"1.ans", ""}});
  fs::create_symlink(outside, scratch / "p/link.png");
  fs::create_directory_symlink(scratch.path(), scratch / "p/up");
  const fs::path file =
      scratch.write("p/statement.md",
                    "![](beside.png) ![](../outside.png) ![](%2e%2e/outside.png) ![](link.png) "
                    "![](up/outside.png) [a](1.ans) ![](1.ans) ![](" +
                        outside.string() + ")");
  EXPECT_THAT(names_of(statement_in(file)), ElementsAre("beside.png"));
}

TEST_F(Statements, ComeAsPeopleSaveThem) {
  EXPECT_EQ(markdown(encode("# 통나무\r\n", "UTF-16")), "<h1>통나무</h1>");
  EXPECT_EQ(read({{"STATEMENT.TXT", "\xef\xbb\xbf*a* <\r\n"}}).html,
            "<pre class=\"typed\">*a* &#60;\n</pre>");
}

TEST_F(Statements, BeyondTheLimitsAreShownAsTyped) {
  EXPECT_THAT(markdown(repeat(">", 60) + "a"), HasSubstr("<p>a</p>"));
  EXPECT_THAT(markdown(repeat(">", 100'000) + "a"), HasSubstr("nested more than 64 deep"));
  for (const char* opening : {"{", "\\begin{a}", "\\emph{", "\\begin{itemize}\\item"})
    EXPECT_THAT(tex(repeat(opening, 30'000)), HasSubstr("as it is typed")) << opening;
  for (const char* endless : {"\\def\\a{\\a}\\a", "\\def\\a#1{\\a{#1#1}}\\a x",
                              "\\def\\a{\\a}$\\a$", "\\input{problem}"}) {
    EXPECT_THAT(tex(endless + std::string("% BFS")),
                AllOf(HasSubstr("steps"), HasSubstr(endless), Not(HasSubstr("BFS"))));
  }
  EXPECT_THAT(markdown(repeat("$a$ ", 200'000)), HasSubstr("more than 4 MiB of HTML"));

  const statement::Statement large =
      read({{"problem.md", repeat("a", kMiB + 1)}, {"problem.pdf", ""}});
  EXPECT_THAT(large.html, AllOf(HasSubstr("larger than 1 MiB"), Not(HasSubstr("problem.md"))));
  EXPECT_THAT(large.warning, HasSubstr("larger than 1 MiB"));
  EXPECT_THAT(names_of(large), ElementsAre("problem.pdf"));
}

TEST(ShippedStatements, AreRendered) {
  for (const char* name : {"move-logs", "move-blocks"}) {
    EXPECT_THAT(statement_in(source_folder() / "testdata" / name / "statement.md").html,
                AllOf(HasSubstr("<h1>Move "), HasSubstr("<td><code>rules</code></td>")));
  }
}

/// What is wrong with it; empty if it is properly nested and has nothing that could run or load.
std::string flaw_of(const std::string& html) {
  static const std::regex tag(
      "<(/?)(a|b|i|u|p|h[1-6r]|br|img|del|su[bp]|small|span|div|code|pre|[uo]l|li|blockquote|table|"
      "thead|tbody|t[rhd])( (class|alt|rel|target|start|colspan|id|width|data-width)=\"[^\"<>]*\"| "
      "src=\"/f/a.png\"| "
      "href=\"(https?://|mailto:|/f/|#ref-)[^\"<>]*\")*>");
  Words open;
  for (std::size_t at = html.find('<'); at != std::string::npos; at = html.find('<', at + 1)) {
    std::string text = html.substr(at, html.find('>', at) - at + 1);
    std::smatch parts;
    if (!std::regex_match(text, parts, tag)) return text;
    if (parts[1] == "/") {
      if (open.empty() || open.back() != parts[2]) return "a stray " + text;
      open.pop_back();
    } else if (!is_one_of(parts.str(2), "br hr img")) {
      open.push_back(parts[2]);
    }
  }
  return is_utf8(html) ? join(open, " ") : "it is not UTF-8";
}

TEST_F(Statements, AnyMarkupGivesSafeAndProperlyNestedHtml) {
  Words pieces = split(
      R"-({ } $ $$ \ \\ & ^ _ [ ] ( ) % # #1 * ** ` ``` ~~ | -|- > - 1. ! < " ' a 한 &lt; &"; <sup> )-"
      R"-(</sup> <script> <!-- --> ![ ](a.png) ](javascript:a) ](https://a") \begin{itemize} \item )-"
      R"-(\begin{tabular}{l} \multicolumn \begin{cases} \begin{verbatim} \end{verbatim} \end{a} \bf )-"
      R"-(\emph \section \frac \over \sqrt \binom \not \text \( \) \verb \href{https://a} \href \def\a \a )-"
      R"-(\newcommand \includegraphics{a} \illustration \caption \footnote \" \par @{lang.en} )-"
      R"-(\label \ref \label{a} \ref{a} \begin{figure} \begin{minipage} \begin{example} \exmp \nextsample )-"
      R"-({{nextsample}} <img src=a.png width=5> {width=5%} )-"
      R"-(@{param. @{keyword. {{ }})-",
      ' ');
  pieces.insert(pieces.end(), {" ", " ", "\n", "\n\n", "\xff", std::string(1, '\0')});
  check_property([&] {
    const std::string text = join(*rc::gen::container<Words>(rc::gen::elementOf(pieces)), "");
    for (const char* name : {"problem.md", "problem.tex", "problem.txt"})
      RC_ASSERT(flaw_of(read({{name, text}, {"a.png", ""}}).html) == "");
  });
}

TEST_F(Statements, NoWordIsLostInAnyNestingOfLatex) {
  const Words frames{"{@}",
                     "\\emph{@}",
                     "{\\bf @}",
                     "\\section{@}",
                     "\\footnote{@}",
                     "$x^{\\text{@}}$",
                     "\\href{https://a}{@}",
                     "\\begin{center}@\\end{center}",
                     "\\begin{itemize}\\item @\\end{itemize}",
                     "\\begin{tabular}{ll}x&@\\\\\\end{tabular}"};
  check_property([&] {
    const int depth = any_number(1, 8);
    std::string text = "@";
    for (int i = 0; i < depth; ++i)
      text =
          replace_all(text, "@", fmt::format("w{0} {1}\n\nv{0}", i, *rc::gen::elementOf(frames)));
    const std::string html = tex(text);
    RC_ASSERT(flaw_of(html) + (html.find("notice") == std::string::npos ? "" : html) == "");
    for (int i = 0; i < 2 * depth; ++i)
      RC_ASSERT(html.find(fmt::format("{}{}", "wv"[i % 2], i / 2)) != std::string::npos);
  });
}

}  // namespace
}  // namespace judge::test
