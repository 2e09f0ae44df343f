#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// TeX as a list of tokens, and the ways in which commands take their arguments from it.

namespace judge::statement::markup {

struct TexToken {
  enum class Kind {
    kCharacter,
    kCommand,  // its text is without the backslash
    kSpace,
    kBlankLine,
    kLiteral,  // of \verb, and addresses
    kListing,  // the body of verbatim and its like
  };

  Kind kind;
  std::string_view text;

  [[nodiscard]] bool is(std::string_view character) const {
    return kind == Kind::kCharacter && text == character;
  }
  [[nodiscard]] bool is_command(std::string_view name) const {
    return kind == Kind::kCommand && text == name;
  }
  [[nodiscard]] bool is_blank() const { return kind == Kind::kSpace || kind == Kind::kBlankLine; }
};

using TexTokens = std::vector<TexToken>;

/// Leaves out comments. The tokens point into `source`.
[[nodiscard]] TexTokens tokenise_tex(std::string_view source);

/// Their texts in a row, without braces.
[[nodiscard]] std::string text_of_tokens(const TexTokens& tokens);

/// TeX that means the same as the tokens.
[[nodiscard]] std::string source_of_tokens(const TexTokens& tokens);

/// Whatever is not closed runs to the end.
class TexInput {
 public:
  explicit TexInput(const TexTokens& tokens) { put_back(tokens); }

  [[nodiscard]] bool is_empty() const { return reversed_.empty(); }
  /// A space at the end.
  [[nodiscard]] TexToken next() const;
  TexToken take();
  /// Takes the next token if it is that character.
  bool accept(std::string_view character);
  void skip_spaces();
  void put_back(const TexTokens& tokens);

  /// One token, or what is in braces.
  TexTokens argument();
  /// What is in square brackets, if they come next.
  std::optional<TexTokens> option();
  /// Up to the first such token outside braces and environments, which is taken but not returned.
  TexTokens until(const std::function<bool(const TexToken&)>& is_end);
  TexTokens until(std::string_view character);
  TexTokens until_command(std::string_view name);
  TexTokens rest();

 private:
  TexTokens reversed_;
};

}  // namespace judge::statement::markup
