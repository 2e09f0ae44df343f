#include "statement/latex.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::statement::markup {
namespace {

/// Counts a token once for each group around it, so it bounds both time and memory.
constexpr std::size_t kMostTexSteps = 2'000'000;
constexpr std::size_t kStepsOfInclusion = 2'000;

/// Takes the arguments of a command that only concerns paper.
bool skip_layout_command(std::string_view name, TexInput& input) {
  constexpr std::array<std::string_view, 4> kByArguments{
      "noindent indent centering raggedright raggedleft hline toprule midrule bottomrule newpage "
      "clearpage pagebreak nopagebreak smallskip medskip bigskip hfill vfill tiny scriptsize "
      "footnotesize small normalsize large Large LARGE huge Huge maketitle protect relax xspace "
      "sloppy strut bigbreak medbreak smallbreak nobreak hfil leavevmode tightlist endhead "
      "allowbreak makeatletter makeatother frenchspacing selectfont fi - / ! @",
      "plainproblemname pagenumbering linespread noalign vspace hspace cline usepackage "
      "documentclass pagestyle thispagestyle color textcolor "
      "phantom vphantom hphantom usetikzlibrary captionsetup lstset end scalebox "
      "raisebox parbox rowcolor cellcolor colorbox afterpage hypersetup fontfamily fontencoding",
      "setlength addtolength setcounter addtocounter rule multirow resizebox",
      "newenvironment renewenvironment definecolor"};
  for (std::size_t count = 0; count < kByArguments.size(); ++count) {
    if (!is_one_of(name, kByArguments[count])) continue;
    if (count > 0) input.accept("*");
    for (std::size_t i = 0; i < count; ++i) {
      input.option();
      input.argument();
    }
    return true;
  }
  return false;
}

using CharacterTable = std::map<std::string, std::string, std::less<>>;

/// Each word is COMMAND=TEXT, or COMMAND alone if that is its text.
CharacterTable character_table(std::string_view words) {
  CharacterTable table;
  for (const std::string& word : split(words, ' ')) {
    const std::size_t sign = word.find('=', 1);
    table[word.substr(0, sign)] = sign == std::string::npos ? word : word.substr(sign + 1);
  }
  return table;
}

/// The commands that stand for a character outside formulas.
const CharacterTable& text_symbols() {
  static const CharacterTable symbols = character_table(
      R"({ } % & # $ _ ldots=… dots=… textellipsis=… checkmark=✓ degree=° textdegree=° aa=å AA=Å )"
      R"(ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø ss=ß l=ł L=Ł i S=§ P=¶ pounds=£ euro=€ copyright=© )"
      R"(textcopyright=© textregistered=® texttrademark=™ textbackslash=\ textasciitilde=~ )"
      R"(textasciicircum=^ textunderscore=_ textless=< textgreater=> textbar=| textdollar=$ )"
      R"(textendash=– textemdash=— textquotesingle=' textquotedbl=" textvisiblespace=␣ TeX LaTeX )"
      ",=\u202f thinspace=\u202f :=\u2005 ;=\u2005 enspace=\u2002 quad=\u2003 qquad=\u2003\u2003");
  return symbols;
}

/// The combining characters of commands such as \"o.
const CharacterTable& text_accents() {
  static const CharacterTable accents = character_table(
      "`=\u0300 '=\u0301 ^=\u0302 ~=\u0303 ==\u0304 u=\u0306 .=\u0307 \"=\u0308 r=\u030a "
      "H=\u030b v=\u030c c=\u0327 k=\u0328");
  return accents;
}

/// Takes all up to the \fi or \else of a condition that is false.
void skip_false_branch(TexInput& input) {
  for (int open = 1; open > 0 && !input.is_empty();) {
    const TexToken token = input.take();
    if (token.kind != TexToken::Kind::kCommand) continue;
    if (token.text.starts_with("if") && !is_one_of(token.text, "iff ifthenelse")) ++open;
    if (token.text == "fi" || (token.text == "else" && open == 1)) --open;
  }
}

}  // namespace

Node LatexConverter::read_document(std::string source) {
  const TexTokens tokens = tokenise(std::move(source));
  TexInput input(tokens);
  if (source_of_tokens(tokens).find("\\begin{document}") != std::string::npos) read_preamble(input);
  // That text may have stood in a listing.
  convert(input.is_empty() ? tokens : input.rest());
  flow_.end_paragraph();
  Node document = out_.finish();
  resolve_references(document);
  return document;
}

void LatexConverter::read_preamble(TexInput& input) {
  while (!input.is_empty()) {
    const TexToken token = input.take();
    if (token.kind != TexToken::Kind::kCommand) continue;
    if (token.text == "begin" && text_of_tokens(input.argument()) == "document")
      return input.put_back(tokenise("\\begin{document}"));
    if (is_one_of(token.text, "title problemname graphicspath createsection")) {
      convert_command(token.text, input);
    } else if (!macros_.contains(token.text)) {
      preprocess(token.text, input);
    }
  }
}

void LatexConverter::write_formula(std::string source, bool is_displayed) {
  flow_.within_line([&] { convert_formula(tokenise(std::move(source)), is_displayed); });
}

TexTokens LatexConverter::tokenise(std::string source) {
  return tokenise_tex(sources_.emplace_back(std::move(source)));
}

void LatexConverter::count_steps(std::size_t tokens) {
  steps_ += tokens + 1;
  if (steps_ > kMostTexSteps)
    throw InputError(fmt::format("its LaTeX takes more than {} steps", kMostTexSteps));
}

void LatexConverter::convert(const TexTokens& tokens, Font font) {
  check_nesting(++depth_);
  count_steps(tokens.size());
  std::swap(font_, font);
  for (TexInput input(tokens); !input.is_empty();) convert_token(input.take(), input);
  font_ = font;
  --depth_;
}

void LatexConverter::convert_token(const TexToken& token, TexInput& input) {
  using Kind = TexToken::Kind;
  if (token.kind == Kind::kCommand) {
    convert_command(token.text, input);
  } else if (token.kind == Kind::kLiteral) {
    flow_.put(token.text, {.is_code = true});
  } else if (token.kind == Kind::kListing) {
    flow_.line("pre", {}, [&] { flow_.put(token.text, {.is_code = true}); });
  } else if (token.is("{")) {
    convert(input.until("}"));
  } else if (token.kind == Kind::kBlankLine) {
    flow_.end_paragraph();
  } else if (token.kind == Kind::kSpace) {
    flow_.space();
  } else if (!token.is("}")) {
    convert_character(token.text, input);
  }
}

void LatexConverter::convert_character(std::string_view character, TexInput& input) {
  if (character == "$") {
    const bool is_displayed = input.accept("$");
    convert_formula(input.until("$"), is_displayed);
    if (is_displayed) input.accept("$");
    return;
  }
  if (character == "~") character = "\u00a0";
  // Text in a typewriter font is often to be printed exactly.
  if (!font_.is_code) {
    if (character == "-" && input.accept("-")) character = input.accept("-") ? "—" : "–";
    if (is_olymp_ && character == "<" && input.accept("<")) character = "«";
    if (is_olymp_ && character == ">" && input.accept(">")) character = "»";
    if (character == "`") character = input.accept("`") ? "“" : "‘";
    if (character == "'") character = input.accept("'") ? "”" : "’";
  }
  flow_.put(character, font_);
}

void LatexConverter::convert_command(std::string_view name, TexInput& input) {
  if (preprocess(name, input)) return;
  if (name == " ") return flow_.put(" ", font_);
  if (const auto symbol = text_symbols().find(name); symbol != text_symbols().end()) {
    // In Bj\o rn, the space only ends the name.
    if (is_letter(name[0]) && name.size() <= 2) input.skip_spaces();
    return flow_.put(symbol->second, font_);
  }
  if (const auto accent = text_accents().find(name); accent != text_accents().end()) {
    const TexTokens base = input.argument();
    convert(base);
    return flow_.put(base.empty() ? name : std::string_view(accent->second), font_);
  }
  if (is_one_of(name, "( ["))
    return convert_formula(input.until_command(name == "(" ? ")" : "]"), name == "[");
  if (name == "ensuremath") return convert_formula(input.argument(), false);
  if (convert_font(name, input) || convert_structure(name, input) ||
      convert_insertion(name, input) || convert_reference(name, input) ||
      convert_olymp_command(name, input) || skip_layout_command(name, input))
    return;
  out_.attachments().note_omission(fmt::format("the command \\{} is not known", name));
  if (!input.next().is("{")) flow_.put(fmt::format("\\{}", name), {.is_code = true});
}

bool LatexConverter::convert_font(std::string_view name, TexInput& input) {
  Font font = font_;
  if (is_one_of(name, "textbf bf bfseries")) {
    font.is_bold = true;
  } else if (is_one_of(name, "textit textsl emph it sl em itshape")) {
    font.is_italic = true;
  } else if (is_one_of(name, "texttt tt ttfamily")) {
    font.is_code = true;
  } else if (is_one_of(name, "textrm textnormal rm normalfont")) {
    font = {};
  } else if (!is_one_of(name, "text textsf textsc textup mbox sf sc sffamily scshape")) {
    return false;
  }
  if (name.starts_with("text") || is_one_of(name, "emph mbox")) {
    convert(input.argument(), font);
  } else {
    font_ = font;
    input.skip_spaces();
  }
  return true;
}

void LatexConverter::convert_formula(const TexTokens& tokens, bool is_displayed) {
  count_steps(tokens.size());
  TexTokens expanded;
  std::vector<std::string> anchors;
  TexTokens number;  // of the formula's current line
  int environments = 0;
  int number_depth = 0;
  for (TexInput input(tokens); !input.is_empty();) {
    const TexToken token = input.take();
    if (token.is_command("label")) {
      target_ = {"", std::to_string(++counters_[""])};
      anchors.push_back(add_label(input.argument()));
      number = tokenise("\\qquad(" + target_.number + ")");
      number_depth = environments;
      continue;
    }
    if (token.is_command("begin")) ++environments;
    const bool ends_line =
        environments <= number_depth && (token.is_command("\\") || token.is_command("end"));
    if (token.is_command("end")) --environments;
    if (ends_line) std::ranges::copy(std::exchange(number, {}), std::back_inserter(expanded));
    if (token.kind != TexToken::Kind::kCommand || !preprocess(token.text, input))
      expanded.push_back(token);
  }
  std::ranges::copy(number, std::back_inserter(expanded));
  for (const std::string& anchor : anchors) flow_.span("span", {{"id", anchor}}, [] {});
  flow_.span("span", {{"class", is_displayed ? "tex displayed" : "tex"}},
             [&] { out_.text(source_of_tokens(expanded)); });
}

bool LatexConverter::preprocess(std::string_view name, TexInput& input) {
  if (const auto macro = macros_.find(name); macro != macros_.end()) {
    expand(macro->second, input);
  } else if (is_one_of(name,
                       "def gdef newcommand renewcommand providecommand DeclareMathOperator "
                       "DeclarePairedDelimiter")) {
    define(name, input);
  } else if (name == "ifdefined") {
    if (!macros_.contains(text_of_tokens(input.argument()))) skip_false_branch(input);
  } else if (name == "iffalse") {
    skip_false_branch(input);
  } else if (is_one_of(name, "input include")) {
    include(text_of_tokens(input.argument()), input);
  } else {
    return false;
  }
  return true;
}

void LatexConverter::define(std::string_view name, TexInput& input) {
  input.accept("*");
  const std::string defined = text_of_tokens(input.argument());
  Macro macro;
  if (is_one_of(name, "def gdef")) {
    macro.parameters = std::ranges::count(text_of_tokens(input.until("{")), '#');
    macro.body = input.until("}");
  } else if (name == "DeclarePairedDelimiter") {
    const std::string left = source_of_tokens(input.argument());
    macro = {.parameters = 1,
             .body = tokenise(
                 fmt::format("\\left{} #1\\right{} ", left, source_of_tokens(input.argument()))),
             .takes_star = true};
  } else if (name == "DeclareMathOperator") {
    macro.body = tokenise("\\operatorname{" + source_of_tokens(input.argument()) + "}");
  } else {
    const std::string count = text_of_tokens(input.option().value_or(TexTokens()));
    if (count.size() == 1 && is_digit(count[0])) macro.parameters = count[0] - '0';
    macro.first_by_default = input.option();
    macro.body = input.argument();
  }
  if (name != "providecommand" || !macros_.contains(defined)) macros_[defined] = std::move(macro);
}

void LatexConverter::expand(const Macro& macro, TexInput& input) {
  std::vector<TexTokens> arguments;
  if (macro.takes_star) input.accept("*");
  if (macro.first_by_default) arguments.push_back(input.option().value_or(*macro.first_by_default));
  while (arguments.size() < macro.parameters) arguments.push_back(input.argument());
  for (const TexTokens& argument : arguments) count_steps(argument.size());
  count_steps(macro.body.size());
  TexTokens expansion;
  for (TexInput body(macro.body); !body.is_empty();) {
    const TexToken token = body.take();
    const std::string_view digit = token.is("#") ? body.next().text : "";
    const std::size_t index = digit.size() == 1 ? digit[0] - '1' : arguments.size();
    if (index < arguments.size()) {
      body.take();
      count_steps(arguments[index].size());
      expansion.insert(expansion.end(), arguments[index].begin(), arguments[index].end());
    } else {
      expansion.push_back(token);
    }
  }
  input.put_back(expansion);
}

void LatexConverter::include(const std::string& name, TexInput& input) {
  count_steps(kStepsOfInclusion);
  const std::optional<fs::path> file = out_.attachments().find(name, ".tex");
  if (!file || kind_of(*file) != FileKind::kTex)
    return out_.attachments().note_omission(quote(name) + " cannot be included, and is left out");
  out_.attachments().note_use(*file);
  std::string source;
  try {
    source = out_.attachments().read_text(*file);
  } catch (const InputError&) {
    // Its own message has the server's path.
    throw InputError("a file that it includes is too large or cannot be read");
  }
  count_steps(source.size());
  input.put_back(tokenise(std::move(source)));
}

}  // namespace judge::statement::markup
