// The typesetter's formulas. They become text with <sub> and <sup>, which wraps on a narrow screen,
// can be copied, and needs no font for maths.

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "statement/typesetter.hpp"

namespace judge::markup {
namespace {

using MathsRole = TexSymbol::Role;

/// A number, or one symbol with its scripts: what needs no brackets under a root.
bool is_one_term(const TexTokens& tokens) {
  const std::string spelling = spelling_of(tokens);
  if (std::ranges::all_of(spelling, [](char byte) { return is_digit(byte) || byte == '.'; }))
    return true;
  TexInput input(tokens);
  input.argument();
  for (input.skip_spaces(); input.accept("^") || input.accept("_"); input.skip_spaces())
    input.argument();
  input.accept("!");
  return input.is_empty() && !tokens[0].is("{");
}

}  // namespace

void Typesetter::set_formula(const TexTokens& tokens, bool is_displayed) {
  flow_.span("span", {{"class", is_displayed ? "maths displayed" : "maths"}}, [&] {
    last_role_ = MathsRole::kOpening;
    set(tokens, {.face = {.is_bold = mode_.face.is_bold}, .is_maths = true});
  });
}

void Typesetter::set_maths_character(std::string_view character, TexInput& input) {
  if (character == "^" || character == "_")
    return set_script(character == "^" ? "sup" : "sub", input.argument());
  if (character == "&") return flow_.space();
  if (character == ":" && input.accept("=")) return set_symbol({":=", MathsRole::kRelation});
  if (is_one_of(character, "< > !") && input.accept("=")) {
    return set_symbol({character == "<"   ? "≤"
                       : character == ">" ? "≥"
                                          : "!=",
                       MathsRole::kRelation});
  }
  const Face face = mode_.face;
  mode_.face.is_italic |= is_tex_letter(character[0]) && !mode_.is_upright;
  set_symbol(maths_symbol(character));
  mode_.face = face;
  // 1,000 keeps its digits together.
  const bool is_in_number = is_digit(input.next().text.empty() ? 0 : input.next().text[0]);
  if (is_one_of(character, ", ; :") && !is_in_number && !mode_.is_script && !input.is_empty())
    flow_.space();
}

void Typesetter::set_symbol(TexSymbol symbol) {
  // After no operand, as in −1, an operator is a sign.
  if (symbol.role == MathsRole::kOperator && last_role_ != MathsRole::kOrdinary)
    symbol.role = MathsRole::kOpening;
  const bool is_between =
      (symbol.role == MathsRole::kOperator || symbol.role == MathsRole::kRelation) &&
      (!mode_.is_script || symbol.text == "mod");
  if (is_between) {
    flow_.space();
  } else if ((last_role_ == MathsRole::kFunction && symbol.role != MathsRole::kOpening) ||
             (last_role_ == MathsRole::kOrdinary && symbol.role == MathsRole::kFunction)) {
    flow_.space("\u2009");
  }
  if (!symbol.text.empty()) flow_.put(symbol.text, mode_.face);
  if (is_between) flow_.space();
  last_role_ = symbol.role;
}

void Typesetter::set_script(std::string_view tag, const TexTokens& tokens) {
  if (tag == "sup" && tokens.size() == 1 && tokens[0].is_command("circ")) return set_symbol({"°"});
  const MathsRole before = std::exchange(last_role_, MathsRole::kOpening);
  Mode mode = mode_;
  mode.is_script = true;
  flow_.span(tag, {}, [&] { set(tokens, mode); });
  last_role_ = before;
}

void Typesetter::set_root(const TexTokens& tokens) {
  set_symbol({"√", MathsRole::kOpening});
  if (is_one_term(tokens)) return flow_.span("span", {{"class", "overline"}}, [&] { set(tokens); });
  set_symbol({"(", MathsRole::kOpening});
  set(tokens);
  set_symbol({")"});
}

void Typesetter::set_fraction(const TexTokens& above, const TexTokens& below) {
  // The style sheet stacks it, since in a row 2\frac{1}{2}n would read as 21/2n.
  flow_.span("span", {{"class", "fraction"}}, [&] {
    last_role_ = MathsRole::kOpening;
    flow_.span("span", {}, [&] { set(above); });
    flow_.span("span", {{"class", "slash"}}, [&] { set_symbol({"/", MathsRole::kOpening}); });
    flow_.span("span", {}, [&] { set(below); });
  });
  last_role_ = MathsRole::kOrdinary;
}

void Typesetter::set_binomial(TexTokens above, const TexTokens& below) {
  above.push_back({TexToken::Kind::kCommand, "\\"});
  above.insert(above.end(), below.begin(), below.end());
  TexInput rows(above);
  set_rows("pmatrix", rows);
}

bool Typesetter::set_divided(const TexTokens& tokens) {
  for (const std::string_view name : {"over", "choose"}) {
    TexInput input(tokens);
    const TexTokens above = input.until_command(name);
    if (input.is_empty()) continue;
    name == "over" ? set_fraction(above, input.rest()) : set_binomial(above, input.rest());
    return true;
  }
  return false;
}

bool Typesetter::set_maths_command(std::string_view name, TexInput& input) {
  if (is_one_of(name, "( [")) {
    set_formula(input.until_command(name == "(" ? ")" : "]"), name == "[");
  } else if (name == "ensuremath") {
    set_formula(input.argument(), false);
  } else if (is_one_of(name, "frac dfrac tfrac cfrac")) {
    const TexTokens above = input.argument();
    set_fraction(above, input.argument());
  } else if (is_one_of(name, "binom dbinom tbinom")) {
    const TexTokens above = input.argument();
    set_binomial(above, input.argument());
  } else if (name == "sqrt") {
    if (const auto degree = input.option()) set_script("sup", *degree);
    set_root(input.argument());
  } else if (name == "pmod") {
    flow_.space();
    set_symbol({"(mod\u00a0", MathsRole::kOpening});
    set(input.argument());
    set_symbol({")"});
  } else if (name == "not") {
    const std::string negated = spelling_of(input.argument());
    const std::string text(tex_symbol(negated).value_or(TexSymbol{negated}).text);
    set_symbol({text == "=" ? "≠" : text + "\u0338", MathsRole::kRelation});
  } else if (name == "mathbb") {
    set_symbol({double_struck(spelling_of(input.argument()))});
  } else if (name == "operatorname") {
    input.accept("*");
    set_symbol({spelling_of(input.argument()), MathsRole::kFunction});
  } else if (name == "overline") {
    flow_.span("span", {{"class", "overline"}}, [&] { set(input.argument()); });
  } else if (is_one_of(name,
                       "left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr")) {
    input.accept(".");
  } else {
    return is_one_of(name,
                     "mathcal mathscr mathfrak mathrel mathbin mathop substack underbrace "
                     "overbrace boxed");
  }
  return true;
}

void Typesetter::set_rows(const std::string& environment, TexInput& body) {
  static const std::map<std::string, std::string> frames{
      {"cases", " cases"}, {"pmatrix", " round"}, {"bmatrix", " square"}, {"vmatrix", " bars"}};
  if (environment == "array") body.argument();
  const std::string frame = frames.contains(environment) ? frames.at(environment) : "";
  const auto set_row = [&](TexInput row) {
    while (!row.is_empty()) {
      last_role_ = MathsRole::kOpening;
      flow_.span("span", {}, [&] { set(row.until("&")); });
      flow_.space();
    }
  };
  flow_.span("span", {{"class", "rows" + frame}}, [&] {
    for (; !body.is_empty(); body.skip_spaces()) {
      flow_.span("span", {}, [&] { set_row(TexInput(body.until_command("\\"))); });
      flow_.space();
    }
  });
  last_role_ = MathsRole::kOrdinary;
}

}  // namespace judge::markup
