#include "language/language.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "base/embedded_files.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "language/driver_file.hpp"
#include "language/outputs.hpp"
#include "language/overlay.hpp"
#include "language/source_scan.hpp"

namespace judge::language {
namespace {

constexpr auto kFileName = "languages.yaml";

void read_tool(const Yaml& node, const std::string& name, Tool& tool) {
  if (tool.find.empty()) tool.find = {name};
  Overlay(node)
      .field("find", tool.find)
      .command("probe", tool.probe)
      .field("match", tool.match)
      .field("path", tool.path)
      .field("folder", tool.folder)
      .finish("a tool");
}

std::vector<Hint> read_hints(const Yaml& list) {
  std::vector<Hint> hints;
  for (const Yaml& node : list.items()) {
    Hint& hint = hints.emplace_back(Hint{.advice = node.at("say").text()});
    Overlay(node)
        .field("if", hint.in_failure)
        .field("source", hint.in_source)
        .field("say", hint.advice)
        .finish("a hint");
  }
  return hints;
}

void read_quick_start(Overlay& keys, QuickStartRecipe& recipe) {
  if (keys.find("run")) recipe = {};
  if (keys.find("compile")) recipe.compile_options.clear();
  const auto node = keys.find("quick_start");
  if (!node) return;
  recipe = {};
  Overlay(*node)
      .field("warm_parent", recipe.has_warm_parent)
      .field("preload", recipe.preload)
      .command("prepare", recipe.prepare)
      .field("before", recipe.before)
      .command("options", recipe.options)
      .command("compile_options", recipe.compile_options)
      .field("saves", recipe.saving)
      .finish("quick_start");
}

void read_nested(Overlay& keys, Language& language) {
  if (const auto tools = keys.find("tools")) {
    for (const auto& [name, tool] : tools->entries()) {
      read_tool(tool, name.text(), language.tools[name.text()]);
    }
    std::erase_if(language.tools, [](const auto& tool) { return tool.second.find.empty(); });
  }
  // These go with the commands that they vary.
  if (keys.find("compile")) {
    language.retry_if = {};
    language.newer_standard = {};
    language.edits.clear();
  }
  if (const auto edits = keys.find("edits")) language.edits = read_edits(*edits);
  if (keys.find("run")) language.dry_run.clear();
  keys.command("dry_run", language.dry_run);
  if (const auto trace = keys.find("trace"))
    language.tracing =
        static_cast<Tracing>(trace->choice("way of tracing", {"none", "gcc", "python"}));
  if (const auto hints = keys.find("hints")) language.hints = read_hints(*hints);
  if (const auto standard = keys.find("newer_standard")) {
    Overlay(*standard)
        .field("option", language.newer_standard.option)
        .field("if", language.newer_standard.is_missed_in)
        .field("formats", language.newer_standard.formats)
        .finish("newer_standard");
  }
  if (const auto retry = keys.find("retry")) {
    Overlay(*retry)
        .field("if", language.retry_if)
        .command("compile", language.retry_compile)
        .finish("retry");
  }
  if (const auto limits = keys.find("compile_limits")) {
    Overlay(*limits)
        .field("time", language.compile_time)
        .field("memory", language.compile_memory)
        .finish("compile_limits");
  }
  if (const auto allowance = keys.find("allowance")) {
    language.allowance = {};
    Overlay(*allowance)
        .field("time_factor", language.allowance.time_factor)
        .field("extra_time", language.allowance.extra_time)
        .field("memory_factor", language.allowance.memory_factor)
        .field("extra_memory", language.allowance.extra_memory)
        .finish("allowance");
  }
  if (const auto node = keys.find("driver")) {
    Driver unused;
    read_driver_keys(*node, unused);  // so that a fault shows at once
    language.driver_keys.push_back(*node);
  }
}

void read_language(const Yaml& node, Language& language) {
  Overlay keys(node);
  keys.find("like");
  keys.field("name", language.name)
      .field("package", language.package)
      .field("extensions", language.extensions)
      .field("headers", language.header_extensions)
      .field("first_line", language.first_line)
      .field("scripts", language.scripts)
      .field("mounts", language.mounts)
      .field("source", language.source_name)
      .field("source_if", language.source_name_if)
      .field("named_by_class", language.named_by_class)
      .field("entry", language.entry)
      .field("includes", language.includes)
      .field("imports", language.imports)
      .field("module", language.module)
      .field("comments", language.comments)
      .field("encoding_declaration", language.encoding_declaration)
      .command("compile", language.compile)
      .command("sanitize", language.sanitize)
      .field("define", language.define)
      .field("precompile", language.precompile)
      .field("keep", language.keep)
      .command("run", language.run)
      .field("environment", language.environment)
      .field("processes", language.may_fork)
      .field("out_of_memory", language.signs.out_of_memory)
      .field("crash", language.signs.crash)
      .field("uncaught", language.signs.uncaught)
      .field("uncaught_code", language.signs.uncaught_code)
      .field("cannot_start", language.signs.cannot_start)
      .field("sample", language.sample);
  read_nested(keys, language);
  read_quick_start(keys, language.quick_start);
  keys.finish("a language");
  if (language.run.empty()) node.fail("a language needs a \"run\" command");
  if (!language.scripts.empty()) return;
  if (language.extensions.empty()) node.fail("a language needs \"extensions\"");
  for (std::string& extension : language.extensions) {
    if (!extension.starts_with('.')) extension.insert(0, ".");
  }
  if (language.source_name.empty()) language.source_name = "submission" + language.extensions[0];
}

std::vector<std::string> ids_of(const std::vector<Language>& languages) {
  std::vector<std::string> ids;
  ids.reserve(languages.size());
  for (const Language& language : languages) ids.push_back(language.id);
  return ids;
}

void add_languages(const Yaml& root, std::vector<Language>& languages) {
  if (root.is_null()) return;
  root.allow_keys(kFileName, {"version", "languages"});
  if (const auto version = root.find("version"); version && version->integer(1, 1000) > 1) {
    version->fail("this release reads format version 1; use a newer judge");
  }
  const Yaml entries = root.at("languages");
  std::size_t claims = 0;  // this file's claims to extensions come first, in its own order
  for (const auto& [id, node] : entries.entries()) {
    const auto same = std::ranges::find(languages, id.text(), &Language::id);
    Language language =
        same == languages.end() ? Language{.family = id.text(), .name = id.text()} : *same;
    if (const auto like = node.find("like")) {
      language = languages[like->choice("language", ids_of(languages))];
    }
    language.id = id.text();
    read_language(node, language);
    const bool claims_extensions = node.find("extensions").has_value();
    auto place = same == languages.end() ? same : languages.erase(same);
    languages.insert(claims_extensions ? languages.begin() + static_cast<long>(claims++) : place,
                     std::move(language));
  }
}

bool has_extension(const std::vector<std::string>& extensions, const fs::path& file) {
  const std::string extension = file.extension();
  return std::ranges::count(extensions, extension) +
             std::ranges::count(extensions, lower_case(extension)) >
         0;
}

}  // namespace

std::vector<std::string> Imports::find_in(std::string_view text) const {
  std::vector<std::string> names;
  if (follow_python) {
    for (const std::string& name : python_imports(text))
      names.insert(names.end(), {name + ".py", name + '/'});
  }
  for (const std::string& file : files)
    std::ranges::copy(match.find_all(text, file), std::back_inserter(names));
  return names;
}

bool Language::is_any_of(const std::vector<std::string>& ids) const {
  return std::ranges::any_of(ids, [this](const std::string& other) { return is(other); });
}

bool Language::is_source(const fs::path& file) const {
  return has_extension(extensions, file);
}

bool Language::is_header(const fs::path& file) const {
  return has_extension(header_extensions, file);
}

Languages::Languages(fs::path config_folder) : config_folder_(std::move(config_folder)) {
  add_languages(parse_yaml(std::string(embedded_file(kFileName).value()), kFileName), languages_);
  std::error_code ignored;
  if (!config_folder_.empty() && fs::exists(config_folder_ / kFileName, ignored)) {
    add_languages(load_yaml(config_folder_ / kFileName), languages_);
  }
}

const Language& Languages::by_id(const std::string& id) const {
  const auto found = std::ranges::find(languages_, id, &Language::id);
  if (found != languages_.end()) return *found;
  if (id == outputs_language().id) return outputs_language();
  if (const Language* language = by_extension("file." + id)) return *language;
  throw InputError(fmt::format("unknown language {}; {}", quote(id), suggest(id, ids())));
}

const Language* Languages::by_extension(const fs::path& file) const {
  // The exact case first: .C is C++ and .c is C.
  for (const std::string& extension :
       {file.extension().string(), lower_case(file.extension().string())}) {
    for (const Language& language : languages_) {
      if (std::ranges::count(language.extensions, extension) > 0) return &language;
    }
  }
  return nullptr;
}

std::vector<std::string> Languages::ids() const {
  std::vector<std::string> ids = ids_of(languages_);
  std::ranges::sort(ids);
  return ids;
}

}  // namespace judge::language
