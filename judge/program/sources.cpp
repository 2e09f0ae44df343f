#include "program/sources.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "program/source_scan.hpp"

namespace judge {
namespace {

constexpr std::size_t kMostFiles = 1000;
constexpr Bytes kMostBytes = 16 * kMiB;

/// Build tools and package managers fill these with sources that are not the author's.
bool is_generated(const fs::path& name) {
  return name == "CMakeFiles" || name == "node_modules" || name == "site-packages";
}

/// Relative and sorted; one more than kMostFiles at most. A link could lead to an answer.
std::vector<fs::path> list_files(const fs::path& folder, Author author) {
  std::vector<fs::path> files;
  try {
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      if (is_litter(entry->path().filename()) || is_generated(entry->path().filename())) {
        entry.disable_recursion_pending();
      } else if ((author == Author::kSetter || !entry->is_symlink()) && entry->is_regular_file()) {
        files.push_back(entry->path().lexically_relative(folder));
        if (files.size() > kMostFiles) break;
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("cannot read {}: {}", folder.string(), error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

std::string decode_source(const std::string& bytes, const Language& language) {
  const auto declaration_in = [&](const std::string& text, const char* format) {
    const std::string two_lines = text.substr(0, text.find('\n', text.find('\n') + 1));
    const auto found = language.encoding_declaration.find_all(two_lines, format);
    return found.empty() ? "" : found[0];
  };
  std::string text = decode_text(bytes, declaration_in(bytes, "$1"));
  // It is UTF-8 now, so what it says of itself must go.
  const std::string declaration = declaration_in(text, "$&");
  text.erase(text.find(declaration), declaration.size());
  return text;
}

class Collector {
 public:
  Collector(const Language& language, Author author) : language_(language), author_(author) {}

  void add_folder(const fs::path& folder) {
    // A folder can hold anything, such as built programs, large tests, or the tests' answers.
    const auto files = list_files(folder, author_);
    if (files.size() > kMostFiles) fail_size();
    for (const fs::path& file : files) {
      if (author_ == Author::kSetter || is_code(file)) add(folder / file, is_code(file));
    }
  }

  void add_with_includes(const fs::path& file) {
    const std::string& text = add(file, true);
    std::vector<std::string> names = language_.includes.find_in(text);
    if (author_ == Author::kSetter) {
      std::ranges::copy(language_.imports.find_in(text), std::back_inserter(names));
    }
    for (const std::string& name : names) {
      const fs::path included = (file.parent_path() / name).lexically_normal();
      if (!files_.contains(included) && may_include(file, name, included)) {
        add_with_includes(included);
      }
    }
  }

  /// By their paths from the deepest folder that holds them all.
  std::map<std::string, std::string> take(fs::path& root) {
    for (const auto& file : files_) {
      while (!is_within(file.first, root)) root = root.parent_path();
    }
    std::map<std::string, std::string> files;
    for (auto& [path, text] : files_) files[path.lexically_relative(root)] = std::move(text);
    return files;
  }

 private:
  [[nodiscard]] bool is_code(const fs::path& file) const {
    return language_.is_source(file) || language_.is_header(file);
  }

  [[nodiscard]] bool may_include(const fs::path& from, const fs::path& name,
                                 const fs::path& file) const {
    std::error_code ignored;
    if (name.is_absolute() || !fs::is_regular_file(file, ignored)) return false;
    if (author_ == Author::kSetter) return true;
    return language_.is_header(file) && is_within(file, from.parent_path()) &&
           fs::canonical(file) == file;
  }

  const std::string& add(const fs::path& path, bool is_text) {
    const Fd file = open_user_file(path);
    size_ += size_of(file);
    if (size_ > kMostBytes || files_.size() == kMostFiles) fail_size();
    const std::string bytes = read_whole(file);
    return files_[path] = is_text ? decode_source(bytes, language_) : bytes;
  }

  [[noreturn]] static void fail_size() {
    throw SourceFault(fmt::format("a program can have at most {} files and {} of source",
                                  kMostFiles, format_size(kMostBytes)));
  }

  const Language& language_;
  Author author_;
  std::map<fs::path, std::string> files_;
  Bytes size_ = 0;
};

/// The sources of a folder, but for those that another one includes.
std::vector<std::string> sources_to_compile(const Sources& sources, const Language& language) {
  std::set<fs::path> included;
  for (const auto& [name, text] : sources.files) {
    for (const std::string& other : language.includes.find_in(text)) {
      included.insert((fs::path(name).parent_path() / other).lexically_normal());
    }
  }
  std::vector<std::string> names;
  for (const auto& [name, text] : sources.files) {
    if (language.is_source(name) && !included.contains(name)) names.push_back(name);
  }
  return names;
}

/// A program starts in the file named main, whatever self-tests the others have. A function is in
/// the file that defines it, since one named main is likely a test of it.
std::string choose_main_file(const Sources& sources, const Language& language,
                             const std::optional<Pattern>& function) {
  if (sources.compiled.size() == 1) return sources.compiled[0];
  std::map<int, std::vector<std::string>> by_rank;
  for (const std::string& name : sources.compiled) {
    const std::string stem = lower_case(fs::path(name).stem().string());
    const int rank = (!function && (stem == "main" || stem == "__main__") ? 4 : 0) +
                     (function.value_or(language.entry).is_in(sources.files.at(name)) ? 2 : 0) +
                     (stem == "solution" || stem == "index" ? 1 : 0);
    by_rank[rank].push_back(name);
  }
  const std::vector<std::string>& best = by_rank.rbegin()->second;
  if (best.size() == 1) return best[0];
  throw SourceFault(fmt::format("cannot tell which of {} to run; name that one {}",
                                join(best, ", "), function ? "solution" : "main"));
}

void rename_file(Sources& sources, const std::string& from, const std::string& name) {
  const std::string to = fs::path(from).replace_filename(name);
  if (sources.files.contains(to)) return;
  sources.files[to] = std::move(sources.files.extract(from).mapped());
  if (sources.main_file == from) sources.main_file = to;
  *std::ranges::find(sources.compiled, from) = to;
}

/// Gives files the names that their language wants.
void name_files(Sources& sources, const Language& language) {
  sources.shown_name = fs::path(sources.main_file).filename();
  if (sources.compiled.size() == 1) {
    // One name for all: it cannot shadow a module or pass for an option, and copies share a build.
    const Reference& other = language.source_name_if;
    const bool is_other = other.match.is_in(sources.files.at(sources.main_file));
    rename_file(sources, std::string(sources.main_file),
                is_other ? other.file : language.source_name);
  }
  if (!language.named_by_class) {
    sources.entry = sources.main_file;
    return;
  }
  for (const std::string& file : std::vector(sources.compiled)) {
    const JavaOutline outline = outline_java(sources.files.at(file));
    if (file == sources.main_file) sources.entry = outline.main_class;
    if (!outline.public_class.empty()) {
      rename_file(sources, file, outline.public_class + language.extensions[0]);
    }
  }
}

}  // namespace

const Language& detect_language(const fs::path& path, const Languages& languages) {
  const bool is_folder = fs::is_directory(path);
  const auto files = is_folder ? list_files(path, Author::kSetter) : std::vector{path};
  const Language* best = nullptr;
  long best_count = 0;
  std::set<const Language*> tried{nullptr};
  for (const fs::path& file : files) {
    const Language* language = languages.by_extension(file);
    if (!tried.insert(language).second) continue;
    // C++ takes .c files too, so it wins a folder that has both.
    const long count = std::ranges::count_if(
        files, [&](const fs::path& each) { return language->is_source(each); });
    if (count > best_count) best = language;
    best_count = std::max(best_count, count);
  }
  if (best != nullptr) return *best;
  throw InputError(fmt::format(
      "cannot tell the language of {}: {}; rename it, or choose one of {}", path.string(),
      is_folder ? "no file in it has a known extension" : "its extension is unknown",
      join(languages.ids(), ", ")));
}

Sources read_sources(const fs::path& path, const Language& language, Author author,
                     const std::optional<Pattern>& function) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error) throw InputError(fmt::format("cannot read {}: {}", path.string(), error.message()));
  const bool is_folder = fs::is_directory(real);
  fs::path root = is_folder ? real : real.parent_path();
  Collector collector(language, author);
  if (is_folder) {
    collector.add_folder(real);
  } else {
    collector.add_with_includes(real);
  }
  Sources sources{.files = collector.take(root)};
  sources.compiled = is_folder ? sources_to_compile(sources, language)
                               : std::vector{real.lexically_relative(root).string()};
  if (sources.compiled.empty())
    throw SourceFault(fmt::format("it holds no {} source", language.name));
  sources.main_file = choose_main_file(sources, language, function);
  name_files(sources, language);
  return sources;
}

void add_included(Sources& sources, const std::vector<fs::path>& files, const Language& language) {
  for (const fs::path& file : files) {
    if (!language.is_source(file) && !language.is_header(file)) continue;
    const std::string name = fs::path(sources.main_file).replace_filename(file.filename());
    const std::string& text = sources.files[name] =
        decode_source(read_user_file(file, kMostBytes), language);
    if (!language.is_source(file)) continue;
    if (std::ranges::count(sources.compiled, name) == 0) sources.compiled.push_back(name);
    if (language.entry.is_in(text) || lower_case(file.stem().string()) == "main") {
      sources.entry = language.named_by_class ? outline_java(text).main_class : name;
    }
  }
}

Sources sources_from_text(const std::string& text, const Language& language) {
  const std::string& name = language.source_name;
  Sources sources{.files = {{name, text}}, .compiled = {name}, .main_file = name};
  name_files(sources, language);
  return sources;
}

}  // namespace judge
