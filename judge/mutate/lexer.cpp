#include "mutate/lexer.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr auto kCommonMarks = "<<= >>= ... << <= >= == != += -= *= /= %= &= |= ^= ->";
constexpr auto kCMarks = "<=> && || ++ -- ::";
constexpr auto kPythonMarks = "**= //= ** // >> :=";

bool is_word_byte(char byte) {
  const int lower = lower_case(byte);
  return (lower >= 'a' && lower <= 'z') || is_digit(byte) || byte == '_' || (byte & 0x80) != 0;
}

std::string_view first_word(std::string_view text) {
  text = trim(text);
  return text.substr(0, std::ranges::find_if_not(text, is_word_byte) - text.begin());
}

class SourceLexer {
 public:
  SourceLexer(std::string_view source, Dialect dialect)
      : source_(source), is_python_(dialect == Dialect::kPython) {}

  LexedSource run() && {
    while (position_ < source_.size()) step();
    if (is_python_) add(Kind::kLineEnd, position_);
    return std::move(lexed_);
  }

 private:
  using Kind = SourceToken::Kind;
  enum class Branch { kUnknown, kTaken, kLeftOut };

  [[nodiscard]] char at(std::size_t index) const {
    return index < source_.size() ? source_[index] : '\0';
  }
  [[nodiscard]] bool sees(std::string_view text) const {
    return source_.substr(position_).starts_with(text);
  }
  [[nodiscard]] std::size_t past(std::string_view text, std::size_t from) const {
    const std::size_t found = source_.find(text, from);
    return found == std::string_view::npos ? source_.size() : found + text.size();
  }

  void step() {
    const char byte = at(position_);
    if (sees("\\\n")) {
      position_ += 2;
    } else if (byte == '\n' && is_python_ && depth_ == 0) {
      add(Kind::kLineEnd, position_ + 1);
    } else if (is_space(byte)) {
      ++position_;
    } else if (is_python_ ? byte == '#' : sees("//")) {
      position_ = std::min(source_.find('\n', position_), source_.size());
    } else if (!is_python_ && sees("/*")) {
      position_ = past("*/", position_ + 2);
    } else if (byte == '#') {
      read_directive();
    } else if (byte == '"' || byte == '\'') {
      add(Kind::kString, string_end(position_));
    } else if (is_digit(byte) || (byte == '.' && is_digit(at(position_ + 1)))) {
      read_number();
    } else if (is_word_byte(byte)) {
      read_word();
    } else {
      read_mark();
    }
  }

  void add(Kind kind, std::size_t end) {
    if (std::ranges::count(branches_, Branch::kLeftOut) == 0)
      lexed_.tokens.push_back({kind, source_.substr(position_, end - position_), position_});
    position_ = end;
  }

  [[nodiscard]] std::size_t string_end(std::size_t start) const {
    const bool is_long = is_python_ && at(start + 1) == at(start) && at(start + 2) == at(start);
    const std::string_view quote = source_.substr(start, is_long ? 3 : 1);
    for (std::size_t i = start + quote.size(); i < source_.size(); i += at(i) == '\\' ? 2 : 1) {
      if (source_.substr(i).starts_with(quote)) return i + quote.size();
      if (at(i) == '\n' && !is_long) return i;
    }
    return source_.size();
  }

  void read_number() {
    const bool is_hexadecimal = lower_case(at(position_ + 1)) == 'x';
    std::size_t end = position_ + 1;
    const auto continues = [&](char byte) {
      if (byte == '+' || byte == '-') return !is_hexadecimal && lower_case(at(end - 1)) == 'e';
      return is_word_byte(byte) || byte == '.' || (byte == '\'' && !is_python_);
    };
    while (continues(at(end))) ++end;
    add(Kind::kNumber, end);
  }

  void read_word() {
    const std::string_view word = first_word(source_.substr(position_));
    const std::size_t end = position_ + word.size();
    if (!is_python_ && at(end) == '"' && is_one_of(word, "R LR uR UR u8R")) {
      const std::string_view tag = source_.substr(end + 1, source_.find('(', end) - end - 1);
      return add(Kind::kString, past(')' + std::string(tag) + '"', end));
    }
    const bool is_prefix = (at(end) == '"' || at(end) == '\'') &&
                           is_one_of(lower_case(word), "r b f u l u8 rb br rf fr");
    add(is_prefix ? Kind::kString : Kind::kWord, is_prefix ? string_end(end) : end);
  }

  void read_mark() {
    for (const std::size_t length : {3U, 2U}) {
      const std::string_view mark = source_.substr(position_, length);
      if (is_one_of(mark, kCommonMarks) || is_one_of(mark, is_python_ ? kPythonMarks : kCMarks))
        return add(Kind::kMark, position_ + mark.size());
    }
    if (is_one_of(source_.substr(position_, 1), "( [ {")) ++depth_;
    if (is_one_of(source_.substr(position_, 1), ") ] }") && depth_ > 0) --depth_;
    add(Kind::kMark, position_ + 1);
  }

  void read_directive() {
    const std::size_t start = ++position_;
    while (position_ < source_.size() && !sees("\n") && !sees("//")) {
      if (sees("/*")) {
        position_ = past("*/", position_ + 2);
      } else if (sees("\"")) {
        position_ = string_end(position_);
      } else {
        position_ += sees("\\\n") ? 2 : 1;
      }
    }
    const std::string_view line = trim(source_.substr(start, position_ - start));
    const std::string_view name = first_word(line);
    follow_directive(name, trim(line.substr(name.size())));
  }

  void follow_directive(std::string_view name, std::string_view rest) {
    if (name == "define") lexed_.macros.push_back(rest);
    if (name.starts_with("if")) branches_.push_back(branch_for(name, first_word(rest)));
    if (branches_.empty()) return;
    Branch& branch = branches_.back();
    if (name.starts_with("el") && branch != Branch::kUnknown)
      branch = branch == Branch::kTaken ? Branch::kLeftOut : Branch::kUnknown;
    if (name == "endif") branches_.pop_back();
  }

  /// Knows the conditions that authors put around code for their own machine.
  [[nodiscard]] Branch branch_for(std::string_view directive, std::string_view name) const {
    if (directive == "if") return name == "0" ? Branch::kLeftOut : Branch::kUnknown;
    const bool is_defined =
        name == "ONLINE_JUDGE" || std::ranges::count(lexed_.macros, name, first_word) > 0;
    if (!is_defined && !is_one_of(name, "LOCAL DEBUG _DEBUG")) return Branch::kUnknown;
    return is_defined == (directive == "ifdef") ? Branch::kTaken : Branch::kLeftOut;
  }

  std::string_view source_;
  bool is_python_;
  std::size_t position_ = 0;
  std::size_t depth_ = 0;
  std::vector<Branch> branches_;
  LexedSource lexed_;
};

}  // namespace

LexedSource lex_source(std::string_view source, Dialect dialect) {
  return SourceLexer(source, dialect).run();
}

}  // namespace judge
