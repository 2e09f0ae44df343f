#include "mutate/precompile.hpp"

#include "base/text.hpp"
#include "language/precompiled.hpp"
#include "mutate/tokens.hpp"

namespace judge {

std::string leading_includes(std::string_view source) {
  const std::string_view above_code = source.substr(0, SourceTokens(source, Dialect::kC)[0].offset);
  std::string includes;
  for (const std::string& line : split(above_code, '\n')) {
    const std::string packed = replace_all(trim(line), " ", "");
    // The lines of a comment in this style could pass for includes.
    if (packed.starts_with("/*") && packed.find("*/") == std::string::npos) break;
    if (!packed.starts_with('#')) continue;
    if (!packed.starts_with("#include<")) break;
    includes += packed.substr(0, packed.find('>')) + ">\n";
  }
  return includes;
}

std::optional<Language> with_precompiled(const std::string& includes, const Language& language,
                                         Compiler& compiler) {
  const std::optional<Language> header = for_precompiling(language);
  if (!header) return std::nullopt;
  const fs::path name = "/" + language.source_name;
  const ProgramSource source{.path = name,
                             .surroundings = std::make_shared<Surroundings>(
                                 Surroundings{.made_files = {{name, includes}}})};
  const std::optional<Program> built = compiler.compile(source, *header).program;
  if (!built) return std::nullopt;

  Language result = language;
  result.mounts.push_back(built->view.program + "/bin");
  result.compile.insert(result.compile.begin() + 1, {"-include", result.mounts.back() + "/header"});
  return result;
}

}  // namespace judge
