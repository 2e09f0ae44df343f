#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "language/lexer.hpp"

namespace judge::mutate {

enum class Dialect { kC, kJava, kPython };  // kC stands for C++ too

struct SourceToken {
  using Kind = language::CodeToken::Kind;

  Kind kind = Kind::kMark;
  std::string_view text;
  std::size_t offset = 0;
  std::size_t partner = 0;  // of a bracket, also a template's; else the token's own index
};

/// The tokens from `begin` up to but not including `end`.
struct TokenRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool empty() const { return begin >= end; }
};

/// A source without its comments, preprocessor lines and code that the preprocessor plainly leaves
/// out. Any index may be asked about: beyond either end there are empty marks.
class SourceTokens {
 public:
  SourceTokens(std::string_view source, Dialect dialect);

  [[nodiscard]] Dialect dialect() const { return dialect_; }
  [[nodiscard]] std::string_view source() const { return source_; }
  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  [[nodiscard]] const SourceToken& operator[](std::size_t index) const {
    return index < size() ? tokens_[index] : beyond_;
  }
  /// What follows each #define.
  [[nodiscard]] const std::vector<std::string_view>& macros() const { return macros_; }

  [[nodiscard]] bool is(std::size_t index, std::string_view choices) const;
  [[nodiscard]] bool is_number(std::size_t index) const {
    return (*this)[index].kind == SourceToken::Kind::kNumber;
  }
  /// A word that is not a keyword.
  [[nodiscard]] bool is_name(std::size_t index) const;
  /// A keyword that is part of a type, such as int or const.
  [[nodiscard]] bool is_type_word(std::size_t index) const;
  [[nodiscard]] bool opens(std::size_t index) const { return (*this)[index].partner > index; }
  [[nodiscard]] bool closes(std::size_t index) const {
    return index < size() && tokens_[index].partner < index;
  }
  /// Whether an operator after this token is a binary one.
  [[nodiscard]] bool ends_operand(std::size_t index) const;

  /// The index after this token, or after the whole bracket that it opens.
  [[nodiscard]] std::size_t after(std::size_t index) const;
  [[nodiscard]] TokenRange inside(std::size_t opener) const;
  /// The first of `choices` outside brackets, or the range's end.
  [[nodiscard]] std::size_t find(TokenRange range, std::string_view choices) const;
  /// The same at any depth.
  [[nodiscard]] bool mentions(TokenRange range, std::string_view choices) const;
  [[nodiscard]] std::vector<TokenRange> split(TokenRange range, std::string_view separators) const;

  /// The operand, such as a.b[i], that ends just before `index`, or starts at it.
  [[nodiscard]] std::size_t operand_start(std::size_t index) const;
  [[nodiscard]] std::size_t operand_end(std::size_t index) const;

  [[nodiscard]] std::string_view text_of(TokenRange range) const;

 private:
  class Preprocessor;

  void preprocess();
  void pair_brackets();
  void pair_template_brackets();
  [[nodiscard]] std::size_t find_template_end(std::size_t opener) const;
  [[nodiscard]] bool is_java_generic(std::size_t opener) const;
  void join_shifts();

  std::string_view source_;
  Dialect dialect_;
  std::vector<SourceToken> tokens_;
  std::vector<std::string_view> macros_;
  SourceToken beyond_;
};

}  // namespace judge::mutate
