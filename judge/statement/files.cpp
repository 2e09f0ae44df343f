#include "statement/files.hpp"

#include <algorithm>
#include <tuple>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "statement/wording.hpp"

namespace judge::statement::markup {
namespace {

bool is_plain_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

std::vector<std::string> words_of_name(const fs::path& file) {
  std::string name = lower_case(file.stem().string());
  std::ranges::replace_if(
      name, [](char byte) { return is_digit(byte) || byte == '_' || byte == '-' || byte == ' '; },
      '.');
  std::vector<std::string> words = split(name, '.');
  std::erase(words, "");
  return words;
}

bool has_word(const fs::path& file, std::string_view wanted) {
  return std::ranges::any_of(words_of_name(file),
                             [&](const std::string& word) { return is_one_of(word, wanted); });
}

bool is_editorial(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  return has("editorial") || has("해설") || has("풀이") ||
         has_word(path,
                  "solution solutions sol soluzione soluzioni tutorial analysis answer answers "
                  "slide slides");
}

bool is_named_as_statement(const fs::path& file) {
  const std::vector<std::string> words = words_of_name(file);
  return !words.empty() && is_one_of(words[0], "problem statement task");
}

/// English, then a name that says no language, then the rest; in each, the richest format.
auto preference_for(const fs::path& file) {
  const std::string named = language_named_by(file);
  const int language = named == "en" ? 0 : named.empty() && words_of_name(file).size() <= 1 ? 1 : 2;
  return std::tuple(kind_of(file) >= FileKind::kDownload, language, kind_of(file));
}

std::vector<fs::path> files_in_folders(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    if (is_editorial(path)) continue;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, error))
      if (!entry.is_symlink(error)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> documents_of(std::vector<fs::path> files) {
  std::erase_if(files, [](const fs::path& file) {
    return !is_plain_file(file) || is_junk(file.filename()) || is_editorial(file) ||
           kind_of(file) == FileKind::kOther ||
           (kind_of(file) == FileKind::kPicture && !is_named_as_statement(file));
  });
  const auto is_picture = [](const fs::path& file) { return kind_of(file) == FileKind::kPicture; };
  if (!std::ranges::all_of(files, is_picture)) std::erase_if(files, is_picture);
  // Beside problem.en.tex, tree.pdf is a figure and notes.md is the author's own.
  if (std::ranges::any_of(files, is_named_as_statement))
    std::erase_if(files, [](const fs::path& file) { return !is_named_as_statement(file); });
  std::ranges::stable_sort(files, {}, preference_for);
  return files;
}

}  // namespace

FileKind kind_of(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (is_one_of(extension, ".md .markdown")) return FileKind::kMarkdown;
  if (extension == ".tex") return FileKind::kTex;
  if (extension.empty() || is_one_of(extension, ".txt .text .rst .adoc")) return FileKind::kPlain;
  if (is_one_of(extension, ".pdf .html .htm .doc .docx .odt .rtf .hwp .hwpx"))
    return FileKind::kDownload;
  if (is_one_of(extension, ".png .jpg .jpeg .gif .webp .svg")) return FileKind::kPicture;
  return FileKind::kOther;
}

std::vector<fs::path> documents_among(const std::vector<fs::path>& listed) {
  std::vector<fs::path> documents = documents_of(listed);
  return documents.empty() ? documents_of(files_in_folders(listed)) : documents;
}

std::optional<fs::path> Attachments::find(const std::string& name,
                                          std::string_view extensions) const {
  if (name.empty() || name.find('\0') != std::string::npos) return std::nullopt;
  std::optional<fs::path> file = find_exactly(name);
  for (const std::string& extension : split(extensions, ' '))
    if (!file && !extension.empty()) file = find_exactly(name + extension);
  if (!file || !package_->contains(*file)) return std::nullopt;
  if (kind_of(*file) == FileKind::kPicture) return file;
  const fs::path written(name);
  if (is_editorial(*file) || std::any_of(written.begin(), written.end(), is_editorial))
    return std::nullopt;
  return file;
}

std::optional<fs::path> Attachments::find_exactly(const fs::path& name) const {
  if (name.is_absolute()) return std::nullopt;
  fs::path wanted = (folder_ / name).lexically_normal();
  if (is_plain_file(wanted)) {
    for (const fs::path& file : listed_)
      if (file.lexically_normal() == wanted) return file;
    // Nothing has checked where a file leads that the problem does not list.
    std::error_code error;
    const fs::path real = fs::canonical(wanted, error);
    const fs::path below = wanted.lexically_relative(folder_.lexically_normal());
    if (!error && real == fs::canonical(folder_, error) / below) return wanted;
  }
  // An export puts all files into one folder.
  for (const fs::path& file : listed_)
    if (file.filename() == name.filename() && is_plain_file(file)) return file;
  return std::nullopt;
}

std::optional<fs::path> Attachments::as_picture(const fs::path& file) const {
  if (kind_of(file) == FileKind::kPicture) return file;
  return pdf_viewer_ && lower_case(file.extension().string()) == ".pdf" ? pdf_viewer_(file)
                                                                        : std::nullopt;
}

void Attachments::note_use(const fs::path& file) {
  const fs::path below = file.lexically_normal().lexically_relative(folder_.lexically_normal());
  notes_.used[below.empty() || *below.begin() == ".." ? file.filename() : below] = file;
}

std::string Attachments::read_text(const fs::path& file) {
  Decoded decoded = decode(read_user_file(file, kLargestSource));
  if (!decoded.fault.empty())
    decoding_errors_.insert(file.filename().string() + ':' + decoded.fault);
  return std::move(decoded.text);
}

std::optional<std::string> Attachments::offer(const fs::path& file) {
  const auto namesake = std::ranges::find(offered_, file.filename(), &fs::path::filename);
  if (namesake == offered_.end()) {
    offered_.push_back(file);
  } else if (*namesake != file) {
    return std::nullopt;
  }
  return prefix_ + percent_encode(file.filename().string());
}

}  // namespace judge::statement::markup
