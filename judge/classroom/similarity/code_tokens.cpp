#include "classroom/similarity/code_tokens.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace judge {
namespace {

using Kind = CodeToken::Kind;

bool is_word_byte(char byte) {
  return is_digit(byte) || byte == '_' || byte == '$' || (byte & 0x80) != 0 ||
         (lower_case(byte) >= 'a' && lower_case(byte) <= 'z');
}

std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t found = text.find(end, from);
  return found == std::string_view::npos ? text.size() : found + end.size();
}

/// 0 if `text` does not start with one.
std::size_t comment_length(std::string_view text, Syntax syntax) {
  if (syntax == Syntax::kPython || syntax == Syntax::kShell)
    return text.starts_with('#') ? length_through(text, "\n", 0) : 0;
  if (text.starts_with("//")) return length_through(text, "\n", 0);
  if (syntax != Syntax::kPascal) return text.starts_with("/*") ? length_through(text, "*/", 2) : 0;
  if (text.starts_with("(*")) return length_through(text, "*)", 2);
  return text.starts_with('{') ? length_through(text, "}", 0) : 0;
}

/// 0 if `text` does not start with one that ends on its line, or may span lines.
std::size_t string_length(std::string_view text, Syntax syntax) {
  const char mark = text[0];
  if (mark != '"' && mark != '\'' && mark != '`') return 0;
  if (text.starts_with(std::string(3, mark))) return length_through(text, text.substr(0, 3), 3);
  // There an apostrophe may also mark a lifetime or part digits.
  const bool is_character = mark == '\'' && syntax == Syntax::kLikeC && !text.starts_with("'\\");
  const std::size_t end = std::min<std::size_t>(text.size(), is_character ? 3 : 64 * 1024);
  for (std::size_t i = 1; i < end && (text[i] != '\n' || mark == '`'); ++i) {
    if (text[i] == mark) return i + 1;
    if (text[i] == '\\' && syntax != Syntax::kPascal) ++i;
  }
  return is_character ? 0 : length_through(text, "\n", 0);
}

CodeToken token_at(std::string_view text, Syntax syntax) {
  if (const std::size_t length = string_length(text, syntax))
    return {Kind::kString, text.substr(0, length)};
  if (!is_word_byte(text[0])) return {Kind::kMark, text.substr(0, 1)};
  return {is_digit(text[0]) ? Kind::kNumber : Kind::kWord,
          {text.begin(), std::ranges::find_if_not(text, is_word_byte)}};
}

}  // namespace

Syntax syntax_of(std::string_view file_name) {
  const std::string extension = lower_case(file_name.substr(file_name.rfind('.') + 1));
  if (is_one_of(extension, "py py2 py3")) return Syntax::kPython;
  if (is_one_of(extension, "js mjs cjs ts php")) return Syntax::kJavaScript;
  if (is_one_of(extension, "sh bash rb pl r")) return Syntax::kShell;
  return is_one_of(extension, "pas pp dpr inc") ? Syntax::kPascal : Syntax::kLikeC;
}

std::vector<CodeToken> scan_code(std::string_view source, Syntax syntax) {
  std::vector<CodeToken> tokens;
  std::size_t line = 1;
  while (!source.empty()) {
    std::size_t length = is_space(source[0]) ? 1 : comment_length(source, syntax);
    if (length == 0) {
      CodeToken token = token_at(source, syntax);
      token.line = line;
      token.starts_line = tokens.empty() || tokens.back().line < line;
      length = token.text.size();
      tokens.push_back(token);
    }
    line += std::ranges::count(source.substr(0, length), '\n');
    source.remove_prefix(length);
  }
  return tokens;
}

}  // namespace judge
