#pragma once

#include <string_view>
#include <vector>

namespace judge {

struct CodeToken {
  enum class Kind { kWord, kNumber, kString, kMark };

  Kind kind = Kind::kMark;
  std::string_view text;  // a mark is one character
  std::size_t line = 1;
  bool starts_line = false;
};

/// How a language writes comments and strings.
enum class Syntax { kLikeC, kJavaScript, kPython, kShell, kPascal };

/// By the file's extension; kLikeC for one that is not known.
[[nodiscard]] Syntax syntax_of(std::string_view file_name);

/// The tokens of any text, without its comments. It need not be a valid program.
[[nodiscard]] std::vector<CodeToken> scan_code(std::string_view source, Syntax syntax);

}  // namespace judge
