#include "program/driver.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/configs.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "program/source_scan.hpp"

namespace judge {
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

CppOutline outline_cpp(const Sources& sources) {
  CppOutline outline;
  for (const auto& [name, text] : sources.files) {
    const std::vector<std::string_view> tokens = code_tokens(text);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
      outline.has_solution_class |=
          (tokens[i] == "class" || tokens[i] == "struct") && tokens[i + 1] == "Solution";
      // Names with a leading underscore configure the standard library, and must stay.
      if (tokens[i] == "#" && tokens[i + 1] == "define" && !tokens[i + 2].starts_with('_')) {
        outline.undefine_macros += fmt::format("#undef {}\n", tokens[i + 2]);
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
  const CppOutline cpp = outline_cpp(sources);
  const JavaOutline java = outline_java(sources.files.at(sources.main_file));
  std::vector<std::string> classes;
  classes.reserve(java.classes.size());
  for (const std::string& name : java.classes) classes.push_back(java.package_prefix + name);
  return {{"@FUNCTION@", signature.name},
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
  return {fmt::format(R"(\b{}\b.*[({{=])", signature.name), "function"};
}

std::vector<Sources> add_driver(const Sources& sources, const Signature& signature,
                                const Language& language, const Languages& languages) {
  if (!language.driver) {
    throw JudgeError(fmt::format("{} has no driver for function problems", language.name));
  }
  const Driver& driver = *language.driver;
  const std::string& text = sources.files.at(sources.main_file);
  if (text.find(signature.name) == std::string::npos) {
    throw SourceFault(fmt::format("it has no function named {}", quote(signature.name)));
  }
  if (sources.main_file.find_first_of("\"\\\n") != std::string::npos) {
    throw SourceFault(fmt::format("{} needs a plainer name", quote(sources.main_file)));
  }
  std::map<std::string, std::string> values = template_values(sources, signature, driver);
  const auto attempt = [&](const std::string& prelude) {
    Sources result = sources;
    values["@PRELUDE@"] = prelude;
    if (driver.includes_source) {
      std::erase(result.compiled, sources.main_file);
    } else {
      // On a line that is already there, so that errors keep their line numbers.
      result.files.at(sources.main_file).insert(outline_java(text).package_end, prelude);
    }
    for (const std::string& file : driver.files) {
      const fs::path path(file);
      const std::string name = path.extension() == ".in" ? path.stem() : path.filename();
      result.files[name] = substitute(read_config(languages.config_folder(), file), values);
      if (language.is_source(name)) result.compiled.push_back(name);
    }
    result.entry = driver.entry;
    return result;
  };
  if (driver.prelude.empty()) return {attempt("")};
  if (driver.prelude_unless.is_in(text)) return {attempt(""), attempt(driver.prelude)};
  return {attempt(driver.prelude), attempt("")};
}

}  // namespace judge
