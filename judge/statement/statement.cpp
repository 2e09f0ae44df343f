#include "statement/statement.hpp"

#include <map>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "statement/latex.hpp"
#include "statement/markdown.hpp"
#include "statement/placeholders.hpp"

namespace judge::statement {
namespace {

Statement with_notice(const std::string& warning, const std::string& rest = "") {
  return {.html = fmt::format(R"(<p class="notice">{}</p>{})", escape_html(warning), rest),
          .warning = warning};
}

std::string preformatted(std::string_view text) {
  return trim(text).empty() ? "" : fmt::format(R"(<pre class="typed">{}</pre>)", escape_html(text));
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
    return with_notice(fmt::format("The statement cannot be read, or is larger than {}.",
                                   format_size(markup::kLargestSource)));
  }
  if (kind == FileKind::kPlain) return {preformatted(text)};
  if (kind == FileKind::kMarkdown) text = markup::tidy_markdown(text);
  try {
    markup::Attachments shown = attachments;
    markup::HtmlWriter out(shown);
    if (kind == FileKind::kTex) {
      markup::LatexConverter(out).write_document(text);
    } else {
      markup::write_markdown(out, text, has_directives);
    }
    Statement rendered{out.finish()};
    attachments = std::move(shown);
    return rendered;
  } catch (const InputError& error) {
    return with_notice(
        fmt::format("The statement is shown as it is typed, since {}.", error.what()),
        preformatted(kind == FileKind::kTex ? without_tex_comments(text) : text));
  }
}

}  // namespace

Statement read_statement(const std::vector<fs::path>& files, const PackageFiles& package,
                         const std::string& file_prefix) {
  using markup::FileKind;
  std::vector<fs::path> documents = markup::documents_among(files);
  std::erase_if(documents, [&](const fs::path& file) { return !package.contains(file); });
  if (documents.empty()) return {};
  markup::Attachments attachments(files, package, documents[0].parent_path(), file_prefix);
  Statement statement;
  if (markup::kind_of(documents[0]) < FileKind::kDownload)
    statement = render_document(documents[0], package, attachments);
  for (const fs::path& document : documents) {
    if (markup::kind_of(document) < FileKind::kDownload) continue;
    const std::optional<std::string> address = attachments.offer(document);
    if (address && markup::kind_of(document) == FileKind::kPicture) {
      statement.html +=
          fmt::format(R"(<p><img alt="The statement" src="{}"></p>)", escape_html(*address));
    }
  }
  statement.files = attachments.offered();
  statement.faults = attachments.decoding_errors();
  return statement;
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
