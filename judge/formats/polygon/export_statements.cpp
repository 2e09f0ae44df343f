// Polygon keeps a statement three times: in sections, as one file of olymp.sty, and as JSON.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/export_statement.hpp"
#include "formats/polygon/export.hpp"
#include "statement/wording.hpp"

namespace judge::formats {
namespace {

using statement::Node;
using statement::Section;

struct PolygonSection {
  Section section;
  const char* name;
  const char* command;
};

constexpr std::array<PolygonSection, 6> kPolygonSections{
    {{Section::kLegend, "legend", ""},
     {Section::kInput, "input", "\\InputFile\n"},
     {Section::kOutput, "output", "\\OutputFile\n"},
     {Section::kInteraction, "interaction", "\\Interaction\n"},
     {Section::kScoring, "scoring", "\\Scoring\n"},
     {Section::kNotes, "notes", "\\Note\n"}}};

/// A heading that Polygon has no section for stays in the one before it.
void sort_into_sections(const Node& parent, Section& current,
                        std::map<Section, std::vector<Node>>& sections) {
  for (const Node& block : parent.children) {
    const Section section = statement::section_of(block);
    if (section != Section::kOther) {
      current = section == Section::kSamples ? Section::kNotes : section;
    } else if (block.tag == "div" && block.attributes.empty()) {
      sort_into_sections(block, current, sections);
    } else {
      sections[current].push_back(block);
    }
  }
}

std::string stream_or(const std::string& file, const char* otherwise) {
  return file.empty() ? otherwise : file;
}

class PolygonStatement {
 public:
  PolygonStatement(PolygonExport& out, Translation translation)
      : out_(out),
        translation_(std::move(translation)),
        language_(statement::name_of_language(translation_.code)),
        folders_{"statements/" + language_, "statement-sections/" + language_} {}

  void write() {
    const Judging& judging = job_.problem.judging;
    add_element(out_.root.child("names"), "name",
                {{"language", language_}, {"value", translation_.title}});
    if (translation_.markup == Translation::Markup::kPdf) {
      const std::string path = fmt::format("statements/.pdf/{}/problem.pdf", language_);
      job_.draft.copy(path, translation_.read.source);
      return list(path, "application/pdf");
    }
    const BatchKind& files = judging.named_files();
    const auto milliseconds =
        std::chrono::ceil<std::chrono::milliseconds>(judging.limits.time).count();
    properties_ = {{"name", translation_.title},
                   {"language", language_},
                   {"authorName", job_.problem.credits.author},
                   {"timeLimit", milliseconds},
                   {"memoryLimit", judging.limits.memory},
                   {"inputFile", stream_or(files.input_file, "stdin")},
                   {"outputFile", stream_or(files.output_file, "stdout")},
                   {"sampleTests", nlohmann::json::array()}};
    const std::string name = statement::escape_latex(translation_.title);
    job_.draft.write(folders_[1] / "name.tex", name);
    const std::string whole = fmt::format(
        "\\begin{{problem}}{{{}}}{{{}}}{{{}}}{{{} second{}}}{{{} "
        "megabytes}}\n\n{}\\end{{problem}}\n",
        name, statement::escape_latex(stream_or(files.input_file, "standard input")),
        statement::escape_latex(stream_or(files.output_file, "standard output")),
        static_cast<double>(milliseconds) / 1000, milliseconds == 1000 ? "" : "s",
        judging.limits.memory / kMiB, write_sections());
    const bool is_olymp = translation_.markup == Translation::Markup::kOlymp;
    if (is_olymp) copy_statement_files(job_, translation_, folders_[0]);
    job_.draft.write(folders_[0] / "problem.tex", is_olymp ? translation_.text : whole);
    job_.draft.write(folders_[0] / "problem-properties.json",
                     properties_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    list(folders_[0] / "problem.tex", "application/x-tex");
  }

  void add_printed(const Printer::Printed& printed) const {
    const std::string path =
        fmt::format("statements/{0}/{1}/problem{0}", printed.extension, language_);
    job_.draft.write(path, printed.content);
    list(path, printed.extension == ".pdf" ? "application/pdf" : "text/html");
  }

 private:
  void list(const std::string& path, const std::string& type) const {
    pugi::xml_node node = add_element(out_.root.child("statements"), "statement",
                                      {{"language", language_}, {"path", path}, {"type", type}});
    if (type == "application/pdf") return;
    node.prepend_attribute("charset") = "UTF-8";
    node.append_attribute("mathjax") = "true";
  }

  /// Returns them as the body of problem.tex.
  std::string write_sections() {
    std::map<Section, std::vector<Node>> sections;
    Section current = Section::kLegend;
    sort_into_sections(translation_.read.document, current, sections);
    for (const std::string& omission : translation_.read.notes.omissions)
      job_.warn(translation_.read.source.filename().string() + ": " + omission);
    std::string body;
    for (const auto& [section, name, command] : kPolygonSections) {
      if (section == Section::kNotes) body += write_examples();
      const std::string text(trim(
          convert_to_latex(job_, sections[section], statement::LatexDialect::kPolygon, folders_)));
      properties_[name] = text;
      if (text.empty()) continue;
      job_.draft.write(folders_[1] / name += ".tex", text + '\n');
      body += command + text + "\n\n";
    }
    return body;
  }

  std::string write_examples() {
    std::vector<std::pair<std::string, std::string>> examples;
    statement::for_each_node(translation_.read.document, [&](const Node& node) {
      if (node.tag == Node::kSample)
        examples.emplace_back(node.children[0].text, node.children[1].text);
    });
    if (examples.empty()) examples = job_.printer.samples();
    std::string list;
    std::size_t number = 0;
    for (const auto& [input, output] : examples) {
      const std::string name = fmt::format("example.{:02}", ++number);
      for (const fs::path& folder : folders_) {
        job_.draft.write(folder / name, input);
        job_.draft.write(folder / (name + ".a"), output);
      }
      properties_["sampleTests"].push_back(
          {{"input", input}, {"output", output}, {"inputFile", name}, {"outputFile", name + ".a"}});
      list += fmt::format("\\exmpfile{{{0}}}{{{0}.a}}%\n", name);
    }
    if (list.empty()) return "";
    return fmt::format("\\Example{}\n\n\\begin{{example}}\n{}\\end{{example}}\n\n",
                       number > 1 ? "s" : "", list);
  }

  PolygonExport& out_;
  Export& job_ = out_.job;
  Translation translation_;
  std::string language_;
  std::vector<fs::path> folders_;  // of the whole, and of the sections
  nlohmann::json properties_;
};

}  // namespace

void write_polygon_statements(PolygonExport& out) {
  std::vector<Translation> translations = read_translations(out.job);
  if (translations.empty()) {
    out.job.warn(
        "there is no statement, so problem.tex has only the name, the limits and the samples");
    translations.push_back({.code = "en", .title = on_one_line(out.job.problem.name)});
  }
  for (const Translation& translation : translations) {
    PolygonStatement statement(out, translation);
    statement.write();
    if (&translation != translations.data() || translation.markup == Translation::Markup::kPdf)
      continue;
    if (const auto printed = out.job.printer.statement()) statement.add_printed(*printed);
  }
}

}  // namespace judge::formats
