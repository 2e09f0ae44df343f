#include "language/driver.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "base/embedded_files.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "language/lexer.hpp"
#include "language/source_scan.hpp"

namespace judge::language {
namespace {

std::string spell(const ValueType& type, const Driver& driver) {
  return substitute(driver.type_format, {{"{type}", to_string(type)},
                                         {"{scalar}", to_string(ValueType{type.scalar})},
                                         {"{depth}", std::to_string(type.depth)}});
}

/// What the C++ driver must know of the code above it.
struct CppOutline {
  bool has_solution_class = false;
  std::string undefine_macros;
};

/// Whether the class whose name is `tokens[0]` is defined here and declares the method.
bool declares_method(std::span<const CodeToken> tokens, const std::string& method) {
  int depth = 0;
  for (const CodeToken& each : tokens) {
    const std::string_view token = each.text;
    if (token == method && depth == 1) return true;
    if ((token == ";" && depth == 0) || (token == "}" && --depth == 0)) return false;
    if (token == "{") ++depth;
  }
  return false;
}

CppOutline outline_cpp(const Sources& sources, const std::string& function) {
  CppOutline outline;
  for (const auto& [name, text] : sources.files) {
    const std::vector<CodeToken> tokens = scan_code(text, Syntax::kLikeC);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
      outline.has_solution_class |= is_one_of(tokens[i].text, "class struct") &&
                                    tokens[i + 1].text == "Solution" &&
                                    declares_method(std::span(tokens).subspan(i + 1), function);
      // Names with a leading underscore configure the standard library, and must stay.
      if (tokens[i].text == "#" && tokens[i + 1].text == "define" &&
          !tokens[i + 2].text.starts_with('_')) {
        outline.undefine_macros += fmt::format("#undef {}\n", tokens[i + 2].text);
      }
    }
  }
  return outline;
}

std::map<std::string, std::string> template_values(const Sources& sources,
                                                   const Signature& signature,
                                                   const Driver& driver) {
  std::vector<std::string> types;
  bool uses_arrays = signature.returns.depth > 0;
  bool uses_strings = signature.returns.scalar == Scalar::kString;
  for (const auto& [name, type] : signature.arguments) {
    types.push_back(spell(type, driver));
    uses_arrays |= type.depth > 0;
    uses_strings |= type.scalar == Scalar::kString;
  }
  const CppOutline cpp = outline_cpp(sources, signature.name);
  const JavaOutline java = outline_java(sources.files.at(sources.main_file));
  std::vector<std::string> classes;
  classes.reserve(java.classes.size());
  for (const std::string& name : java.classes) classes.push_back(java.package_prefix + name);
  return {{"@FUNCTION@", signature.name},
          {"@SIGNATURE@", to_string(signature)},
          {"@ARGUMENT_TYPES@", join(types, ", ")},
          {"@RETURN_TYPE@", spell(signature.returns, driver)},
          {"@USES_ARRAYS@", uses_arrays ? "1" : "0"},
          {"@USES_STRINGS@", uses_strings ? "1" : "0"},
          {"@SOURCE@", sources.main_file},
          {"@HAS_SOLUTION_CLASS@", cpp.has_solution_class ? "1" : "0"},
          {"@UNDEFINE_MACROS@", cpp.undefine_macros},
          {"@CLASSES@", join(classes, ", ")}};
}

}  // namespace

Pattern function_pattern(const Signature& signature) {
  // After a type or a keyword such as def, assigned to, or as a method's head; not just called.
  constexpr auto kDefinition =
      R"((\b(?!(return|assert|in|else|and|or|not|if)\b)\w+|[>\]&*])\s+NAME\s*\()"
      R"(|\bNAME\s*=[^=]|^\s*NAME\s*\(.*\)\s*\{)";
  return {replace_all(kDefinition, "NAME", signature.name), "function"};
}

std::vector<Sources> add_driver(const Sources& sources, const Signature& signature,
                                const Language& language, const Languages& languages) {
  if (!language.driver) {
    std::vector<std::string> names;
    for (const Language& other : languages.all()) {
      if (other.driver && other.id == other.family) names.push_back(other.name);
    }
    throw SourceFault(fmt::format("{} has no driver for function problems; write it in one of {}",
                                  language.name, join(names, ", ")));
  }
  const Driver& driver = *language.driver;
  const std::string& text = sources.files.at(sources.main_file);
  if (text.find(signature.name) == std::string::npos) {
    throw SourceFault(fmt::format("it has no function named {}; write {}", quote(signature.name),
                                  to_string(signature)));
  }
  if (sources.main_file.find_first_of("\"\\\n") != std::string::npos) {
    throw SourceFault(fmt::format("{} needs a plainer name", quote(sources.main_file)));
  }
  std::map<std::string, std::string> values = template_values(sources, signature, driver);
  const auto attempt = [&](const std::string& prelude) {
    Sources result = sources;
    values["@PRELUDE@"] = prelude;
    if (driver.includes_source) {
      // Another file with a main of its own is a leftover test.
      std::erase_if(result.compiled, [&](const std::string& name) {
        return name == sources.main_file || language.entry.is_in(sources.files.at(name));
      });
    } else {
      // On a line that is already there, so that errors keep their line numbers.
      result.files.at(sources.main_file).insert(outline_java(text).package_end, prelude);
    }
    for (const std::string& file : driver.files) {
      const fs::path path(file);
      const std::string name = path.extension() == ".in" ? path.stem() : path.filename();
      result.files[name] = substitute(read_runtime_file(languages.config_folder(), file), values);
      if (language.is_source(name)) result.compiled.push_back(name);
    }
    result.entry = driver.entry;
    return result;
  };
  if (driver.prelude.empty()) return {attempt("")};
  if (driver.prelude_unless.is_in(text)) return {attempt(""), attempt(driver.prelude)};
  return {attempt(driver.prelude), attempt("")};
}

}  // namespace judge::language
