#pragma once

#include <list>
#include <map>
#include <string>
#include <string_view>

#include "statement/flow.hpp"
#include "statement/symbols.hpp"
#include "statement/tokens.hpp"

namespace judge::markup {

/// Makes the LaTeX that statements commonly use readable. It is lenient: of an unknown command, the
/// arguments are shown, or else its name. Throws InputError beyond the limits.
class Typesetter {
 public:
  explicit Typesetter(Writer& out) : out_(out), flow_(out) {}

  void write_document(std::string source);
  /// Into the element that the writer has open.
  void write_maths(std::string source, bool is_displayed);

 private:
  /// What a group puts back when it ends.
  struct Mode {
    Face face;
    bool is_maths = false;
    bool is_upright = false;  // letters in maths
    bool is_script = false;
  };

  struct Macro {
    std::size_t parameters = 0;
    std::optional<TexTokens> first_by_default;
    TexTokens body;
  };

  // statement_typesetter.cpp: groups, commands and macros
  TexTokens keep(std::string source);
  void spend(std::size_t tokens);
  void set(const TexTokens& tokens) { set(tokens, mode_); }
  void set(const TexTokens& tokens, Mode mode);
  void set_token(const TexToken& token, TexInput& input);
  void set_character(std::string_view character, TexInput& input);
  void set_command(std::string_view name, TexInput& input);
  bool set_face(std::string_view name, TexInput& input);
  bool define(std::string_view name, TexInput& input);
  void expand(const Macro& macro, TexInput& input);
  void include(const std::string& name, TexInput& input);

  // statement_structure.cpp: sections, environments, links and pictures
  bool set_structure(std::string_view name, TexInput& input);
  bool set_insertion(std::string_view name, TexInput& input);
  void set_heading(std::string_view tag, const TexTokens& title);
  void set_environment(const std::string& name, TexInput& body);
  void set_list(std::string_view tag, TexInput& body);
  void set_table(TexInput& body);

  // statement_maths.cpp
  void set_formula(const TexTokens& tokens, bool is_displayed);
  void set_maths_character(std::string_view character, TexInput& input);
  bool set_maths_command(std::string_view name, TexInput& input);
  void set_symbol(TexSymbol symbol);
  void set_script(std::string_view tag, const TexTokens& tokens);
  void set_root(const TexTokens& tokens);
  void set_fraction(const TexTokens& above, const TexTokens& below);
  void set_binomial(TexTokens above, const TexTokens& below);
  /// A group such as {a \over b}. Returns false for any other.
  bool set_divided(const TexTokens& tokens);
  void set_rows(const std::string& environment, TexInput& body);

  Writer& out_;
  Flow flow_;
  Mode mode_;
  TexSymbol::Role last_role_ = TexSymbol::Role::kOpening;
  std::list<std::string> sources_;  // that tokens point into
  std::map<std::string, Macro, std::less<>> macros_;
  std::map<std::string, int> figures_;  // their numbers, by label
  int captions_ = 0;
  std::size_t depth_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace judge::markup
