// The part of LatexConverter for sections, environments, links and pictures.

#include "base/text.hpp"
#include "statement/latex.hpp"

namespace judge::statement::markup {
namespace {

/// Takes what a row can start with that is no part of its first cell.
void skip_table_rules(TexInput& row) {
  row.option();
  while (!row.is_empty()) {
    const TexToken token = row.next();
    const bool is_rule = token.kind == TexToken::Kind::kCommand &&
                         is_one_of(token.text, "hline cline toprule midrule bottomrule");
    if (!is_rule && !token.is_blank()) return;
    if (row.take().is_command("cline")) row.argument();
  }
}

/// A formula's environment, as one that may stand inside a formula.
std::string nested_formula(std::string_view environment, const std::string& body) {
  if (environment == "eqnarray") return "\\begin{array}{rcl}" + body + "\\end{array}";
  if (environment == "align") return "\\begin{aligned}" + body + "\\end{aligned}";
  if (is_one_of(environment, "gather multline"))
    return "\\begin{gathered}" + body + "\\end{gathered}";
  return body;
}

}  // namespace

bool LatexConverter::convert_structure(std::string_view name, TexInput& input) {
  static const std::map<std::string_view, std::string_view> headings{
      {"problemname", "h1"}, {"title", "h1"},         {"section", "h2"},
      {"subsection", "h3"},  {"subsubsection", "h4"}, {"paragraph", "h4"}};
  if (headings.contains(name)) {
    input.accept("*");
    input.option();
    convert_heading(headings.at(name), input.argument());
  } else if (name == "begin") {
    const std::string environment = replace_all(text_of_tokens(input.argument()), "*", "");
    TexInput body(input.until_command("end"));
    input.argument();
    check_nesting(++depth_);
    convert_environment(environment, body);
    --depth_;
  } else if (is_one_of(name, "\\ newline linebreak item")) {
    input.accept("*");
    if (name == "\\") input.option();
    flow_.break_line();
  } else if (name == "par") {
    flow_.end_paragraph();
  } else if (name == "caption") {
    input.option();
    flow_.line("p", {{"class", "caption"}}, [&] {
      flow_.put("Figure " + std::to_string(++captions_) + ": ");
      convert(input.argument());
    });
  } else {
    return false;
  }
  return true;
}

bool LatexConverter::convert_insertion(std::string_view name, TexInput& input) {
  if (is_one_of(name, "url href")) {
    const std::string address = replace_all(text_of_tokens(input.argument()), "\\", "");
    flow_.run([&] {
      out_.open_link(address);
      name == "url" ? flow_.put(address) : convert(input.argument());
    });
  } else if (name == "includegraphics") {
    input.option();
    flow_.run([&] { out_.picture(text_of_tokens(input.argument()), ""); });
  } else if (name == "illustration") {
    input.argument();
    flow_.block("div", {{"class", "illustration"}}, [&] {
      flow_.run([&] { out_.picture(text_of_tokens(input.argument()), ""); });
      flow_.line("p", {{"class", "caption"}}, [&] { convert(input.argument()); });
    });
  } else if (name == "footnote") {
    flow_.space();
    flow_.span("small", {}, [&] {
      flow_.put("(");
      convert(input.argument());
      flow_.put(")");
    });
  } else if (is_one_of(name, "ref autoref cref Cref")) {
    const int number = figures_[text_of_tokens(input.argument())];
    flow_.put((name == "ref" ? "" : "Figure ") + (number > 0 ? std::to_string(number) : "?"));
  } else if (is_one_of(name, "underline uline")) {
    flow_.span("u", {}, [&] { convert(input.argument()); });
  } else if (is_one_of(name, "textsuperscript textsubscript")) {
    flow_.span(name == "textsubscript" ? "sub" : "sup", {}, [&] { convert(input.argument()); });
  } else {
    return false;
  }
  return true;
}

void LatexConverter::convert_heading(std::string_view tag, const TexTokens& title) {
  if (!title.empty()) flow_.line(tag, {}, [&] { convert(title, {}); });
}

void LatexConverter::convert_environment(const std::string& name, TexInput& body) {
  if (is_one_of(name, "equation displaymath math align gather eqnarray multline"))
    return convert_formula(tokenise(nested_formula(name, source_of_tokens(body.rest()))),
                           name != "math");
  body.option();
  if (is_one_of(name, "itemize enumerate description"))
    return convert_list(name == "enumerate" ? "ol" : "ul", body);
  if (is_one_of(name, "tikzpicture picture asy"))
    return flow_.span("span", {{"class", "quiet"}}, [&] { flow_.put("[A drawing is left out]"); });
  if (is_one_of(name, "tabularx wrapfigure")) body.argument();
  if (is_one_of(name, "tabular tabularx longtable wrapfigure minipage subfigure")) body.argument();
  if (is_one_of(name, "tabular tabularx longtable")) return convert_table(body);
  if (is_one_of(name, "Input Output Interaction")) convert_heading("h2", tokenise(name));
  HtmlWriter::Attributes attributes;
  if (is_one_of(name, "center figure wrapfigure")) attributes["class"] = "centre";
  flow_.block(is_one_of(name, "quote quotation") ? "blockquote" : "div", attributes,
              [&] { convert(body.rest()); });
}

void LatexConverter::convert_list(std::string_view tag, TexInput& body) {
  convert(body.until_command("item"));
  flow_.block(tag, {}, [&] {
    while (!body.is_empty()) {
      if (flow_.is_within_line()) flow_.break_line();
      flow_.block("li", {}, [&] {
        body.skip_spaces();
        if (const auto label = body.option()) convert(*label, {.is_bold = true});
        flow_.space();
        convert(body.until_command("item"));
      });
    }
  });
}

void LatexConverter::convert_table(TexInput& body) {
  const auto convert_cell = [&](TexInput cell) {
    HtmlWriter::Attributes attributes;
    cell.skip_spaces();
    if (cell.next().is_command("multicolumn")) {
      cell.take();
      attributes["colspan"] = text_of_tokens(cell.argument());
      cell.argument();
    }
    flow_.line("td", attributes, [&] { convert(cell.rest()); });
  };
  flow_.block("table", {}, [&] {
    while (!body.is_empty()) {
      TexInput row(body.until_command("\\"));
      skip_table_rules(row);
      if (row.is_empty()) continue;
      if (flow_.is_within_line()) flow_.break_line();
      flow_.block("tr", {}, [&] {
        while (!row.is_empty()) convert_cell(TexInput(row.until("&")));
      });
    }
  });
}

}  // namespace judge::statement::markup
