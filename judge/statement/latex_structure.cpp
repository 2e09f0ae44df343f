// The part of LatexConverter for sections, environments, links and pictures.

#include <algorithm>

#include "base/text.hpp"
#include "statement/latex.hpp"
#include "statement/picture_size.hpp"
#include "statement/wording.hpp"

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

/// The class of each column's cells.
std::vector<std::string> column_classes(const TexTokens& columns) {
  std::vector<std::string> classes;
  for (TexInput input(columns); !input.is_empty();) {
    const TexToken token = input.take();
    if (token.is("{")) input.until("}");
    if (token.kind == TexToken::Kind::kCharacter && is_letter(token.text[0]))
      classes.emplace_back(token.is("c") ? "centre" : token.is("r") ? "right" : "");
  }
  return classes;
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
    const TexTokens title = input.argument();
    // Sections have no numbers here, so a reference gives the title.
    target_ = {"", "“" + text_of_tokens(title) + "”"};
    convert_heading(headings.at(name), title);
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
    if (const auto label = name == "item" ? input.option() : std::nullopt) convert(*label);
  } else if (name == "par") {
    flow_.end_paragraph();
  } else if (is_one_of(name, "nextsample remainingsamples")) {
    flow_.end_paragraph();
    out_.add({name == "nextsample" ? Node::kNextSample : Node::kSamples});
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
  } else if (name == "graphicspath") {
    for (TexInput folders(input.argument()); !folders.is_empty() && picture_folders_.size() < 8;)
      picture_folders_.push_back(text_of_tokens(folders.argument()));
  } else if (name == "includegraphics") {
    input.accept("*");
    input.skip_spaces();
    const auto settings = read_settings(source_of_tokens(input.option().value_or(TexTokens())));
    std::string file = text_of_tokens(input.argument());
    const auto folder = std::ranges::find_if(picture_folders_, [&](const std::string& each) {
      return out_.attachments().find(each + file, kPictureExtensions).has_value();
    });
    if (folder != picture_folders_.end()) file.insert(0, *folder);
    flow_.run([&] { out_.picture(file, "", size_attributes(settings, box_width_)); });
  } else if (name == "illustration") {
    const auto size =
        size_attributes({{"width", text_of_tokens(input.argument()) + "\\textwidth"}}, kLinePixels);
    flow_.block("div", {{"class", "illustration"}}, [&] {
      flow_.run([&] { out_.picture(text_of_tokens(input.argument()), "", size); });
      flow_.line("p", {{"class", "caption"}}, [&] { convert(input.argument()); });
    });
  } else if (name == "footnote") {
    flow_.space();
    flow_.span("small", {}, [&] {
      flow_.put("(");
      convert(input.argument());
      flow_.put(")");
    });
  } else if (name == "sout") {
    flow_.span("del", {}, [&] { convert(input.argument()); });
  } else if (name == "centerline") {
    flow_.block("div", {{"class", "centre"}}, [&] { convert(input.argument()); });
  } else if (is_one_of(name, "fbox framebox makebox hbox")) {
    input.option();
    input.option();
    convert(input.argument());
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
  if (convert_olymp_environment(name, body)) return;
  if (is_one_of(name, "itemize enumerate description shortitems shortnums"))
    return convert_list(is_one_of(name, "enumerate shortnums") ? "ol" : "ul", body);
  if (is_one_of(name, "tikzpicture picture asy")) {
    out_.attachments().note_omission("a drawing in " + name +
                                     " is left out; save it as a PDF, and include that");
    return flow_.span("span", {{"class", "quiet"}}, [&] { flow_.put("[A drawing is left out]"); });
  }
  if (is_one_of(name, "figure table"))
    return convert_float(name == "table" ? "Table" : "Figure", body);
  if (is_one_of(name, "wrapfigure minipage subfigure")) return convert_box(name, body);
  if (name == "comment") return;
  if (is_one_of(name, "tabularx multicols")) body.argument();
  if (is_one_of(name, "tabular tabularx longtable")) return convert_table(body.argument(), body);
  if (name == "document") return convert(body.rest());
  if (is_one_of(name, "Input Output Interaction"))
    convert_heading("h2", tokenise(translated(name, language_)));
  HtmlWriter::Attributes attributes;
  if (is_one_of(name, "center flushright"))
    attributes["class"] = name == "center" ? "centre" : "right";
  flow_.block(is_one_of(name, "quote quotation warning danger") ? "blockquote" : "div", attributes,
              [&] { convert(body.rest()); });
}

void LatexConverter::convert_box(const std::string& name, TexInput& body) {
  if (name == "wrapfigure") body.argument();
  body.option();
  body.option();
  const std::optional<double> outer = box_width_;
  const double line = outer.value_or(kLinePixels);
  const double width =
      read_length(source_of_tokens(body.argument())).value_or(Length{1, true}).pixels(line);
  box_width_ = width;
  const std::optional<Target> figure = float_;
  if (name == "subfigure")
    float_ = {"", std::string(1, static_cast<char>('a' + counters_["part"]++ % 26))};
  flow_.block("div",
              {{"class", name == "wrapfigure" ? "illustration" : "beside"},
               {"data-width", format_decimal(width, 0)}},
              [&] { convert(body.rest()); });
  float_ = figure;
  box_width_ = outer;
}

void LatexConverter::convert_list(std::string_view tag, TexInput& body) {
  convert(body.until_command("item"));
  flow_.block(tag, {}, [&] {
    for (int number = 1; !body.is_empty(); ++number) {
      if (tag == "ol") target_ = {"", std::to_string(number)};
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

void LatexConverter::convert_table(const TexTokens& columns, TexInput& body) {
  const std::vector<std::string> classes = column_classes(columns);
  std::size_t column = 0;
  const auto convert_cell = [&](TexInput cell) {
    HtmlWriter::Attributes attributes;
    std::string side = column < classes.size() ? classes[column] : "";
    ++column;
    cell.skip_spaces();
    if (cell.next().is_command("multicolumn")) {
      cell.take();
      const auto span = static_cast<std::size_t>(
          std::clamp(parse_decimal(text_of_tokens(cell.argument())).value_or(1), 1.0, 100.0));
      attributes["colspan"] = std::to_string(span);
      column += span - 1;
      side = join(column_classes(cell.argument()), "");
    }
    if (!side.empty()) attributes["class"] = side;
    flow_.line("td", attributes, [&] { convert(cell.rest()); });
  };
  flow_.block("table", {}, [&] {
    while (!body.is_empty()) {
      TexInput row(body.until_command("\\"));
      skip_table_rules(row);
      if (row.is_empty()) continue;
      if (flow_.is_within_line()) flow_.break_line();
      column = 0;
      flow_.block("tr", {}, [&] {
        while (!row.is_empty()) convert_cell(TexInput(row.until("&")));
      });
    }
  });
}

}  // namespace judge::statement::markup
