#include "statement/typesetter.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::markup {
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
      "nextsample remainingsamples displaystyle textstyle scriptstyle limits nolimits nonumber "
      "notag sloppy strut allowbreak fi - / ! @",
      "label vspace hspace cline usepackage documentclass pagestyle thispagestyle color textcolor "
      "phantom vphantom hphantom graphicspath usetikzlibrary captionsetup lstset end scalebox "
      "raisebox parbox rowcolor cellcolor",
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

/// Numbers the captions, since a reference can come before its figure.
std::map<std::string, int> number_figures(const TexTokens& tokens) {
  std::map<std::string, int> numbers;
  int count = 0;
  for (TexInput input(tokens); !input.is_empty();) {
    const TexToken token = input.take();
    if (token.is_command("caption")) ++count;
    if (token.is_command("label")) numbers[spelling_of(input.argument())] = count;
  }
  return numbers;
}

}  // namespace

void Typesetter::write_document(std::string source) {
  const TexTokens tokens = keep(std::move(source));
  figures_ = number_figures(tokens);
  set(tokens);
  flow_.end_paragraph();
}

void Typesetter::write_maths(std::string source, bool is_displayed) {
  flow_.within_line([&] { set_formula(keep(std::move(source)), is_displayed); });
}

TexTokens Typesetter::keep(std::string source) {
  return tokenise_tex(sources_.emplace_back(std::move(source)));
}

void Typesetter::spend(std::size_t tokens) {
  spent_ += tokens + 1;
  if (spent_ > kMostTexSteps)
    throw InputError(fmt::format("its LaTeX takes more than {} steps", kMostTexSteps));
}

void Typesetter::set(const TexTokens& tokens, Mode mode) {
  check_nesting(++depth_);
  spend(tokens.size());
  std::swap(mode_, mode);
  if (!mode_.is_maths || !set_divided(tokens))
    for (TexInput input(tokens); !input.is_empty();) set_token(input.take(), input);
  mode_ = mode;
  --depth_;
}

void Typesetter::set_token(const TexToken& token, TexInput& input) {
  using Kind = TexToken::Kind;
  if (token.kind == Kind::kCommand) {
    set_command(token.text, input);
  } else if (token.kind == Kind::kLiteral) {
    flow_.put(token.text, {.is_code = true});
  } else if (token.kind == Kind::kListing) {
    flow_.line("pre", {}, [&] { flow_.put(token.text, {.is_code = true}); });
  } else if (token.is("{")) {
    set(input.until("}"));
  } else if (token.is("}") || (token.is_blank() && mode_.is_maths)) {
    return;
  } else if (token.kind == Kind::kBlankLine) {
    flow_.end_paragraph();
  } else if (token.kind == Kind::kSpace) {
    flow_.space();
  } else if (mode_.is_maths) {
    set_maths_character(token.text, input);
  } else {
    set_character(token.text, input);
  }
}

void Typesetter::set_character(std::string_view character, TexInput& input) {
  if (character == "$") {
    const bool is_displayed = input.accept("$");
    set_formula(input.until("$"), is_displayed);
    if (is_displayed) input.accept("$");
    return;
  }
  if (character == "~") character = "\u00a0";
  // Text in a typewriter face is often to be printed exactly.
  if (!mode_.face.is_code) {
    if (character == "-" && input.accept("-")) character = input.accept("-") ? "—" : "–";
    if (character == "`") character = input.accept("`") ? "“" : "‘";
    if (character == "'") character = input.accept("'") ? "”" : "’";
  }
  flow_.put(character, mode_.face);
}

void Typesetter::set_command(std::string_view name, TexInput& input) {
  if (const auto macro = macros_.find(name); macro != macros_.end())
    return expand(macro->second, input);
  if (const std::optional<TexSymbol> symbol = tex_symbol(name)) {
    if (mode_.is_maths) return set_symbol(*symbol);
    // In Bj\o rn, the space only ends the name.
    if (is_tex_letter(name[0]) && name.size() <= 2) input.skip_spaces();
    return flow_.put(symbol->text, mode_.face);
  }
  if (const std::string_view accent = tex_accent(name); !accent.empty()) {
    const TexTokens base = input.argument();
    set(base);
    Face face = mode_.face;
    face.is_italic |= mode_.is_maths && !mode_.is_upright;
    return flow_.put(base.empty() ? name : accent, face);
  }
  if (define(name, input) || set_face(name, input) || set_maths_command(name, input) ||
      set_structure(name, input) || set_insertion(name, input) || skip_layout_command(name, input))
    return;
  if (input.next().is("{") && !mode_.is_maths) return;
  if (mode_.is_maths) return set_symbol({name, TexSymbol::Role::kFunction});
  flow_.put(fmt::format("\\{}", name), {.is_code = true});
}

bool Typesetter::set_face(std::string_view name, TexInput& input) {
  Mode mode = mode_;
  if (is_one_of(name, "textbf mathbf boldsymbol bm bf bfseries")) {
    mode.face.is_bold = true;
  } else if (is_one_of(name, "textit textsl emph mathit it sl em itshape")) {
    mode.face.is_italic = true;
  } else if (is_one_of(name, "texttt mathtt tt ttfamily")) {
    mode.face.is_code = true;
  } else if (is_one_of(name, "textrm textnormal mathrm rm normalfont")) {
    mode.face = {};
  } else if (!is_one_of(name, "text textsf textsc textup mbox mathsf sf sc sffamily scshape")) {
    return false;
  }
  mode.is_upright = true;
  const bool is_for_text = name.starts_with("text") || is_one_of(name, "emph mbox");
  if (!is_for_text && !name.starts_with("math") && !is_one_of(name, "boldsymbol bm")) {
    mode_ = mode;
    input.skip_spaces();
    return true;
  }
  if (mode_.is_maths) set_symbol({""});
  mode.is_maths &= !is_for_text;
  set(input.argument(), mode);
  return true;
}

bool Typesetter::define(std::string_view name, TexInput& input) {
  const bool is_plain = is_one_of(name, "def gdef");
  if (!is_plain && !is_one_of(name, "newcommand renewcommand providecommand")) return false;
  input.accept("*");
  const std::string defined = spelling_of(input.argument());
  Macro macro;
  if (is_plain) {
    macro.parameters = std::ranges::count(spelling_of(input.until("{")), '#');
    macro.body = input.until("}");
  } else {
    const std::string count = spelling_of(input.option().value_or(TexTokens()));
    if (count.size() == 1 && is_digit(count[0])) macro.parameters = count[0] - '0';
    macro.first_by_default = input.option();
    macro.body = input.argument();
  }
  if (name != "providecommand" || !macros_.contains(defined)) macros_[defined] = std::move(macro);
  return true;
}

void Typesetter::expand(const Macro& macro, TexInput& input) {
  std::vector<TexTokens> arguments;
  if (macro.first_by_default) arguments.push_back(input.option().value_or(*macro.first_by_default));
  while (arguments.size() < macro.parameters) arguments.push_back(input.argument());
  for (const TexTokens& argument : arguments) spend(argument.size());
  spend(macro.body.size());
  TexTokens expansion;
  for (TexInput body(macro.body); !body.is_empty();) {
    const TexToken token = body.take();
    const std::string_view digit = token.is("#") ? body.next().text : "";
    const std::size_t index = digit.size() == 1 ? digit[0] - '1' : arguments.size();
    if (index < arguments.size()) {
      body.take();
      spend(arguments[index].size());
      expansion.insert(expansion.end(), arguments[index].begin(), arguments[index].end());
    } else {
      expansion.push_back(token);
    }
  }
  input.put_back(expansion);
}

void Typesetter::include(const std::string& name, TexInput& input) {
  spend(kStepsOfInclusion);
  const std::optional<fs::path> file = out_.attachments().find(name, ".tex");
  if (!file || kind_of(*file) != FileKind::kTex) return;
  std::string source;
  try {
    source = out_.attachments().read_text(*file);
  } catch (const InputError&) {
    // Its own message has the server's path.
    throw InputError("a file that it includes is too large or cannot be read");
  }
  spend(source.size());
  input.put_back(keep(std::move(source)));
}

}  // namespace judge::markup
