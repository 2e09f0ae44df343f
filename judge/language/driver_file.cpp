#include "language/driver_file.hpp"

#include <algorithm>

#include "base/embedded_files.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "language/overlay.hpp"

namespace judge::language {
namespace {

struct DriverText {
  std::string settings;
  std::string code;
};

/// The settings stand between two lines such as "// ---", and have that comment mark too.
DriverText split_driver(const std::string& text) {
  const std::vector<std::string> lines = split(replace_all(text, "\r\n", "\n"), '\n');
  const auto end = std::find(lines.begin() + 1, lines.end(), lines[0]);
  if (!lines[0].ends_with(" ---") || end == lines.end()) return {"", text};
  const std::size_t margin = lines[0].size() - std::string_view("---").size();
  std::string settings = "\n";
  for (auto line = lines.begin() + 1; line != end; ++line)
    settings += line->substr(std::min(margin, line->size())) + '\n';
  return {settings, join({end + 1, lines.end()}, "\n")};
}

Variables read_variables(const Yaml& map) {
  Variables variables;
  for (const auto& [key, value] : map.entries()) variables[key.text()] = value.text();
  return variables;
}

SourceEdit read_edit(const Yaml& node) {
  SourceEdit edit{node.place(), node.at("match").text(), node.at("replace").text()};
  Overlay keys(node);
  keys.field("match", edit.match)
      .field("replace", edit.replace)
      .field("if", edit.only_if)
      .field("unless", edit.unless)
      .field("everywhere", edit.everywhere);
  if (const auto items = keys.find("for")) {
    edit.items.clear();
    for (const Yaml& item : items->items())
      edit.items.push_back(item.is_map() ? read_variables(item) : Variables{{"item", item.text()}});
  }
  keys.finish("an edit");
  return edit;
}

IncludedDriver read_included_driver(const Yaml& node) {
  IncludedDriver driver{.files = read_variables(node.at("files"))};
  node.allow_keys("icpc", {"files", "texts", "finds", "edits"});
  if (const auto texts = node.find("texts")) driver.texts = read_variables(*texts);
  if (const auto finds = node.find("finds")) driver.finds = read_variables(*finds);
  if (const auto edits = node.find("edits")) driver.edits = read_edits(*edits);
  return driver;
}

/// The user's folder comes first.
std::optional<std::string> find_driver_file(const std::string& id, const Languages& languages) {
  const std::string start = "drivers/judge_" + id + '.';
  std::vector<std::string> own;
  std::error_code missing;
  if (!languages.config_folder().empty()) {
    for (const auto& file : fs::directory_iterator(languages.config_folder() / "drivers", missing))
      own.push_back("drivers" / file.path().filename());
  }
  // Of a file and an editor's copy of it, such as judge_go.go.in~, the file sorts first.
  std::ranges::sort(own);
  for (const std::string& name : own) {
    if (name.starts_with(start)) return name;
  }
  constexpr std::string_view kBuiltIn = "runtime/";
  for (const std::string_view name : embedded_file_names()) {
    if (name.starts_with(kBuiltIn) && name.substr(kBuiltIn.size()).starts_with(start))
      return std::string(name.substr(kBuiltIn.size()));
  }
  return std::nullopt;
}

}  // namespace

std::vector<SourceEdit> read_edits(const Yaml& list) {
  std::vector<SourceEdit> edits;
  for (const Yaml& edit : list.items()) edits.push_back(read_edit(edit));
  return edits;
}

void read_driver_keys(const Yaml& node, Driver& driver) {
  Overlay keys(node);
  // These go with the code that they were written for.
  if (keys.find("files")) {
    driver.checks_signature = false;
    driver.edits.clear();
    driver.icpc.reset();
  }
  keys.field("files", driver.files)
      .field("entry", driver.entry)
      .field("type", driver.type_format)
      .field("prelude", driver.prelude)
      .field("prelude_unless", driver.prelude_unless)
      .field("includes_source", driver.includes_source)
      .field("beside_source", driver.beside_source)
      .field("checks_signature", driver.checks_signature)
      .field("misfit", driver.misfit)
      .field("signature", driver.signature)
      .field("stub", driver.stub)
      .field("hint", driver.hint);
  if (const auto words = keys.find("reserved")) driver.reserved = words->words();
  if (const auto finds = keys.find("finds")) driver.finds = read_variables(*finds);
  if (const auto versions = keys.find("versions")) driver.versions = read_variables(*versions);
  if (const auto tables = keys.find("types")) {
    driver.types.clear();
    for (const auto& [name, table] : tables->entries())
      driver.types.push_back({name.text(), read_variables(table)});
  }
  if (const auto edits = keys.find("edits")) driver.edits = read_edits(*edits);
  if (const auto icpc = keys.find("icpc")) driver.icpc = read_included_driver(*icpc);
  keys.finish("driver");
  if (driver.place.empty()) driver.place = node.place();
}

std::optional<Driver> find_driver(const Language& language, const Languages& languages) {
  auto file = find_driver_file(language.id, languages);
  if (!file) file = find_driver_file(language.family, languages);
  if (!file && language.driver_keys.empty()) return std::nullopt;
  Driver driver;
  if (file) {
    driver = {.place = *file, .files = {*file}};
    const DriverText text = split_driver(read_runtime_file(languages.config_folder(), *file));
    if (!text.settings.empty()) read_driver_keys(parse_yaml(text.settings, *file), driver);
  }
  for (const Yaml& keys : language.driver_keys) read_driver_keys(keys, driver);
  return driver;
}

std::string read_driver_code(const std::string& file, const Languages& languages) {
  return split_driver(read_runtime_file(languages.config_folder(), file)).code;
}

}  // namespace judge::language
