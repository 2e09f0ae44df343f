#include "statement/latex_writer.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/units.hpp"
#include "statement/picture_size.hpp"

namespace judge::statement {
namespace {

/// TeX's own characters, and those that its text fonts lack.
const std::map<std::string, std::string>& latex_escapes() {
  static const std::map<std::string, std::string> escapes = [] {
    std::map<std::string, std::string> all{{"\\", "\\textbackslash{}"},
                                           {"~", "\\textasciitilde{}"},
                                           {"^", "\\textasciicircum{}"},
                                           {"`", "\\`{}"},
                                           {"[", "{[}"},
                                           {"\x01", "{}"},

                                           {"''", "'{}'"},
                                           {"\u00a0", "~"},
                                           {"\u202f", "\\,"},
                                           {"\u2009", "\\,"},
                                           {"\u2005", " "},
                                           {"\u2002", " "},
                                           {"\u2003", "\\quad{}"},
                                           {"–", "--"},
                                           {"—", "---"},
                                           {"“", "``"},
                                           {"”", "''"},
                                           {"‘", "`"},
                                           {"’", "'"},
                                           {"…", "\\ldots{}"}};
    for (const char* special : {"{", "}", "$", "&", "#", "_", "%"})
      all[special] = std::string("\\") + special;
    // The braces keep two formulas in a row from making $$.
    for (
        const std::string& pair : split_words(
            R"(<=< >=> |=| ≤=\le ≥=\ge ≠=\ne ×=\times ÷=\div −=- ±=\pm ·=\cdot ⋅=\cdot °=^\circ )"
            R"(∞=\infty ∑=\sum √=\surd ∈=\in ∉=\notin ⊂=\subset ⊆=\subseteq ∪=\cup ∩=\cap ⊕=\oplus )"
            R"(≡=\equiv ≈=\approx ⌊=\lfloor ⌋=\rfloor ⌈=\lceil ⌉=\rceil ←=\leftarrow →=\to )"
            R"(↑=\uparrow ↓=\downarrow ↔=\leftrightarrow ⇒=\Rightarrow ⁰=^0 ¹=^1 ²=^2 ³=^3 ⁴=^4 )"
            R"(⁵=^5 ⁶=^6 ⁷=^7 ⁸=^8 ⁹=^9 ⁻=^- ⁿ=^n ₀=_0 ₁=_1 ₂=_2 ₃=_3 ₄=_4 ₅=_5 ₆=_6 ₇=_7 ₈=_8 )"
            R"(₉=_9 ᵢ=_i ⱼ=_j ₖ=_k ₙ=_n)")) {
      const std::size_t sign = pair.find('=', 1);
      all[pair.substr(0, sign)] = "{$" + pair.substr(sign + 1) + "$}";
    }
    return all;
  }();
  return escapes;
}

class LatexWriter {
 public:
  LatexWriter(LatexDialect dialect, const PictureNamer& name_picture)
      : is_polygon_(dialect == LatexDialect::kPolygon), name_picture_(name_picture) {}

  [[nodiscard]] std::string of_all(std::span<const Node> nodes) const {
    std::string text;
    for (const Node& node : nodes) text += of(node);
    return text;
  }

 private:
  static std::string environment(const std::string& name, std::string_view body,
                                 const std::string& argument = "") {
    return fmt::format("\n\n\\begin{{{0}}}{1}\n{2}\n\\end{{{0}}}\n\n", name, argument, body);
  }

  [[nodiscard]] std::string of(const Node& node) const {
    static const std::map<std::string, std::string> kCommands{
        {"b", "textbf"}, {"i", "textit"},  {"code", "texttt"},         {"u", "underline"},
        {"del", "sout"}, {"th", "textbf"}, {"sup", "textsuperscript"}, {"sub", "textsubscript"}};
    if (node.tag.empty() || node.tag == Node::kEntity) return escape_latex(node.text);
    if (node.tag == Node::kSamples) return "";
    if (node.has_class("tex")) return of_formula(node);
    if (node.tag == "pre") return of_listing(node);
    if (node.tag == "img") return of_picture(node);
    if (node.tag == "table") return of_table(node);
    if (node.tag == "br") return "\\newline{}";
    const std::string inner = of_all(node.children);
    if (is_polygon_ && is_one_of(node.tag, "sup sub"))
      return fmt::format("{{${}{{\\text{{{}}}}}$}}", node.tag == "sup" ? '^' : '_', inner);
    if (kCommands.contains(node.tag))
      return fmt::format("\\{}{{{}}}", kCommands.at(node.tag), inner);
    if (node.tag == "a" && node.attribute("href").find(':') != std::string::npos) {
      const std::string address =
          substitute(node.attribute("href"),
                     {{"%", "\\%"}, {"#", "\\#"}, {"{", "\\%7B"}, {"}", "\\%7D"}, {"\\", "\\%5C"}});
      return fmt::format("\\href{{{}}}{{{}}}", address, inner);
    }
    return of_block(node, std::string(trim(inner))).value_or(inner);
  }

  [[nodiscard]] std::optional<std::string> of_block(const Node& node,
                                                    const std::string& inner) const {
    if (node.is_heading()) {
      const char* command = is_polygon_ ? "textbf" : node.tag <= "h2" ? "section*" : "subsection*";
      return fmt::format("\n\n\\{}{{{}}}\n\n", command, inner);
    }
    if (node.tag == "li") return "\\item " + inner + '\n';
    if (is_one_of(node.tag, "ul ol"))
      return inner.empty() ? "" : environment(node.tag == "ul" ? "itemize" : "enumerate", inner);
    if (node.tag == "blockquote" && !is_polygon_) return environment("quote", inner);
    const bool is_picture =
        node.tag == "p" && node.children.size() == 1 && node.children[0].tag == "img";
    if (is_picture ||
        (node.tag == "div" && (node.has_class("centre") || node.has_class("illustration"))))
      return environment("center", inner);
    if (is_one_of(node.tag, "p div hr blockquote")) return "\n\n" + inner + "\n\n";
    return std::nullopt;
  }

  static std::string of_formula(const Node& node) {
    // KaTeX and MathJax have these, and LaTeX does not.
    std::string source = node.plain_text() + ' ';
    for (const auto& [name, sign] : {std::pair("\\lt", "<"), {"\\gt", ">"}}) {
      for (std::size_t at = source.find(name); at != std::string::npos;
           at = source.find(name, at + 1)) {
        if (!is_letter(source[at + 3])) source.replace(at, 3, sign);
      }
    }
    source.pop_back();
    if (trim(source).empty()) return "";
    return node.has_class("displayed") ? "$$" + source + "$$" : '$' + source + '$';
  }

  [[nodiscard]] std::string of_listing(const Node& node) const {
    std::string text = node.plain_text();
    while (text.ends_with('\n')) text.pop_back();
    if (node.has_class("typed")) return "\n\n" + replace_all(escape_latex(text), "\n", "\n\n");
    const bool has_formulas = std::ranges::any_of(node.children, [](const Node& code) {
      return std::ranges::any_of(code.children,
                                 [](const Node& part) { return part.has_class("tex"); });
    });
    // Neither formulas nor its own end can stand in verbatim.
    if (has_formulas || text.find("\\end{verbatim}") != std::string::npos)
      return "\n\n\\noindent" + replace_all(of_all(node.children), "\n", "\\newline{}") + "\n\n";
    return environment("verbatim", text);
  }

  [[nodiscard]] std::string of_picture(const Node& node) const {
    const auto [name, own_width] = name_picture_(node.file);
    if (name.empty()) return escape_latex("[" + node.attribute("alt") + "]");
    // Polygon's HTML does not know the width of a line, so all is in centimetres.
    const auto option = [](const char* side, double pixels) {
      return fmt::format("[{}={}cm]", side, format_decimal(pixels * 2.54 / 96, 2));
    };
    std::string size =
        own_width ? option("width", std::min(*own_width, 0.95 * markup::kLinePixels)) : "";
    for (const char* side : {"height", "width"}) {
      if (const auto length = markup::read_length(node.attribute(side)))
        size = option(side, length->pixels(markup::kLinePixels));
    }
    if (const std::string scale = node.attribute("data-scale"); !scale.empty())
      size = "[scale=" + scale + ']';
    return fmt::format("\\includegraphics{}{{{}}}", size, name);
  }

  static void find_rows(const Node& node, std::vector<const Node*>& rows) {
    if (node.tag == "tr") return rows.push_back(&node);
    for (const Node& child : node.children) find_rows(child, rows);
  }

  [[nodiscard]] std::string of_table(const Node& table) const {
    std::vector<const Node*> rows;
    find_rows(table, rows);
    std::string sides;
    std::string body = "\\hline";
    for (const Node* row : rows) {
      std::vector<std::string> cells;
      std::size_t column = 0;
      for (const Node& cell : row->children) {
        const char side = cell.has_class("centre") ? 'c' : cell.has_class("right") ? 'r' : 'l';
        const auto span =
            static_cast<std::size_t>(parse_decimal(cell.attribute("colspan")).value_or(1));
        const std::string text = on_one_line(replace_all(of(cell), "\\newline{}", " "));
        cells.push_back(
            span > 1 ? fmt::format("\\multicolumn{{{}}}{{|{}|}}{{{}}}", span, side, text) : text);
        column += span;
        sides.resize(std::max(sides.size(), column), 'l');
        if (span == 1) sides[column - 1] = side;
      }
      body += fmt::format("\n{} \\\\ \\hline", join(cells, " & "));
    }
    if (sides.empty()) return "";
    std::string columns = "{|";
    for (const char side : sides) columns += {side, '|'};
    return environment("center", trim(environment("tabular", body, columns + '}')));
  }

  bool is_polygon_;
  const PictureNamer& name_picture_;
};

/// With one blank line between paragraphs. Those in verbatim all stay.
std::string without_extra_lines(std::string_view text) {
  std::string kept;
  bool is_verbatim = false;
  for (const std::string& line : split(trim(text), '\n')) {
    if (line == "\\begin{verbatim}" || line == "\\end{verbatim}") is_verbatim = line[1] == 'b';
    if (is_verbatim || !line.empty() || !kept.ends_with("\n\n")) kept += line + '\n';
  }
  return kept;
}

}  // namespace

std::string escape_latex(std::string_view text) {
  // Hyphens in a row would join into a dash.
  return substitute(replace_all(replace_all(text, "--", "-\x01-"), "--", "-\x01-"),
                    latex_escapes());
}

std::string write_latex(std::span<const Node> blocks, LatexDialect dialect,
                        const PictureNamer& name_picture) {
  return without_extra_lines(LatexWriter(dialect, name_picture).of_all(blocks));
}

}  // namespace judge::statement
