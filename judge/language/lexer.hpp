#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::language {

struct CodeToken {
  enum class Kind : std::uint8_t { kWord, kNumber, kString, kMark, kLineEnd };

  std::string_view text;  // a mark is one byte, so 1.5 and <= are several tokens
  std::uint32_t line = 1;
  Kind kind = Kind::kMark;
  bool starts_line = false;

  /// Whether it is a string that Python takes for documentation when it stands alone.
  [[nodiscard]] bool is_triple_quoted() const {
    return text.starts_with(R"(""")") || text.starts_with("'''");
  }
};

/// How a language writes comments and strings.
enum class Syntax { kLikeC, kJavaScript, kPython, kShell, kPascal };

/// By the file's extension; kLikeC for one that is not known.
[[nodiscard]] Syntax syntax_of(std::string_view file_name);

/// Reads the tokens of any text, which need not be a valid program. It skips comments, spaces, and
/// line ends that follow a backslash.
class Lexer {
 public:
  Lexer(std::string_view source, Syntax syntax);

  /// With other comments than the syntax has. Each is the mark that starts one, and after a space
  /// the mark that ends it, unless the line's end does.
  Lexer(std::string_view source, Syntax syntax, std::vector<std::string> comments);

  /// Nothing at the end of the source.
  std::optional<CodeToken> next();

 private:
  // Each measures what the rest of the source starts with, and gives 0 for something else.
  [[nodiscard]] std::size_t length_to_skip() const;
  [[nodiscard]] std::size_t raw_string_length() const;
  [[nodiscard]] std::size_t character_length() const;
  [[nodiscard]] std::size_t string_length() const;

  [[nodiscard]] bool touches_previous() const { return previous_.text.end() == rest_.begin(); }
  std::string_view take(std::size_t length);

  std::string_view rest_;
  Syntax syntax_;
  std::vector<std::string> comments_;
  std::uint32_t line_ = 1;
  CodeToken previous_{.line = 0};
};

/// All the tokens but for line ends.
[[nodiscard]] std::vector<CodeToken> scan_code(std::string_view source, Syntax syntax);

}  // namespace judge::language
