#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "statement/flow.hpp"
#include "statement/latex_tokens.hpp"

namespace judge::statement::markup {

/// Converts the LaTeX that statements commonly use to HTML. It is lenient: of an unknown command,
/// the arguments are shown, or else its name. A formula stays TeX, with its macros expanded, in a
/// <span class="tex"> that the page hands to KaTeX. Throws InputError beyond the limits.
class LatexConverter {
 public:
  /// `language` is that of the headings and captions that it adds.
  explicit LatexConverter(HtmlWriter& out, std::string language = "en")
      : out_(out), flow_(out), language_(std::move(language)) {}

  /// Finishes the writer.
  [[nodiscard]] Node read_document(std::string source);
  /// Into the element that the writer has open.
  void write_formula(std::string source, bool is_displayed);

 private:
  struct Macro {
    std::size_t parameters = 0;
    std::optional<TexTokens> first_by_default;
    TexTokens body;
    bool takes_star = false;
  };

  /// What a label stands for.
  struct Target {
    std::string kind;  // such as Figure; may be empty
    std::string number;
  };

  // latex.cpp: groups, commands, macros and formulas
  TexTokens tokenise(std::string source);
  void count_steps(std::size_t tokens);
  void convert(const TexTokens& tokens) { convert(tokens, font_); }
  void convert(const TexTokens& tokens, Font font);
  /// Takes the definitions and the title, up to \begin{document}.
  void read_preamble(TexInput& input);
  void convert_token(const TexToken& token, TexInput& input);
  void convert_character(std::string_view character, TexInput& input);
  void convert_command(std::string_view name, TexInput& input);
  bool convert_font(std::string_view name, TexInput& input);
  void convert_formula(const TexTokens& tokens, bool is_displayed);
  /// Defines or expands a macro, or skips a false branch. Returns false for any other command.
  bool preprocess(std::string_view name, TexInput& input);
  void define(std::string_view name, TexInput& input);
  void expand(const Macro& macro, TexInput& input);
  void include(const std::string& name, TexInput& input);

  // latex_structure.cpp: sections, environments, links and pictures
  bool convert_structure(std::string_view name, TexInput& input);
  bool convert_insertion(std::string_view name, TexInput& input);
  void convert_heading(std::string_view tag, const TexTokens& title);
  void convert_environment(const std::string& name, TexInput& body);
  void convert_list(std::string_view tag, TexInput& body);
  void convert_table(const TexTokens& columns, TexInput& body);
  void convert_box(const std::string& name, TexInput& body);

  // latex_references.cpp: captions, labels and what refers to them
  bool convert_reference(std::string_view name, TexInput& input);
  void convert_float(const std::string& kind, TexInput& body);
  void convert_caption(const TexTokens& text);
  /// Returns the id of its anchor.
  std::string add_label(const TexTokens& name);
  void resolve_references(Node& document);

  // latex_olymp.cpp: what olymp.sty adds, and so Polygon and CMS's booklets
  bool convert_olymp_command(std::string_view name, TexInput& input);
  bool convert_olymp_environment(const std::string& name, TexInput& body);

  HtmlWriter& out_;
  Flow flow_;
  Font font_;
  std::list<std::string> sources_;  // that tokens point into
  std::map<std::string, Macro, std::less<>> macros_;
  std::string language_;
  std::map<std::string, Target> labels_;  // by the id of their anchors
  std::map<std::string, int> counters_;   // by kind
  Target target_;                         // of a label here
  std::optional<Target> float_;           // the figure or table that is being read
  std::optional<double> box_width_;       // in pixels, within a minipage or the like
  std::vector<std::string> picture_folders_;
  bool is_olymp_ = false;
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace judge::statement::markup
