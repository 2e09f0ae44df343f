#include <fmt/format.h>

#include "base/base64.hpp"
#include "base/embedded_files.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "statement/statement.hpp"
#include "statement/wording.hpp"
#include "typeset/booklet.hpp"

namespace judge::typeset {
namespace {

std::string data_address(const fs::path& file) {
  return fmt::format("data:{};base64,{}", statement::media_type_of(file),
                     to_base64(read_figure(file)));
}

std::string facts_html(const Facts& facts, const char* kind) {
  std::string html;
  for (const auto& [name, value] : facts)
    html += fmt::format("<span>{}: <b>{}</b></span> ", escape_html(name), escape_html(value));
  return html.empty() ? "" : fmt::format(R"(<p class="{}">{}</p>)", kind, html);
}

/// Returns whether it has formulas.
bool make_self_contained(statement::Node& body, const std::string& id, Tools& tools) {
  bool has_formulas = false;
  statement::for_each_node(body, [&](statement::Node& node) {
    auto& attributes = node.attributes;
    has_formulas |= node.has_class("tex");
    if (node.tag == "img") {
      const bool is_pdf = statement::media_type_of(node.file) == "application/pdf";
      attributes["src"] = data_address(is_pdf ? tools.as_svg(node.file) : node.file);
    }
    if (attributes.contains("data-scale")) attributes["style"] = "zoom:" + attributes["data-scale"];
    if (attributes.contains("data-width"))
      attributes["style"] = "width:" + attributes["data-width"] + "px";
    // Two problems may have the same labels.
    if (attributes.contains("id")) attributes["id"].insert(0, id + '-');
    if (node.attribute("href").starts_with('#')) attributes["href"].insert(1, id + '-');
    if (node.has_class("file")) node = {"span", {}, std::move(node.children)};
  });
  return has_formulas;
}

std::string title_page(const Booklet& booklet) {
  const Sheet& first = booklet.sheets[0];
  std::string rows = fmt::format(R"(<tr><th colspan="2">{}</th><th>{}</th><th>{}</th></tr>)",
                                 statement::translated("Problem", first.language),
                                 first.facts[0].first, first.facts[1].first);
  for (std::size_t i = 0; i < booklet.sheets.size(); ++i) {
    const Sheet& sheet = booklet.sheets[i];
    rows += fmt::format(
        R"(<tr><td>{}</td><td><a href="#problem-{}">{}</a></td><td>{}</td><td>{}</td></tr>)",
        escape_html(sheet.label), i + 1, escape_html(sheet.title), sheet.facts[0].second,
        sheet.facts[1].second);
  }
  return fmt::format("<header><h1>{}</h1>{}<table>{}</table></header>\n",
                     escape_html(booklet.title), facts_html(booklet.facts, "facts"), rows);
}

}  // namespace

std::string write_html(Booklet booklet, Tools& tools) {
  std::string body = booklet.title.empty() ? "" : title_page(booklet);
  bool has_formulas = false;
  for (std::size_t i = 0; i < booklet.sheets.size(); ++i) {
    Sheet& sheet = booklet.sheets[i];
    const std::string id = fmt::format("problem-{}", i + 1);
    for (const fs::path& page :
         sheet.pdf.empty() ? std::vector<fs::path>() : tools.pages_of(sheet.pdf))
      sheet.body.children.push_back(
          {.tag = "img", .attributes = {{"alt", "A page"}}, .file = page});
    has_formulas |= make_self_contained(sheet.body, id, tools);
    body += fmt::format(
        "<article id=\"{}\" lang=\"{}\" class=\"statement\"><h1>{}</h1>{}{}{}</article>\n", id,
        sheet.language, escape_html(heading_of(sheet)), facts_html(sheet.facts, "facts"),
        statement::inner_html(sheet.body),
        booklet.shows_credits ? facts_html(sheet.credits, "credits") : "");
  }
  if (has_formulas)
    body += fmt::format("<script>{}</script>\n", embedded_file("web/statement/script.js").value());
  return fmt::format(
      R"(<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>{}{}</style>
</head>
<body>
{}</body>
</html>
)",
      booklet.sheets[0].language,
      escape_html(booklet.title.empty() ? booklet.sheets[0].title : booklet.title),
      embedded_file("web/server/statement.css").value(),
      embedded_file("web/statement/page.css").value(), body);
}

}  // namespace judge::typeset
