#include "program/source_scan.hpp"

#include <algorithm>
#include <cctype>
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
