#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "input/parser.hpp"

namespace judge::input {
namespace {

constexpr std::ptrdiff_t kMostDigits = 19;  // of a 64-bit integer
constexpr int kLargestExponent = 400;

bool ends_token(std::string_view bytes, std::size_t length, bool is_json) {
  if (length == bytes.size()) return true;
  const char next = bytes[length];
  return is_space(next) || (is_json && (next == ',' || next == ']' || next == '}' || next == '"'));
}

/// Appends the digits at `at` to `number`, and returns how many there were.
int take_digits(const char*& at, Wide& number) {
  int count = 0;
  for (; is_digit(*at); ++at, ++count)
    number = number < kHuge / 10 ? number * 10 + (*at - '0') : kHuge;
  return count;
}

/// JSON's "e-5", if it is there.
int take_exponent(const char*& at) {
  if (lower_case(*at) != 'e') return 0;
  const char* digits = at + (at[1] == '-' || at[1] == '+' ? 2 : 1);
  Wide size = 0;
  if (take_digits(digits, size) == 0) return 0;
  const int sign = at[1] == '-' ? -1 : 1;
  at = digits;
  return sign * static_cast<int>(std::min<Wide>(size, kLargestExponent));
}

}  // namespace

Int InputParser::read_integer() {
  separate();
  const std::string_view bytes = scanner_.ahead();
  const char* at = bytes.data();
  const bool is_negative = *at == '-';
  if (is_negative) ++at;
  const char* first = at;
  std::uint64_t size = 0;
  for (; is_digit(*at); ++at) size = size * 10 + static_cast<unsigned>(*at - '0');
  if (at == first || !ends_token(bytes, at - bytes.data(), is_json_)) {
    fail_token(*first == '+' ? "have no plus sign" : "be an integer");
  }
  if (*first == '0' && (at - first > 1 || is_negative)) {
    fail_token(at - first > 1 ? "have no leading zero" : "be written 0");
  }
  if (at - first > kMostDigits || size > std::uint64_t{kMostInt} + (is_negative ? 1 : 0)) {
    fail_token("fit in 64 bits");
  }
  scanner_.skip(at - bytes.data());
  return static_cast<Int>(is_negative ? 0 - size : size);
}

/// Passes over at most `most` further integers of a row, and returns how many. It stops before
/// anything unusual, and leaves that to read_integer().
Int InputParser::skip_valid_integers(const Node& node, const IntRange& limits, Int most) {
  const std::string_view bytes = scanner_.ahead();
  const char separator = is_json_ ? ',' : ' ';
  const char* done = bytes.data();
  IntRange seen{kMostInt, kLeastInt};
  Int count = 0;
  for (; count < most && *done == separator; ++count) {
    const char* at = done + (is_json_ && done[1] == ' ' ? 2 : 1);
    const bool is_negative = *at == '-';
    if (is_negative) ++at;
    const char* first = at;
    std::uint64_t size = 0;
    for (; is_digit(*at); ++at) size = size * 10 + static_cast<unsigned>(*at - '0');
    const auto number = static_cast<Int>(is_negative ? 0 - size : size);
    const std::ptrdiff_t digits = at - first;
    if (digits == 0 || digits >= kMostDigits || *at != separator || !limits.holds(number)) break;
    if ((digits > 1 || is_negative) && *first == '0') break;
    seen = {std::min(seen.least, number), std::max(seen.most, number)};
    done = at;
  }
  scanner_.skip(done - bytes.data());
  if (count > 0) {
    for (const Int number : {seen.least, seen.most}) accept(node.range, limits, number);
  }
  return count;
}

Int InputParser::read_real(const Node& node, int& decimals) {
  separate();
  const std::string_view bytes = scanner_.ahead();
  const char* at = bytes.data();
  const bool is_negative = *at == '-';
  if (is_negative) ++at;
  const char* first = at;
  Wide size = 0;
  const int whole_digits = take_digits(at, size);
  decimals = *at == '.' && is_digit(at[1]) ? take_digits(++at, size) : 0;
  if (is_json_) decimals -= take_exponent(at);
  if (whole_digits == 0 || !ends_token(bytes, at - bytes.data(), is_json_)) {
    fail_token("be a number such as 12 or 0.5");
  }
  if (*first == '0' && whole_digits > 1) fail_token("have no leading zero");
  if (is_negative && size == 0) fail_token("have no minus sign");
  for (; is_json_ && decimals > node.decimals && size % 10 == 0; --decimals) size /= 10;
  const bool is_fixed = node.has_fixed_decimals && !is_json_;
  if (decimals > node.decimals || (is_fixed && decimals < node.decimals)) {
    fail_token(fmt::format("have {} {}", is_fixed ? "exactly" : "at most",
                           count_of(node.decimals, "decimal")));
  }
  for (int place = decimals; place < node.decimals; ++place) size = multiply(size, 10);
  if (size > kMostInt) {
    fail_token("be " + broken_rule(node.range, is_negative ? -size : size, node.decimals, slots_));
  }
  decimals = std::max(decimals, 0);
  scanner_.skip(at - bytes.data());
  return static_cast<Int>(is_negative ? -size : size);
}

Int InputParser::read_number(const Node& node, const IntRange& limits, int& decimals) {
  const Int number = node.kind == NodeKind::kInt ? read_integer() : read_real(node, decimals);
  if (!accept(node.range, limits, number)) fail_range(name(), node.range, number, token_);
  for (const Bound& bound : node.excluded) {
    if (evaluate(bound.expression, slots_) == number) fail_token("differ from " + bound.text);
  }
  if (node.modulus &&
      excess_of(number, evaluate(node.modulus->expression, slots_), node.remainder) != 0) {
    fail_token("be " + multiple_rule(node));
  }
  return number;
}

/// Into text_. Returns whether the string was whole.
bool InputParser::read_quoted_word() {
  text_.clear();
  if (!scanner_.take('"')) fail_token("be a string");
  while (text_.size() < Scanner::kLookahead) {
    const int next = scanner_.take_json_character();
    if (next == Scanner::kEnd || next >= Scanner::kStrayByte) return next < 0 && scanner_.take('"');
    const auto character = static_cast<char32_t>(next);
    append_utf8(text_, {&character, 1});
  }
  return false;
}

Int InputParser::read_option(const Node& node) {
  separate();
  if (node.is_quoted) return accept_option(node, read_quoted_word() ? text_ : "");
  const std::string_view bytes = scanner_.ahead();
  std::size_t length = 0;
  while (!ends_token(bytes, length, is_json_)) ++length;
  scanner_.skip(length);
  return accept_option(node, bytes.substr(0, length));
}

Int InputParser::accept_option(const Node& node, std::string_view word) {
  const auto option = std::ranges::find(node.options, word, &Option::word);
  if (option == node.options.end() || word.empty()) {
    std::vector<std::string> words;
    words.reserve(node.options.size());
    for (const Option& other : node.options) words.push_back(other.word);
    fail_token((words.size() == 1 ? "be " : "be one of ") + abbreviate(join(words, ", "), 200));
  }
  const Int index = option - node.options.begin();
  if (!tallies_.empty()) {
    std::vector<bool>& taken = tallies_[node.range.id].options;
    if (taken.empty()) taken.resize(node.options.size());
    taken[index] = true;
  }
  return index;
}

Int InputParser::number_for_text() {
  const auto next = static_cast<Int>(numbers_for_texts_.size());
  return numbers_for_texts_.try_emplace(text_, next).first->second;
}

void InputParser::read_single(const Node& node, Value* value) {
  const IntRange limits = limits_of(node.range, slots_);
  int decimals = 0;
  Int& number = slots_[node.slot];
  if (node.is_number()) {
    number = read_number(node, limits, decimals);
  } else if (node.is_call) {
    number = read_call(node, next_record(value));
  } else if (node.kind == NodeKind::kChoice) {
    number = read_option(node);
    read_sequence(node.options[number].then, next_record(value));
  } else {
    std::vector<Int> symbols(node.symbol_counts.empty() ? 0 : 256);
    number = read_string(node, limits, value != nullptr || node.is_key, symbols);
    check_symbols(node, symbols, token_);
    if (node.is_key) slots_[node.key_slot()] = number_for_text();
  }
  if (value == nullptr) return;
  const bool is_string = node.kind == NodeKind::kString;
  value->elements.push_back(
      {is_string ? 0 : number, decimals, characters_of(is_string ? text_ : ""), limits});
}

void InputParser::check_order(const Node& node, Row& row, Int number) {
  const bool is_string = node.kind == NodeKind::kString;
  if (node.order != Order::kAny && row.previous) {
    const bool falls = is_string ? text_ < row.previous_text : number < *row.previous;
    const bool rises = is_string ? text_ > row.previous_text : number > *row.previous;
    if (node.order == Order::kAscending ? falls : rises) {
      fail_token(fmt::format(
          "be at {} the one {}, {}, to be sorted", falls ? "least" : "most",
          node.tree_shape ? "to its left" : "before it",
          is_string ? quote(row.previous_text) : show_number(*row.previous, node.decimals)));
    }
    if (node.distinct && !falls && !rises) fail_token("be distinct from those before it");
  } else if (node.distinct && !row.seen.insert(is_string ? number_for_text() : number)) {
    fail_token("be distinct from those before it");
  }
  if (is_string) row.previous_text = text_;
}

void InputParser::read_element(const Node& node, Row& row, Value* value) {
  if (node.has_index) row.limits = limits_of(node.range, slots_);
  const bool is_compared = node.distinct || node.order != Order::kAny;
  const bool is_string = node.kind == NodeKind::kString;
  int decimals = 0;
  Int number = 0;
  if (node.is_number()) {
    number = read_number(node, row.limits, decimals);
  } else if (is_string) {
    number = read_string(node, row.limits, value != nullptr || is_compared, row.symbols);
  } else {
    number = read_option(node);
  }
  if (is_compared) check_order(node, row, number);
  row.previous = number;
  if (node.keeps_row) slots_.rows[node.slot].add(number);
  if (value == nullptr) return;
  value->elements.push_back(
      {is_string ? 0 : number, decimals, characters_of(is_string ? text_ : ""), row.limits});
}

}  // namespace judge::input
