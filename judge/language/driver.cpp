#include "language/driver.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "language/driver_edits.hpp"
#include "language/driver_templates.hpp"
#include "language/source_scan.hpp"

namespace judge::language {
namespace {

Driver require_driver(const Language& language, const Languages& languages) {
  if (auto driver = find_driver(language, languages)) return std::move(*driver);
  std::vector<std::string> names;
  for (const Language& other : languages.all()) {
    if (other.id == other.family && find_driver(other, languages)) names.push_back(other.name);
  }
  throw SourceFault(fmt::format("{} has no driver for function problems; write it in one of {}",
                                language.name, join(names, ", ")));
}

std::string spell(const ValueType& type, const Driver& driver) {
  const std::string text = to_string(type);
  return substitute(driver.type_format,
                    {{"{type}", text},
                     {"{scalar}", to_string(type.innermost())},
                     {"{depth}", std::to_string(std::ranges::count(text, '['))}});
}

/// Each language has its own custom for names: twoSum, TwoSum, two_sum.
bool mentions(const std::string& text, const std::string& name) {
  const auto plain = [](const std::string& words) {
    return lower_case(replace_all(words, "_", ""));
  };
  return plain(text).find(plain(name)) != std::string::npos;
}

}  // namespace

Variables driver_placeholders(const Sources& sources, const Signature& signature,
                              const Driver& driver, const DriverTemplates& templates) {
  std::vector<std::string> types;
  types.reserve(signature.arguments.size());
  for (const auto& [name, type] : signature.arguments) types.push_back(spell(type, driver));
  JavaOutline outline = outline_java(sources.files.at(sources.main_file));
  for (std::string& name : outline.classes) name.insert(0, outline.package_prefix);
  return {{"@FUNCTION@", signature.name},
          {"@ARGUMENT_TYPES@", join(types, ", ")},
          {"@RETURN_TYPE@", spell(signature.returns, driver)},
          {"@SIGNATURE@", to_string(signature)},
          {"@SIGNATURE_JSON@", templates.json()},
          {"@SOURCE@", sources.main_file},
          {"@CLASSES@", join(outline.classes, ", ")}};
}

Pattern function_pattern(const Signature& signature) {
  constexpr auto kClass =
      R"(\b(class|struct|type|impl|function)\s+NAME\b|(\}\s*|\b)NAME\s*(;|=[^=]))";
  // After a type or a keyword such as def, assigned to, or as a method's head; not just called.
  constexpr auto kFunction =
      R"((\b(?!(return|assert|in|else|and|or|not|if|new)\b)\w+|[>\]&*?])\s+\**NAME\s*\()"
      R"(|\bNAME\s*=[^=]|^\s*NAME\s*\(.*\)\s*\{)";
  if (signature.is_class()) return {replace_all(kClass, "NAME", signature.name), "class"};
  std::string names = signature.name + '|' + snake_case(signature.name);
  if (signature.name != "solution") names += '|' + pascal_case(signature.name);
  return {replace_all(kFunction, "NAME", '(' + names + ')'), "function"};
}

Starter starter_for(const Signature& signature, const Language& language,
                    const Languages& languages) {
  const Driver driver = require_driver(language, languages);
  const DriverTemplates templates(driver, signature);
  return {templates.fill("<%signature%>"), templates.fill(driver.stub),
          std::string(trim(templates.fill(driver.hint))),
          Pattern(templates.fill(driver.misfit), driver.place)};
}

std::vector<Sources> add_driver(Sources sources, const Signature& signature,
                                const Language& language, const Languages& languages,
                                Toolchains& toolchains) {
  const Driver driver = require_driver(language, languages);
  DriverTemplates templates(driver, signature);
  const std::string& text = sources.files.at(sources.main_file);
  if (!mentions(text, signature.name)) {
    throw SourceFault(fmt::format("it has no {} named {}; write {}",
                                  signature.is_class() ? "class" : "function",
                                  quote(signature.name), templates.fill("<%signature%>")));
  }
  if (sources.main_file.find_first_of("\"\\\n") != std::string::npos) {
    throw SourceFault(fmt::format("{} needs a plainer name", quote(sources.main_file)));
  }
  if (driver.includes_source) {
    // Another file with a main of its own is a leftover test.
    std::erase_if(sources.compiled, [&](const std::string& name) {
      return name == sources.main_file || language.entry.is_in(sources.files.at(name));
    });
  }
  const bool has_own_imports = driver.prelude_unless.is_in(text);
  templates.set("source", sources.main_file);
  for (const auto& [name, pattern] : driver.versions)
    templates.set_has(name,
                      Pattern(pattern, driver.place).is_in(toolchains.find(language).versions));
  search_sources(sources, driver, language, templates);
  edit_sources(sources, driver.edits, language, templates);
  Variables values = driver_placeholders(sources, signature, driver, templates);
  const fs::path folder = fs::path(driver.beside_source ? sources.main_file : "").parent_path();
  const auto attempt = [&](const std::string& prelude) {
    Sources result = sources;
    values["@PRELUDE@"] = prelude;
    // On a line that is already there, so that errors keep their line numbers.
    if (!driver.includes_source)
      result.files.at(sources.main_file).insert(outline_java(text).package_end, prelude);
    for (const std::string& file : driver.files) {
      const fs::path path(file);
      const bool is_template = path.extension() == ".in";
      const std::string name = folder / (is_template ? path.stem() : path.filename());
      const std::string code = read_driver_code(file, languages);
      result.files[name] = substitute(is_template ? templates.fill(code) : code, values);
      if (language.is_source(name) && std::ranges::count(result.compiled, name) == 0)
        result.compiled.push_back(name);
    }
    result.entry = templates.fill(driver.entry);
    return result;
  };
  const std::string prelude = templates.fill(driver.prelude);
  if (prelude.empty()) return {attempt("")};
  if (has_own_imports) return {attempt(""), attempt(prelude)};
  return {attempt(prelude), attempt("")};
}

}  // namespace judge::language
