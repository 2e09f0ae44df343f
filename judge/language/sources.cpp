#include "language/sources.hpp"

#include <algorithm>
#include <climits>
#include <set>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "language/collect.hpp"
#include "language/notebook.hpp"
#include "language/source_scan.hpp"

namespace judge::language {
namespace {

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
    const int rank = (is_notebook(name) ? 8 : 0) +
                     (!function && (stem == "main" || stem == "__main__") ? 4 : 0) +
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

/// Puts a module's files into src/NAME, where its imports lead. The compiler
/// is given the main file's package alone, and finds the others.
void arrange_module(Sources& sources, const FilePattern& module) {
  const fs::path package = fs::path(sources.main_file).parent_path();
  std::erase_if(sources.compiled,
                [&](const std::string& name) { return fs::path(name).parent_path() != package; });
  fs::path root = package;
  while (!root.empty() && !sources.files.contains(root / module.file)) root = root.parent_path();
  const auto file = sources.files.extract(root / module.file);
  if (file.empty()) return;
  const std::vector<std::string> names = module.match.find_all(file.mapped());
  const fs::path folder = names.empty() ? "" : names[0];
  if (folder.empty() || folder.is_absolute() || folder != folder.lexically_normal() ||
      folder.native().starts_with('.') || folder.native().size() > NAME_MAX ||
      printable(folder.native()) != folder.native())
    throw SourceFault(fmt::format("{} does not give the module a valid name", module.file));
  const auto moved = [&](const std::string& name) -> std::string {
    return "src" / folder /
           (root.empty() ? fs::path(name) : fs::path(name).lexically_relative(root));
  };
  std::map<std::string, std::string> files;
  for (auto& [name, text] : sources.files) {
    if (is_within(name, root)) files[moved(name)] = std::move(text);
  }
  sources.files = std::move(files);
  sources.main_file = moved(sources.main_file);
  std::ranges::transform(sources.compiled, sources.compiled.begin(), moved);
}

bool is_imported_by_another(const Sources& sources, const Language& language) {
  return std::ranges::any_of(sources.files, [&](const auto& file) {
    if (file.first == sources.main_file || !language.is_source(file.first)) return false;
    return std::ranges::any_of(language.imports.find_in(file.second), [&](const std::string& name) {
      return fs::path(name).filename() == sources.shown_name;
    });
  });
}

/// The file that a stated entry point means. It may be a file, or a class.
std::string find_entry(const Sources& sources, const std::string& entry) {
  const std::string class_name = entry.substr(entry.rfind('.') + 1);
  for (const fs::path name : sources.compiled) {
    if (name == entry || name.stem() == class_name ||
        lower_case(name.stem().string()) + "kt" == lower_case(class_name))
      return name;
  }
  throw SourceFault(
      fmt::format("its entry point {} is none of {}", quote(entry), join(sources.compiled, ", ")));
}

constexpr std::size_t kLongestFirstLine = 200;
constexpr std::size_t kLongestClassName = 250;

/// A line such as #!/usr/bin/python2 picks among the languages of one extension.
const Language* language_by_first_line(const fs::path& file,
                                       const std::function<std::string()>& read_start_of_file,
                                       const Languages& languages) {
  for (const Language& language : languages.all()) {
    if (!language.first_line.is_set() || !language.is_source(file)) continue;
    const std::string start = read_start_of_file();
    if (language.first_line.is_in(start.substr(0, start.find('\n')))) return &language;
  }
  return nullptr;
}

const Language* language_by_first_line(const fs::path& file, const Languages& languages) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return nullptr;
  return language_by_first_line(
      file, [&] { return read_start(open_user_file(file), kLongestFirstLine); }, languages);
}

void add_file(Sources& sources, const std::string& name, const std::string& bytes,
              const Language& language) {
  const std::string path = fs::path(sources.main_file).replace_filename(name);
  if (!language.is_source(name) && !language.is_header(name)) {
    sources.files[name] = bytes;
    return sources.work_files.push_back(name);
  }
  const Decoded decoded = decode_source(bytes, language);
  if (!decoded.fault.empty() && occurs_in_code(kReplacementCharacter, decoded.text, language))
    throw InputError(fmt::format("the problem's included file {}:{}", name, decoded.fault));
  const std::string& text = sources.files[path] = decoded.text;
  if (!language.is_source(name)) return;
  if (std::ranges::count(sources.compiled, path) == 0) sources.compiled.push_back(path);
  const std::string stem = lower_case(fs::path(name).stem().string());
  if (language.entry.is_in(text) || stem == "main" || stem == "__main__") {
    sources.entry = language.named_by_class ? outline_java(text).main_class : path;
  }
  // A grader may import the solution by the name that its author gave it, or as Polygon's do.
  for (const std::string& alias : {sources.shown_name, "solution" + language.extensions[0]}) {
    if (std::ranges::count(language.imports.find_in(text), alias) > 0)
      sources.files.emplace(fs::path(sources.main_file).replace_filename(alias),
                            sources.files.at(sources.main_file));
  }
}

/// A grader that imports the solution starts the program, though it may not look like a main file:
/// Pascal needs no "program" line, and Python no test of __name__.
void start_in_grader(Sources& sources, const Inclusion& inclusion, const Language& language) {
  std::vector<fs::path> names;
  for (const auto& file : inclusion.files) {
    if (language.is_source(file.first)) names.emplace_back(file.first);
  }
  if (names.size() > 1) {
    std::erase_if(names, [](const fs::path& name) {
      return !is_one_of(name.stem().native(), "grader stub");
    });
  }
  if (names.size() == 1) sources.entry = fs::path(sources.main_file).replace_filename(names[0]);
}

}  // namespace

const Language& detect_language(const fs::path& path, const Languages& languages) {
  const bool is_folder = fs::is_directory(path);
  const auto files = is_folder ? list_program_files(path, Author::kSetter) : std::vector{path};
  const Language* best = nullptr;
  long best_count = 0;
  std::set<const Language*> tried{nullptr};
  for (const fs::path& file : files) {
    if (const Language* stated = language_by_first_line(is_folder ? path / file : file, languages))
      return *stated;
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

const Language* language_of_text(const fs::path& name, const std::string& text,
                                 const Languages& languages) {
  const Language* stated = language_by_first_line(
      name, [&] { return text.substr(0, kLongestFirstLine); }, languages);
  return stated != nullptr ? stated : languages.by_extension(name);
}

const Language& preferred_language(const Language& detected,
                                   const std::map<std::string, std::string>& preferred,
                                   const Languages& languages) {
  const auto found = preferred.find(detected.id);
  return found == preferred.end() ? detected : languages.by_id(found->second);
}

const Language& language_of(const ProgramSource& source, const Languages& languages) {
  if (source.loaded) return languages.by_id(source.loaded->language);
  return source.language.empty() ? detect_language(source.path, languages)
                                 : languages.by_id(source.language);
}

Sources read_sources(const ProgramSource& source, const Language& language,
                     const std::optional<Pattern>& entry) {
  if (source.loaded) return *source.loaded;
  Collected collected = collect_files(source, language);
  Sources sources{.files = std::move(collected.files),
                  .notes = std::move(collected.notes),
                  .garbled_code = std::move(collected.garbled_code)};
  if (!language.scripts.empty()) {
    const auto script = std::ranges::find_if(
        language.scripts, [&](const std::string& name) { return sources.files.contains(name); });
    if (script == language.scripts.end())
      throw SourceFault("it has no file named " + join(language.scripts, " or "));
    sources.main_file = *script;
  } else if (collected.named.empty()) {
    sources.compiled = sources_to_compile(sources, language);
    if (sources.compiled.empty())
      throw SourceFault(fmt::format("it holds no {} source", language.name));
    sources.main_file = source.entry.empty() ? choose_main_file(sources, language, entry)
                                             : find_entry(sources, source.entry);
  } else {
    sources.main_file = collected.named[0];
    for (const std::string& name : sources_to_compile(sources, language)) {
      if (name != sources.main_file && std::ranges::count(collected.named, name) > 0)
        sources.compiled.push_back(name);
    }
    sources.compiled.push_back(sources.main_file);
  }
  return sources;
}

void load_sources(ProgramSource& source, const Languages& languages) {
  const Language& language = language_of(source, languages);
  Sources sources = read_sources(source, language);
  sources.language = language.id;
  source.loaded = std::make_shared<const Sources>(std::move(sources));
}

void name_files(Sources& sources, const Language& language) {
  sources.shown_name = fs::path(sources.main_file).filename();
  if (language.module.match.is_set()) arrange_module(sources, language.module);
  if (sources.compiled.size() == 1 && !is_imported_by_another(sources, language)) {
    // One name for all: it cannot shadow a module or pass for an option, and copies share a build.
    const FilePattern& other = language.source_name_if;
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
    // A class whose name fits no file is for the compiler to refuse.
    if (!outline.public_class.empty() && outline.public_class.size() < kLongestClassName) {
      rename_file(sources, file, outline.public_class + language.extensions[0]);
    }
  }
}

void add_included(Sources& sources, const std::vector<Inclusion>& included,
                  const Language& language) {
  const auto is_own = [&](const Inclusion& inclusion) { return language.is(inclusion.language); };
  const bool has_own = std::ranges::any_of(included, is_own);
  for (const Inclusion& inclusion : included) {
    const bool by_extension = inclusion.language == Inclusion::kByExtension;
    if (!by_extension && (has_own ? !is_own(inclusion) : inclusion.language != Inclusion::kDefault))
      continue;
    sources.files.at(sources.main_file).insert(0, inclusion.prelude);
    if (!inclusion.submission_name.empty() && !language.named_by_class) {
      const bool starts_there = sources.entry == sources.main_file;
      rename_file(sources, std::string(sources.main_file),
                  inclusion.submission_name + language.extensions[0]);
      if (starts_there) sources.entry = sources.main_file;
    }
    for (const auto& [name, bytes] : inclusion.files) {
      if (!by_extension || language.is_source(name) || language.is_header(name))
        add_file(sources, name, bytes, language);
    }
    if (!inclusion.submission_name.empty() && sources.entry == sources.main_file)
      start_in_grader(sources, inclusion, language);
  }
}

void require_distinct_names(const Sources& sources) {
  for (const auto& file : sources.files) {
    const auto next = sources.files.lower_bound(file.first + '/');
    if (next != sources.files.end() && next->first.starts_with(file.first + '/'))
      throw SourceFault(fmt::format("its folder {} needs another name", quote(file.first)));
  }
}

Sources sources_from_text(const std::string& text, const Language& language) {
  const std::string& name = language.source_name;
  Sources sources{.files = {{name, text}}, .compiled = {name}, .main_file = name};
  name_files(sources, language);
  return sources;
}

}  // namespace judge::language
