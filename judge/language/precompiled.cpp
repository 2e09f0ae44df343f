#include "language/precompiled.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "language/lexer.hpp"

namespace judge::language {

std::optional<Language> for_precompiling(const Language& language) {
  Language header = language;
  const auto kind = std::ranges::find(header.compile, "c++");
  const auto output = std::ranges::find(header.compile, "{bin}/main");
  if (kind == header.compile.end() || output == header.compile.end()) return std::nullopt;
  *kind = "c++-header";
  *output = "{bin}/header.gch";
  header.keep = {"header.gch"};
  header.retry_if = {};
  header.precompile.clear();
  header.added_options.clear();
  header.added_files.clear();
  return header;
}

std::vector<std::string> leading_includes(std::string_view source) {
  std::vector<std::string> headers;
  Lexer lexer(source, Syntax::kLikeC);
  std::string_view::iterator checked = source.begin();
  while (auto token = lexer.next()) {
    std::string line;
    for (; token && token->kind != CodeToken::Kind::kLineEnd; token = lexer.next())
      line += token->text;
    const auto end = token ? token->text.end() : source.end();
    // A backslash can join the next line to a comment, or make one end elsewhere than it seems to.
    for (const std::string& written : split({std::exchange(checked, end), end}, '\n')) {
      if (trim(written).ends_with('\\')) return headers;
    }
    if (line.empty()) continue;
    if (!line.starts_with("#include<") && !line.starts_with("#include\"")) break;
    headers.push_back(line.substr(line.find_first_of("<\"")));
  }
  return headers;
}

bool can_use_precompiled(const Sources& sources, const std::string& header) {
  return std::ranges::all_of(sources.compiled, [&](const std::string& name) {
    const std::vector<std::string> headers = leading_includes(sources.files.at(name));
    // Between quotes, the name could be that of another file of the program.
    return !headers.empty() && (headers[0] == '<' + header + '>' ||
                                (sources.files.size() == 1 && headers[0] == '"' + header + '"'));
  });
}

}  // namespace judge::language
