// A booklet reaches Typst as data, which runtime/typeset/booklet.typ lays out. So no text of a
// statement is ever read as Typst's code.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/embedded_files.hpp"
#include "base/text.hpp"
#include "statement/wording.hpp"
#include "typeset/booklet.hpp"

namespace judge::typeset {
namespace {

using Json = nlohmann::json;

execute::Data embedded_data(const char* name) {
  return execute::Data(std::string(embedded_file(name).value()));
}

class PdfWriter {
 public:
  explicit PdfWriter(Tools& tools) : tools_(tools) {}

  std::string write(const Booklet& booklet) {
    tools_.require(Tool::kTypst);
    Json sheets = Json::array();
    for (const Sheet& sheet : booklet.sheets) {
      title_ = sheet.title;
      // Poppler counts the pages, and Typst takes them from the original.
      const std::size_t count = sheet.pdf.empty() ? 0 : tools_.pages_of(sheet.pdf).size();
      sheets.push_back({{"label", sheet.label},
                        {"title", sheet.title},
                        {"heading", heading_of(sheet)},
                        {"language", sheet.language},
                        {"facts", pairs_of(sheet.facts)},
                        {"credits", pairs_of(booklet.shows_credits ? sheet.credits : Facts())},
                        {"pdf", count > 0 ? add_figure(sheet.pdf) : ""},
                        {"pages", count},
                        {"body", json_of(sheet.body)["children"]}});
    }
    const Json data{{"title", booklet.title},
                    {"facts", pairs_of(booklet.facts)},
                    {"paper", booklet.paper},
                    {"problem", statement::translated("Problem", booklet.sheets[0].language)},
                    {"sheets", std::move(sheets)},
                    {"formulas", formulas_in_mathml()}};
    const std::string text = data.dump(-1, ' ', false, Json::error_handler_t::replace);
    tools_.require_fonts(text);
    files_["booklet.json"] = execute::Data(text);
    files_["main.typ"] = embedded_data("runtime/typeset/booklet.typ");
    files_["mathml.typ"] = embedded_data("runtime/typeset/mathml.typ");
    const execute::Outcome outcome = tools_.run_typst(files_, "out.pdf");
    if (outcome.run.exit.is_clean() && outcome.files.contains("out.pdf"))
      return outcome.files.at("out.pdf").read();
    // Typst does not say which figure it could not read.
    for (const auto& figure : figures_) std::ignore = tools_.as_png(figure.first);
    fail("Typst", outcome);
  }

 private:
  [[noreturn]] static void fail(const char* tool, const execute::Outcome& outcome) {
    std::vector<std::string> lines = split(outcome.run.error_tail, '\n');
    std::erase_if(lines, [](const std::string& line) {
      return line.find("unknown font") != std::string::npos;
    });
    throw JudgeError(fmt::format("{} {}. {}", tool,
                                 outcome.run.exceeded ? "was stopped at a limit" : "failed",
                                 trim(join(lines, "\n"))));
  }

  static Json pairs_of(const Facts& facts) {
    Json pairs = Json::array();
    for (const auto& [name, value] : facts) pairs.push_back(Json::array({name, value}));
    return pairs;
  }

  /// With no extension, since Typst then goes by the content.
  std::string add_figure(const fs::path& file) {
    const auto [entry, is_new] = figures_.emplace(file, fmt::format("figure-{}", figures_.size()));
    if (is_new) files_[entry->second] = execute::Data(read_figure(file));
    return entry->second;
  }

  Json json_of(const statement::Node& node) {
    Json json(node.attributes);
    json["tag"] = node.tag == statement::Node::kEntity ? "" : node.tag;
    json["text"] = printable(node.tag == "pre" ? node.plain_text() : node.text);
    json["children"] = Json::array();
    json.erase("src");
    if (node.tag == "img") json["file"] = add_figure(node.file);
    if (node.has_class("tex")) {
      json["formula"] = formulas_.size();
      formulas_.push_back({{"source", node.plain_text()},
                           {"isDisplayed", node.has_class("displayed")},
                           {"problem", title_}});
      return json;
    }
    for (const statement::Node& child : node.children) json["children"].push_back(json_of(child));
    return json;
  }

  /// KaTeX reads them, as it does in the pages, so a formula means the same on paper.
  Json formulas_in_mathml() {
    if (formulas_.empty()) return Json::array();
    const execute::Outcome outcome = tools_.run(
        Tool::kNode,
        {"-e",
         "require('./script.js');"
         "console.log(JSON.stringify(require('./formulas.json').map(globalThis.toMathml)))"},
        {{"script.js", embedded_data("web/statement/script.js")},
         {"formulas.json",
          execute::Data(formulas_.dump(-1, ' ', false, Json::error_handler_t::replace))}});
    Json results = Json::parse(outcome.output.read(), nullptr, false);
    if (!results.is_array() || results.size() != formulas_.size()) fail("Node.js", outcome);
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (results[i].is_string()) continue;
      throw InputError(fmt::format("{}: the formula {} cannot be printed; correct it. {}",
                                   formulas_[i]["problem"].get<std::string>(),
                                   quote(formulas_[i]["source"].get<std::string>()),
                                   results[i].value("error", "")));
    }
    return results;
  }

  Tools& tools_;
  WorkFiles files_;
  std::map<fs::path, std::string> figures_;
  Json formulas_ = Json::array();
  std::string title_;  // of the sheet that is being read
};

}  // namespace

std::string write_pdf(const Booklet& booklet, Tools& tools) {
  return PdfWriter(tools).write(booklet);
}

}  // namespace judge::typeset
