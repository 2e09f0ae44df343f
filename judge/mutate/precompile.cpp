#include "mutate/precompile.hpp"

#include "language/precompiled.hpp"

namespace judge::mutate {

std::string system_includes(std::string_view source) {
  std::string includes;
  for (const std::string& header : language::leading_includes(source)) {
    if (!header.starts_with('<')) break;
    includes += "#include" + header + '\n';
  }
  return includes;
}

std::optional<language::Language> with_precompiled(const std::string& includes,
                                                   const language::Language& language,
                                                   language::Compiler& compiler) {
  const std::optional<language::Language> header = language::for_precompiling(language);
  if (!header) return std::nullopt;
  const fs::path name = "/" + language.source_name;
  const ProgramSource source{.path = name,
                             .surroundings = std::make_shared<Surroundings>(
                                 Surroundings{.made_files = {{name, includes}}})};
  const std::optional<language::Program> built = compiler.compile(source, *header).program;
  if (!built) return std::nullopt;

  language::Language result = language;
  result.mounts.push_back(built->folder() + "/bin");
  result.compile.insert(result.compile.begin() + 1, {"-include", result.mounts.back() + "/header"});
  return result;
}

}  // namespace judge::mutate
