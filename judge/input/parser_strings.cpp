#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "input/brackets.hpp"
#include "input/parser.hpp"

namespace judge::input {
namespace {

std::string quote_character(int code) {
  if (code >= Scanner::kStrayByte)
    return quote(std::string(1, static_cast<char>(code - Scanner::kStrayByte)));
  return quote(utf8_of(std::u32string(1, static_cast<char32_t>(code))));
}

}  // namespace

/// Reads on while the characters are allowed and need no decoding, and returns how many came.
Int InputParser::read_characters(const Node& node, bool keeps_text, std::vector<Int>& symbols) {
  Int length = 0;
  while (true) {
    const std::string_view bytes = scanner_.ahead();
    const char* at = bytes.data();
    while (node.in_alphabet[static_cast<unsigned char>(*at)] &&
           !(is_json_ && (*at == '"' || *at == '\\')))
      ++at;
    const std::string_view run(bytes.data(), at);
    if (keeps_text) text_ += run;
    if (!symbols.empty()) {
      for (const char symbol : run) ++symbols[symbol];
    }
    length += static_cast<Int>(run.size());
    scanner_.skip(run.size());
    if (run.size() < bytes.size() || run.empty()) return length;
  }
}

Int InputParser::read_text(const Node& node, bool keeps_text, std::vector<Int>& symbols) {
  separate();
  if (is_json_ && !scanner_.take('"')) fail_token("be a string");
  Int length = read_characters(node, keeps_text, symbols);
  while (is_json_ ? !scanner_.take('"')
                  : scanner_.peek() != Scanner::kEnd && !is_space(scanner_.peek())) {
    const std::uint64_t offset = scanner_.offset();
    const int next = is_json_ ? scanner_.take_json_character() : scanner_.take_character();
    if (next == Scanner::kEnd) fail_to_find("the closing quote of " + name());
    const auto character = static_cast<char32_t>(next);
    if (!std::ranges::binary_search(node.alphabet, character)) {
      fail(offset, fmt::format("character {} of {} is {}, but must be one of {}", length + 1,
                               name(), quote_character(next), quote(utf8_of(node.alphabet))));
    }
    if (keeps_text) append_utf8(text_, {&character, 1});
    if (character < symbols.size()) ++symbols[character];
    length += 1 + read_characters(node, keeps_text, symbols);
  }
  return length;
}

Int InputParser::read_spelt_text(const Node& node, bool keeps_text, std::vector<Int>& symbols) {
  open();
  const std::uint64_t start = token_;
  Int length = 0;
  for (indices_.push_back(0); has_next(node, false); indices_.back() = ++length) {
    if (read_text(node, keeps_text, symbols) != 1) fail_token("be one character");
  }
  indices_.pop_back();
  close();
  token_ = start;
  return length;
}

Int InputParser::read_string(const Node& node, const IntRange& limits, bool keeps_text,
                             std::vector<Int>& symbols) {
  text_.clear();
  keeps_text |= node.is_balanced;
  Int length = 0;
  // In text an empty string has no space before it.
  if (is_json_ || limits.least > 0 || (limits.most != 0 && scanner_.peek() != '\n')) {
    length = node.is_spelt ? read_spelt_text(node, keeps_text, symbols)
                           : read_text(node, keeps_text, symbols);
    if (length == 0 && !is_json_)
      fail_to_find(limits.least > 0 ? name()
                                    : name() + " (an empty string has no space before it)");
  }
  if (!accept(node.range, limits, length))
    fail_range("the length of " + name(), node.range, length, token_);
  if (!node.is_balanced) return length;
  if (const auto place = find_unmatched(brackets_in(node.alphabet), characters_of(text_))) {
    fail(token_,
         fmt::format("{} must be balanced, but nothing matches character {}", name(), *place + 1));
  }
  return length;
}

void InputParser::check_symbols(const Node& node, const std::vector<Int>& symbols,
                                std::uint64_t offset) {
  for (const SymbolCount& count : node.symbol_counts) {
    const Int number = symbols[count.symbol];
    if (accept(count.range, limits_of(count.range, slots_), number)) continue;
    fail_range(fmt::format("the number of \"{}\" in {}", count.symbol, name()), count.range, number,
               offset);
  }
}

}  // namespace judge::input
