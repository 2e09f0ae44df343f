#include "language/source_scan.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <span>
#include <utility>

#include "base/text.hpp"

namespace judge {
namespace {

bool is_word_byte(unsigned char byte) {
  return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
}

/// The length of what starts with `opener` and ends with `closer` or the text.
std::size_t length_through(std::string_view text, std::string_view opener, std::string_view closer,
                           bool is_literal) {
  for (std::size_t i = opener.size(); i < text.size(); ++i) {
    if (text.substr(i, closer.size()) == closer) return i + closer.size();
    if (is_literal && text[i] == '\\') ++i;
    // Such as the apostrophe in 1'000: it must not swallow the lines below.
    if (is_literal && closer.size() == 1 && i < text.size() && text[i] == '\n') return i;
  }
  return text.size();
}

/// The length of the comment or literal that `text` starts with, or 0.
std::size_t length_to_skip(std::string_view text) {
  if (text.starts_with("//")) return length_through(text, "//", "\n", false);
  if (text.starts_with("/*")) return length_through(text, "/*", "*/", false);
  for (const std::string_view mark : {R"(""")", "\"", "'"}) {
    if (text.starts_with(mark)) return length_through(text, mark, mark, true);
  }
  return is_space(text[0]) ? 1 : 0;
}

std::size_t length_of_comment(std::string_view text, const std::vector<std::string>& comments) {
  for (const std::string_view marks : comments) {
    const std::size_t space = marks.find(' ');
    const std::string_view opener = marks.substr(0, space);
    if (opener.empty() || !text.starts_with(opener)) continue;
    return space == std::string::npos
               ? std::min(text.find('\n'), text.size())
               : length_through(text, opener, marks.substr(space + 1), false);
  }
  return 0;
}

/// A quote that its line does not close, as in Rust's 'a, starts no literal.
std::size_t length_of_literal(std::string_view text) {
  for (const std::string_view mark : {R"(""")", "'''", "\"", "'", "`"}) {
    if (!text.starts_with(mark)) continue;
    const std::size_t length = length_through(text, mark, mark, mark != "`");
    return text.substr(0, length).ends_with(mark) ? length : 0;
  }
  return 0;
}

/// Words, literals, punctuation marks and the ends of lines that are not continued.
std::vector<std::string_view> tokens_with_literals(std::string_view source,
                                                   const std::vector<std::string>& comments) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    std::size_t length = source.starts_with("\\\n") ? 2 : length_of_comment(source, comments);
    if (length == 0 && source[0] != '\n' && is_space(source[0])) length = 1;
    if (length == 0) {
      const auto word =
          static_cast<std::size_t>(std::ranges::find_if_not(source, is_word_byte) - source.begin());
      length = std::max({word, length_of_literal(source), std::size_t{1}});
      tokens.push_back(source.substr(0, length));
    }
    source.remove_prefix(length);
  }
  return tokens;
}

/// Adds the modules of one statement, which may follow "if x:" or be part of an expression.
void add_imported_modules(std::span<const std::string_view> tokens,
                          std::vector<std::string>& modules) {
  const auto add = [&](std::string_view name) {
    name = name.substr(0, name.find_first_of(".\"'"));
    if (!name.empty() && std::ranges::all_of(name, is_word_byte)) modules.emplace_back(name);
  };
  std::optional<std::string_view> origin;
  bool is_in_list = false;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i] == "from") origin = tokens[i + 1];
    if (tokens[i] == "import" && origin) return add(*origin);
    is_in_list |= tokens[i] == "import";
    if (is_in_list && (tokens[i] == "import" || tokens[i] == ",")) add(tokens[i + 1]);
    const bool is_loader = tokens[i] == "import_module" || tokens[i] == "__import__";
    if (is_loader && i + 2 < tokens.size() && !is_word_byte(tokens[i + 2][0]))
      add(tokens[i + 2].substr(1));
  }
}

bool declares_type(std::string_view word) {
  return word == "class" || word == "interface" || word == "enum" || word == "record";
}

struct OpenClass {
  std::string name;
  int depth;  // of the braces inside it
};

/// Of several classes with a main method, the public one wins, then Main, then the first.
std::string choose_main(const std::vector<std::string>& candidates, const JavaOutline& outline) {
  for (const std::string& preferred : {outline.public_class, std::string("Main")}) {
    if (std::ranges::count(candidates, preferred) > 0) return preferred;
  }
  if (!candidates.empty()) return candidates[0];
  if (!outline.public_class.empty()) return outline.public_class;
  return outline.classes.empty() ? "Main" : outline.classes[0];
}

void read_package(std::string_view source, const std::vector<std::string_view>& tokens,
                  JavaOutline& outline) {
  const auto end = std::ranges::find(tokens, ";");
  if (end == tokens.end() || tokens[0] != "package") return;
  for (auto token = tokens.begin() + 1; token < end; ++token) outline.package_prefix += *token;
  outline.package_prefix += '.';
  outline.package_end = end->data() + 1 - source.data();
}

}  // namespace

std::vector<std::string_view> code_tokens(std::string_view source) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    std::size_t length = length_to_skip(source);
    if (length == 0) {
      length =
          std::max<std::size_t>(std::ranges::find_if_not(source, is_word_byte) - source.begin(), 1);
      tokens.push_back(source.substr(0, length));
    }
    source.remove_prefix(length);
  }
  return tokens;
}

std::vector<std::string> python_imports(std::string_view source) {
  const std::vector<std::string_view> tokens = tokens_with_literals(source, {"#"});
  std::vector<std::string> modules;
  for (std::size_t start = 0, end = 0; end <= tokens.size(); ++end) {
    if (end < tokens.size() && tokens[end] != "\n" && tokens[end] != ";") continue;
    add_imported_modules(std::span(tokens).subspan(start, end - start), modules);
    start = end + 1;
  }
  return modules;
}

bool occurs_in_code(std::string_view part, std::string_view source,
                    const std::vector<std::string>& comments) {
  int depth = 0;
  std::string_view previous = "\n";
  for (const std::string_view token : tokens_with_literals(source, comments)) {
    const bool is_documentation =
        depth == 0 && previous == "\n" && (token.starts_with(R"(""")") || token.starts_with("'''"));
    if (!is_documentation && token.find(part) != std::string::npos) return true;
    if (token == "(" || token == "[" || token == "{") ++depth;
    if (token == ")" || token == "]" || token == "}") --depth;
    previous = token;
  }
  return false;
}

JavaOutline outline_java(std::string_view source) {
  const std::vector<std::string_view> tokens = code_tokens(source);
  JavaOutline outline;
  read_package(source, tokens, outline);
  std::vector<OpenClass> open;
  std::vector<std::string> with_main;
  int depth = 0;
  bool is_public = false;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    const bool names_type = declares_type(token) && is_word_byte(tokens[i + 1][0]) &&
                            tokens[i + 1] != "instanceof" && (i == 0 || tokens[i - 1] != ".");
    if (token == "{") ++depth;
    if (token == "}" && !open.empty() && open.back().depth == depth) open.pop_back();
    if (token == "}") --depth;
    if (token == "public" && depth == 0) is_public = true;
    if (names_type) {
      const std::string name(tokens[i + 1]);

      if (std::exchange(is_public, false) && outline.public_class.empty())
        outline.public_class = name;
      open.push_back({open.empty() ? name : open.back().name + '$' + name, depth + 1});
      outline.classes.push_back(open.back().name);
    }
    if (token == "void" && tokens[i + 1] == "main" && tokens[i + 2] == "(" && !open.empty()) {
      with_main.push_back(open.back().name);
    }
  }
  outline.main_class = outline.package_prefix + choose_main(with_main, outline);
  return outline;
}

}  // namespace judge
