// The typesetter's sections, environments, links and pictures.

#include "base/text.hpp"
#include "statement/typesetter.hpp"

namespace judge::markup {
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

/// Up to the \fi or \else of a condition that is false.
void skip_false_branch(TexInput& input) {
  for (int open = 1; open > 0 && !input.is_empty();) {
    const TexToken token = input.take();
    if (token.kind != TexToken::Kind::kCommand) continue;
    if (token.text.starts_with("if") && !is_one_of(token.text, "iff ifthenelse")) ++open;
    if (token.text == "fi" || (token.text == "else" && open == 1)) --open;
  }
}

}  // namespace

bool Typesetter::set_structure(std::string_view name, TexInput& input) {
  static const std::map<std::string_view, std::string_view> headings{
      {"problemname", "h1"}, {"title", "h1"},         {"section", "h2"},
      {"subsection", "h3"},  {"subsubsection", "h4"}, {"paragraph", "h4"}};
  if (headings.contains(name)) {
    input.accept("*");
    input.option();
    set_heading(headings.at(name), input.argument());
  } else if (name == "begin") {
    const std::string environment = replace_all(spelling_of(input.argument()), "*", "");
    TexInput body(input.until_command("end"));
    input.argument();
    check_nesting(++depth_);
    set_environment(environment, body);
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
      set(input.argument());
    });
  } else if (name == "iffalse") {
    skip_false_branch(input);
  } else if (is_one_of(name, "input include")) {
    include(spelling_of(input.argument()), input);
  } else {
    return false;
  }
  return true;
}

bool Typesetter::set_insertion(std::string_view name, TexInput& input) {
  if (is_one_of(name, "url href")) {
    const std::string address = replace_all(spelling_of(input.argument()), "\\", "");
    flow_.run([&] {
      out_.open_link(address);
      name == "url" ? flow_.put(address) : set(input.argument());
    });
  } else if (name == "includegraphics") {
    input.option();
    flow_.run([&] { out_.picture(spelling_of(input.argument()), ""); });
  } else if (name == "illustration") {
    input.argument();
    flow_.block("div", {{"class", "illustration"}}, [&] {
      flow_.run([&] { out_.picture(spelling_of(input.argument()), ""); });
      flow_.line("p", {{"class", "caption"}}, [&] { set(input.argument()); });
    });
  } else if (name == "footnote") {
    flow_.space();
    flow_.span("small", {}, [&] {
      flow_.put("(");
      set(input.argument());
      flow_.put(")");
    });
  } else if (is_one_of(name, "ref autoref cref Cref")) {
    const int number = figures_[spelling_of(input.argument())];
    flow_.put((name == "ref" ? "" : "Figure ") + (number > 0 ? std::to_string(number) : "?"));
  } else if (is_one_of(name, "underline uline")) {
    flow_.span("u", {}, [&] { set(input.argument()); });
  } else if (is_one_of(name, "textsuperscript textsubscript")) {
    set_script(name == "textsubscript" ? "sub" : "sup", input.argument());
  } else {
    return false;
  }
  return true;
}

void Typesetter::set_heading(std::string_view tag, const TexTokens& title) {
  if (!title.empty()) flow_.line(tag, {}, [&] { set(title, {}); });
}

void Typesetter::set_environment(const std::string& name, TexInput& body) {
  if (mode_.is_maths) return set_rows(name, body);
  if (is_one_of(name, "equation displaymath math align gather eqnarray multline"))
    return set_formula(body.rest(), name != "math");
  body.option();
  if (is_one_of(name, "itemize enumerate description"))
    return set_list(name == "enumerate" ? "ol" : "ul", body);
  if (is_one_of(name, "tikzpicture picture asy"))
    return flow_.span("span", {{"class", "quiet"}}, [&] { flow_.put("[A drawing is left out]"); });
  if (is_one_of(name, "tabularx wrapfigure")) body.argument();
  if (is_one_of(name, "tabular tabularx longtable wrapfigure minipage subfigure")) body.argument();
  if (is_one_of(name, "tabular tabularx longtable")) return set_table(body);
  if (is_one_of(name, "Input Output Interaction")) set_heading("h2", keep(name));
  Writer::Attributes attributes;
  if (is_one_of(name, "center figure wrapfigure")) attributes["class"] = "centre";
  flow_.block(is_one_of(name, "quote quotation") ? "blockquote" : "div", attributes,
              [&] { set(body.rest()); });
}

void Typesetter::set_list(std::string_view tag, TexInput& body) {
  set(body.until_command("item"));
  flow_.block(tag, {}, [&] {
    while (!body.is_empty()) {
      if (flow_.is_within_line()) flow_.break_line();
      flow_.block("li", {}, [&] {
        body.skip_spaces();
        if (const auto label = body.option()) set(*label, {.face = {.is_bold = true}});
        flow_.space();
        set(body.until_command("item"));
      });
    }
  });
}

void Typesetter::set_table(TexInput& body) {
  const auto set_cell = [&](TexInput cell) {
    Writer::Attributes attributes;
    cell.skip_spaces();
    if (cell.next().is_command("multicolumn")) {
      cell.take();
      attributes["colspan"] = spelling_of(cell.argument());
      cell.argument();
    }
    flow_.line("td", attributes, [&] { set(cell.rest()); });
  };
  flow_.block("table", {}, [&] {
    while (!body.is_empty()) {
      TexInput row(body.until_command("\\"));
      skip_table_rules(row);
      if (row.is_empty()) continue;
      if (flow_.is_within_line()) flow_.break_line();
      flow_.block("tr", {}, [&] {
        while (!row.is_empty()) set_cell(TexInput(row.until("&")));
      });
    }
  });
}

}  // namespace judge::markup
