#include "formats/export_statement.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/package.hpp"
#include "statement/picture_size.hpp"
#include "statement/placeholders.hpp"
#include "statement/wording.hpp"

namespace judge::formats {
namespace {

using Markup = Translation::Markup;
using statement::markup::FileKind;

bool is_pdf(const fs::path& file) {
  return lower_case(file.extension().string()) == ".pdf";
}

/// The mark of a whole document, and those of the statements of CMS's booklets.
constexpr std::array kNotInProblemtools{"\\begin{document}", "\\createsection", "\\InputFile",
                                        "\\Implementation", "\\exmp"};

void read_markup(const Problem& problem, Translation& translation) {
  const fs::path& file = translation.read.source;
  const FileKind kind = statement::markup::kind_of(file);
  if (is_pdf(file)) translation.markup = Markup::kPdf;
  if (kind != FileKind::kMarkdown && kind != FileKind::kTex) return;
  const std::string text = decode(read_user_file(file, 16 * kMiB)).text;
  if (statement::is_library_checker_task(text)) return;
  translation.text =
      statement::fill_statement_placeholders(file, text, 32 * kMiB, *problem.origin.files);
  if (kind == FileKind::kMarkdown) {
    translation.markup = Markup::kMarkdown;
  } else if (text.find("\\begin{problem}") != std::string::npos) {
    translation.markup = Markup::kOlymp;
  } else if (std::ranges::none_of(kNotInProblemtools, [&](const char* command) {
               return text.find(command) != std::string::npos;
             })) {
    translation.markup = Markup::kLatex;
  }
}

std::string problem_name_line(const Translation& translation) {
  const std::string escaped = statement::escape_latex(translation.title);
  // problemtools takes a name with commands in it from this comment.
  return fmt::format(
      "{}\\problemname{{{}}}\n\n",
      escaped == translation.title ? "" : "%% plainproblemname: " + translation.title + '\n',
      escaped);
}

/// In problemtools' LaTeX, with the samples that the statement spells out as listings if they
/// are not the tests' own.
std::string icpc_latex(Export& job, Translation translation, const fs::path& folder) {
  statement::for_each_node(translation.read.document, [&](statement::Node& node) {
    if (node.tag != statement::Node::kSamples || !job.problem.judging.interactor()) return;
    statement::Node listings{"div"};
    for (const statement::Node& sample : node.children) {
      for (std::size_t i = 0; i < 2; ++i) {
        const std::string title = statement::translated(i == 0 ? "Sample input" : "Sample output",
                                                        translation.read.language);
        listings.children.push_back({"h3", {}, {statement::Node::of_text(title)}});
        listings.children.push_back({"pre", {}, {sample.children[i]}});
      }
    }
    node = std::move(listings);
  });
  for (const std::string& omission : translation.read.notes.omissions)
    job.warn(translation.read.source.filename().string() + ": " + omission);
  // The fonts of problemtools have no Hangul.
  const char* fonts = translation.read.language != "ko"
                          ? ""
                          : "\\ifdefined\\IfFontExistsTF\\IfFontExistsTF{NanumMyeongjo}"
                            "{\\setmainfont{NanumMyeongjo}\\setsansfont{NanumGothic}}{}\\fi\n";
  return fonts + problem_name_line(translation) +
         convert_to_latex(job, translation.read.document.children,
                          statement::LatexDialect::kProblemtools, {folder});
}

/// problemtools takes only these in Markdown, and only from the statement's own folder.
bool has_plain_figures(const Translation& translation) {
  return translation.text.find("](../") == std::string::npos &&
         std::ranges::all_of(translation.read.notes.used, [](const auto& file) {
           return is_one_of(file.first.extension().string(), ".png .jpg .jpeg");
         });
}

/// The judge prints the title itself.
std::string without_markdown_title(const Translation& translation) {
  const std::string_view text = trim(translation.text);
  const std::size_t end = std::min(text.find('\n'), text.size());
  const bool has_title =
      text.starts_with("# ") && trim(text.substr(1, end - 1)) == translation.title;
  return std::string(trim(text.substr(has_title ? end : 0))) + '\n';
}

/// Those that the problem lists beside its statements, such as the editorial or a figure's source.
void copy_other_files(const Export& job, const fs::path& folder) {
  std::vector<fs::path> documents =
      statement::markup::documents_among(job.problem.origin.statements);
  for (const fs::path& file : job.problem.origin.statements) {
    if (!fs::is_directory(file) && std::ranges::count(documents, file) == 0)
      job.draft.copy(folder / plain_name(file.filename().string()), file);
  }
  // A sample conversation may have no test.
  for (const fs::path& file : list_folder(job.problem.origin.folder / "data/sample")) {
    if (file.extension() == ".interaction" && !is_there(fs::path(file).replace_extension(".in")))
      job.draft.copy("data/sample" / file.filename(), job.problem.origin.files->admit(file));
  }
  // The one to prefer comes last, and so stays.
  std::ranges::reverse(documents);
  for (const fs::path& file : documents) {
    const std::string code = statement::language_named_by(file);
    if (statement::markup::kind_of(file) == FileKind::kDownload)
      job.draft.copy(folder / fmt::format("problem.{}{}", code.empty() ? "en" : code,
                                          lower_case(file.extension().string())),
                     file);
  }
}

}  // namespace

std::vector<Translation> read_translations(Export& job) {
  const Problem& problem = job.problem;
  std::vector<Translation> translations;
  for (const std::string& code : statement::languages_among(problem.origin.statements)) {
    Translation translation{
        code, statement::read_statement(problem.origin.statements, *problem.origin.files,
                                        statement::keeping_pdf_figures(code))};
    statement::Statement& read = translation.read;
    if (read.source.empty()) continue;
    const std::string title = statement::take_title(read.document);
    translation.title = on_one_line(!title.empty()      ? title
                                    : read.name.empty() ? problem.name
                                                        : read.name);
    read_markup(problem, translation);
    for (const std::string& fault : read.faults) job.warn(fault);
    if (!read.warning.empty()) job.warn(read.warning);
    for (const std::string& name : read.notes.missing)
      job.warn(statement::describe_missing(read, name));
    translations.push_back(std::move(translation));
  }
  return translations;
}

void copy_statement_files(const Export& job, const Translation& translation,
                          const fs::path& folder) {
  for (const auto& [name, file] : translation.read.notes.used) job.draft.copy(folder / name, file);
}

std::string convert_to_latex(Export& job, std::span<const statement::Node> blocks,
                             statement::LatexDialect dialect,
                             const std::vector<fs::path>& folders) {
  return statement::write_latex(
      blocks, dialect, [&](const fs::path& file) -> statement::PlacedPicture {
        std::string extension = lower_case(file.extension().string());
        std::optional<fs::path> picture = file;
        // Polygon shows a statement as HTML too, which has no figures in PDF.
        if (!is_one_of(extension, ".png .jpg .jpeg") &&
            (!is_pdf(file) || dialect == statement::LatexDialect::kPolygon)) {
          picture = job.printer.as_png(file);
          extension = ".png";
        }
        if (!picture && !is_pdf(file)) return {};
        if (!picture) extension = ".pdf";
        // Figures of several folders and languages meet in one, and may have the same names.
        const std::string name = fmt::format(
            "figure-{}{}", sha256_hex(read_user_file(file, 64 * kMiB)).substr(0, 8), extension);
        for (const fs::path& folder : folders)
          job.draft.copy(folder / name, picture.value_or(file));
        const auto width =
            statement::markup::pixel_width_of(read_user_file(picture.value_or(file), 64 * kMiB));
        // What is converted has two dots for each pixel.
        return {name, width && picture != file ? *width / 2 : width};
      });
}

std::map<std::string, std::string> write_icpc_statements(Export& job, const fs::path& folder,
                                                         bool takes_markdown) {
  std::vector<Translation> translations = read_translations(job);
  if (translations.empty()) {
    job.warn("there is no statement, so problem.en.tex has only the name");
    translations.push_back({.code = "en", .title = on_one_line(job.problem.name)});
  }
  copy_other_files(job, folder);
  std::map<std::string, std::string> titles;
  for (const Translation& translation : translations) {
    titles[translation.code] = translation.title;
    const std::string name = folder / ("problem." + translation.code);
    if (translation.markup == Markup::kMarkdown && takes_markdown &&
        has_plain_figures(translation)) {
      job.draft.write(name + ".md", without_markdown_title(translation));
      copy_statement_files(job, translation, folder);
    } else if (translation.markup == Markup::kLatex) {
      const bool is_named = translation.text.find("\\problemname") != std::string::npos;
      job.draft.write(name + ".tex",
                      (is_named ? "" : problem_name_line(translation)) + translation.text);
      copy_statement_files(job, translation, folder);
    } else if (translation.markup != Markup::kPdf) {
      job.draft.write(name + ".tex", icpc_latex(job, translation, folder));
    }
  }
  return titles;
}

bool copy_statements(Export& job, const fs::path& folder) {
  std::vector<Translation> translations = read_translations(job);
  if (translations.empty()) return false;
  copy_other_files(job, folder);
  // Where two have figures of one name, those of the first stay.
  std::ranges::reverse(translations);
  for (const Translation& each : translations) {
    const fs::path& source = each.read.source;
    const FileKind kind = statement::markup::kind_of(source);
    const bool is_named =
        each.code == "en" || statement::language_named_by(source.filename()) == each.code;
    const fs::path name = is_named ? source.filename()
                                   : fs::path("problem." + each.code + source.extension().string());
    copy_statement_files(job, each, folder);
    if (!each.text.empty()) {
      job.draft.write(folder / name, each.text);
    } else if (kind == FileKind::kMarkdown) {
      job.draft.write(folder / fmt::format("problem.{}.tex", each.code),
                      icpc_latex(job, each, folder));
    } else if (kind != FileKind::kDownload) {
      job.draft.copy(folder / name, source);
    }
  }
  return true;
}

}  // namespace judge::formats
