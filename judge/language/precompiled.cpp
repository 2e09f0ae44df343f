#include "language/precompiled.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

/// Empty where a comment does not plainly end.
std::string_view after_leading_comments(std::string_view text) {
  while (true) {
    text = trim(text);
    const bool is_line = text.starts_with("//");
    if (!is_line && !text.starts_with("/*")) return text;
    const std::size_t end = text.find(is_line ? "\n" : "*/", 2);
    if (end == std::string::npos) return {};
    // A backslash can join the next line to a comment, or make one end elsewhere than it seems to.
    const std::string_view comment = text.substr(0, end);
    if (is_line ? trim(comment).ends_with('\\') : comment.find("*\\") != std::string::npos)
      return {};
    text.remove_prefix(end + (is_line ? 1 : 2));
  }
}

}  // namespace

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
  return header;
}

bool can_use_precompiled(const Sources& sources, const std::string& header) {
  return std::ranges::all_of(sources.compiled, [&](const std::string& name) {
    const std::string_view code = after_leading_comments(sources.files.at(name));
    const std::string line = replace_all(code.substr(0, code.find('\n')), " ", "");
    // Between quotes, the name could be that of another file of the program.
    return line.starts_with("#include<" + header + '>') ||
           (sources.files.size() == 1 && line.starts_with("#include\"" + header + '"'));
  });
}

}  // namespace judge
