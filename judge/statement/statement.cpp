#include "statement/statement.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "statement/latex.hpp"
#include "statement/markdown.hpp"
#include "statement/placeholders.hpp"
#include "statement/wording.hpp"

namespace judge::statement {
namespace {

Node element_of(const std::string& tag, const std::string& kind, const std::string& text) {
  return {tag, {{"class", kind}}, {Node::of_text(text)}};
}

/// The text as it is typed, below the warning if there is one.
Statement as_typed(const std::string& text, const std::string& warning = "") {
  Statement statement{.warning = warning, .language = language_of_text(text)};
  if (!warning.empty()) statement.document.children.push_back(element_of("p", "notice", warning));
  if (!trim(text).empty()) statement.document.children.push_back(element_of("pre", "typed", text));
  return statement;
}

std::string language_or_english(const fs::path& file) {
  const std::string named = language_named_by(file);
  return named.empty() ? "en" : named;
}

/// Authors expect a comment to stay unseen, also when their LaTeX is shown as it is typed.
std::string without_tex_comments(std::string_view source) {
  std::string kept;
  for (const std::string& line : split(source, '\n')) {
    std::size_t end = 0;
    while (end < line.size() && line[end] != '%') end += line[end] == '\\' ? 2 : 1;
    kept += line.substr(0, end) + '\n';
  }
  return kept;
}

/// Offers no attachment unless the document is rendered.
Statement render_document(const fs::path& file, const PackageFiles& package,
                          markup::Attachments& attachments) {
  using markup::FileKind;
  const FileKind kind = markup::kind_of(file);
  std::string text;
  bool has_directives = false;
  try {
    text = attachments.read_text(file);
    has_directives = is_library_checker_task(text);
    text = fill_statement_placeholders(file, text, markup::kLargestSource, package);
  } catch (const InputError&) {
    // Its own message has the server's path.
    return as_typed("", fmt::format("The statement cannot be read, or is larger than {}.",
                                    format_size(markup::kLargestSource)));
  }
  if (kind == FileKind::kPlain) return as_typed(text);
  if (kind == FileKind::kMarkdown) text = markup::tidy_markdown(text);
  try {
    markup::Attachments shown = attachments;
    markup::HtmlWriter out(shown);
    Statement rendered{.language = language_named_by(file)};
    // An export names a statement English unless it is told otherwise.
    if (language_or_english(file) == "en") rendered.language = language_of_text(text);
    if (kind == FileKind::kTex) {
      rendered.document = markup::LatexConverter(out, rendered.language).read_document(text);
    } else {
      markup::write_markdown(out, text, has_directives);
      rendered.document = out.finish();
    }
    attachments = std::move(shown);
    return rendered;
  } catch (const InputError& error) {
    return as_typed(kind == FileKind::kTex ? without_tex_comments(text) : text,
                    fmt::format("The statement is shown as it is typed, since {}.", error.what()));
  }
}

}  // namespace

ReadingOptions keeping_pdf_figures(std::string language) {
  return {"", [](const fs::path& file) { return file; }, std::move(language)};
}

std::vector<std::string> languages_among(const std::vector<fs::path>& files) {
  std::vector<std::string> languages;
  for (const fs::path& document : markup::documents_among(files)) {
    if (std::ranges::count(languages, language_or_english(document)) == 0)
      languages.push_back(language_or_english(document));
  }
  return languages;
}

Statement read_statement(const std::vector<fs::path>& files, const PackageFiles& package,
                         const ReadingOptions& options) {
  using markup::FileKind;
  std::vector<fs::path> documents = markup::documents_among(files);
  std::erase_if(documents, [&](const fs::path& file) { return !package.contains(file); });
  if (documents.empty()) return {.language = "en"};
  std::stable_partition(documents.begin(), documents.end(), [&](const fs::path& file) {
    return language_or_english(file) == options.language;
  });
  markup::Attachments attachments(files, package, documents[0].parent_path(), options.file_prefix,
                                  options.pdf_viewer);
  Statement statement{.language = language_or_english(documents[0])};
  if (markup::kind_of(documents[0]) < FileKind::kDownload)
    statement = render_document(documents[0], package, attachments);
  for (const fs::path& document : documents) {
    if (markup::kind_of(document) < FileKind::kDownload) continue;
    const std::optional<std::string> address = attachments.offer(document);
    if (address && markup::kind_of(document) == FileKind::kPicture) {
      const Node picture{.tag = "img",
                         .attributes = {{"alt", "The statement"}, {"src", *address}},
                         .file = document};
      statement.document.children.push_back({"p", {}, {picture}});
    }
  }
  statement.html = inner_html(statement.document);
  statement.files = attachments.offered();
  statement.faults = attachments.decoding_errors();
  statement.source = documents[0];
  statement.name = icpc_name_in(language_or_english(documents[0]), documents[0], package);
  statement.notes = attachments.notes();
  return statement;
}

std::string describe_missing(const Statement& statement, const std::string& figure) {
  std::string place = statement.source.filename();
  const std::string text = decode(read_user_file(statement.source, markup::kLargestSource)).text;
  if (const std::size_t found = text.find(figure); found != std::string::npos)
    place += fmt::format(":{}", std::ranges::count(text.substr(0, found), '\n') + 1);
  return fmt::format(
      "{}: the figure {} is missing; put a PNG, JPEG, SVG or PDF of that name in or below the "
      "statement's folder",
      place, quote(figure));
}

std::string media_type_of(const fs::path& file) {
  // A statement in HTML is only ever a download.
  static const std::map<std::string, std::string> types{
      {".pdf", "application/pdf"}, {".png", "image/png"}, {".jpg", "image/jpeg"},
      {".jpeg", "image/jpeg"},     {".gif", "image/gif"}, {".webp", "image/webp"},
      {".svg", "image/svg+xml"}};
  const auto found = types.find(lower_case(file.extension().string()));
  return found == types.end() ? "application/octet-stream" : found->second;
}

}  // namespace judge::statement
