#include "statement/latex_tokens.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace judge::statement::markup {
namespace {

class TexScanner {
 public:
  explicit TexScanner(std::string_view source) : rest_(source) {}

  TexTokens scan() {
    while (!rest_.empty()) {
      if (rest_[0] == '%' || is_space(rest_[0])) {
        scan_blanks();
      } else if (rest_[0] == '\\' && rest_.size() > 1) {
        rest_.remove_prefix(1);
        scan_command();
      } else {
        tokens_.push_back({Kind::kCharacter, cut_character()});
      }
    }
    return std::move(tokens_);
  }

 private:
  using Kind = TexToken::Kind;

  std::string_view cut(std::size_t size) {
    const std::string_view start = rest_.substr(0, size);
    rest_.remove_prefix(start.size());
    return start;
  }

  std::string_view cut_character() {
    const std::optional<Character> character = first_character(rest_);
    return cut(character ? character->length : 1);
  }

  /// What comes before `end`, which is dropped.
  std::string_view cut_through(std::string_view end) {
    const std::string_view before = cut(rest_.find(end));
    cut(end.size());
    return before;
  }

  void scan_blanks() {
    bool has_space = false;
    bool has_blank_line = false;
    bool is_at_line_start = false;
    while (!rest_.empty() && (rest_[0] == '%' || is_space(rest_[0]))) {
      const char byte = cut(1)[0];
      if (byte == '%') cut_through("\n");
      has_space |= byte != '%' && !is_at_line_start;
      has_blank_line |= byte == '\n' && is_at_line_start;
      is_at_line_start |= byte == '%' || byte == '\n';
    }
    if (has_space || has_blank_line)
      tokens_.push_back({has_blank_line ? Kind::kBlankLine : Kind::kSpace, " "});
  }

  void scan_command() {
    const std::size_t letters = std::ranges::find_if_not(rest_, is_letter) - rest_.begin();
    const std::string_view name = letters > 0 ? cut(letters) : cut_character();
    if (name == "begin" && scan_listing()) return;
    if (is_one_of(name, "verb lstinline") && !rest_.empty()) {
      if (rest_[0] == '*') cut(1);
      const std::string_view mark = cut(1);
      tokens_.push_back({Kind::kLiteral, cut_through(mark == "{" ? "}" : mark)});
      return;
    }
    tokens_.push_back({Kind::kCommand, is_space(name[0]) ? " " : name});
    if (name == "exmp") scan_example();
    // In an address, % starts no comment.
    if (is_one_of(name, "url href") && rest_.starts_with('{'))
      tokens_.push_back({Kind::kLiteral, cut_through("}").substr(1)});
  }

  /// The two arguments of olymp.sty's \exmp keep their lines and spaces.
  void scan_example() {
    for (int i = 0; i < 2 && trim(rest_).starts_with('{'); ++i) {
      cut_through("{");
      tokens_.push_back({Kind::kCharacter, "{"});
      while (!rest_.empty() && rest_[0] != '}') {
        if (rest_[0] == '\\' && rest_.size() > 1 && !is_letter(rest_[1])) cut(1);
        tokens_.push_back({Kind::kLiteral, cut_character()});
      }
      cut(1);
      tokens_.push_back({Kind::kCharacter, "}"});
    }
  }

  bool scan_listing() {
    for (const std::string name : {"verbatim", "Verbatim", "lstlisting", "minted", "comment"}) {
      if (!rest_.starts_with("{" + name + "}")) continue;
      cut(name.size() + 2);
      std::string_view body = cut_through("\\end{" + name + "}");
      const std::size_t first_end = body.find('\n');
      const bool has_options = name != "verbatim" && body.find_first_of("[{") == 0;
      if (first_end != std::string_view::npos &&
          (has_options || trim(body.substr(0, first_end)).empty()))
        body.remove_prefix(first_end + 1);
      if (name != "comment") tokens_.push_back({Kind::kListing, body});
      return true;
    }
    return false;
  }

  std::string_view rest_;
  TexTokens tokens_;
};

}  // namespace

TexTokens tokenise_tex(std::string_view source) {
  return TexScanner(source).scan();
}

std::string text_of_tokens(const TexTokens& tokens) {
  std::string text;
  for (const TexToken& token : tokens)
    if (!token.is("{") && !token.is("}")) text += token.text;
  return std::string(trim(text));
}

std::string source_of_tokens(const TexTokens& tokens) {
  using Kind = TexToken::Kind;
  std::string source;
  bool is_after_name = false;
  for (const TexToken& token : tokens) {
    if (token.kind == Kind::kLiteral || token.kind == Kind::kListing) {
      const char mark = token.text.find('|') == std::string_view::npos ? '|' : '!';
      source += fmt::format("\\verb{0}{1}{0}", mark, token.text);
    } else {
      if (token.kind == Kind::kCommand) source += '\\';
      // A macro's expansion can put a letter right after the name of a command.
      if (is_after_name && token.kind == Kind::kCharacter && is_letter(token.text[0]))
        source += ' ';
      source += token.text;
    }
    is_after_name = token.kind == Kind::kCommand && is_letter(token.text[0]);
  }
  return source;
}

TexToken TexInput::next() const {
  return is_empty() ? TexToken{TexToken::Kind::kSpace, " "} : reversed_.back();
}

TexToken TexInput::take() {
  const TexToken token = next();
  if (!is_empty()) reversed_.pop_back();
  return token;
}

bool TexInput::accept(std::string_view character) {
  return next().is(character) && take().is(character);
}

void TexInput::skip_spaces() {
  while (!is_empty() && next().kind == TexToken::Kind::kSpace) take();
}

void TexInput::put_back(const TexTokens& tokens) {
  reversed_.insert(reversed_.end(), tokens.rbegin(), tokens.rend());
}

TexTokens TexInput::argument() {
  skip_spaces();
  if (is_empty()) return {};
  return accept("{") ? until("}") : TexTokens{take()};
}

std::optional<TexTokens> TexInput::option() {
  // A bracket that is not closed soon belongs to the text, as in [0, 1).
  const auto reach = reversed_.rbegin() + std::min<std::ptrdiff_t>(std::ssize(reversed_), 200);
  const auto is_end = [](const TexToken& token) { return token.is("]"); };
  if (!next().is("[") || std::none_of(reversed_.rbegin(), reach, is_end)) return std::nullopt;
  take();
  return until(is_end);
}

TexTokens TexInput::until(const std::function<bool(const TexToken&)>& is_end) {
  TexTokens tokens;
  int braces = 0;
  int environments = 0;
  while (!is_empty()) {
    const TexToken token = take();
    // A macro's body can begin an environment that it does not end.
    if (braces == 0 && (environments == 0 || token.is("}")) && is_end(token)) break;
    if (token.is("{")) ++braces;
    if (token.is("}") && braces > 0) --braces;
    if (token.is_command("begin")) ++environments;
    if (token.is_command("end") && environments > 0) --environments;
    tokens.push_back(token);
  }
  return tokens;
}

TexTokens TexInput::until(std::string_view character) {
  return until([&](const TexToken& token) { return token.is(character); });
}

TexTokens TexInput::until_command(std::string_view name) {
  return until([&](const TexToken& token) { return token.is_command(name); });
}

TexTokens TexInput::rest() {
  std::ranges::reverse(reversed_);
  return std::exchange(reversed_, {});
}

}  // namespace judge::statement::markup
