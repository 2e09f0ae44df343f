#include "input/scanner.hpp"

#include <algorithm>
#include <charconv>

#include <unicode/utf16.h>

#include "base/encoding.hpp"
#include "base/units.hpp"

namespace judge::input {

Scanner::Scanner(const Source& source)
    : source_(source),
      size_(source.file != nullptr ? size_of(*source.file) : source.text.size()),
      buffer_(std::min(size_, 64 * kKiB), '\0') {
  load(0);
}

void Scanner::seek(std::uint64_t offset) {
  if (offset < start_ || offset > start_ + (end_ - buffer_.data())) return load(offset);
  at_ = buffer_.data() + (offset - start_);
}

void Scanner::load(std::uint64_t offset) {
  const std::size_t length = source_.file != nullptr
                                 ? read_at(*source_.file, offset, buffer_.data(), buffer_.size())
                                 : source_.text.copy(buffer_.data(), buffer_.size(), offset);
  buffer_[length] = '\0';
  start_ = offset;
  at_ = buffer_.data();
  end_ = at_ + length;
  holds_end_ = length < buffer_.size() || offset + length >= size_;
}

bool Scanner::skip_line() {
  for (std::string_view bytes = ahead(); !bytes.empty(); bytes = ahead()) {
    const std::size_t feed = bytes.find('\n');
    skip(feed == std::string_view::npos ? bytes.size() : feed + 1);
    if (feed != std::string_view::npos) return true;
  }
  return false;
}

int Scanner::take_character() {
  const auto character = first_character(ahead());
  const int code = character ? static_cast<int>(character->code) : kStrayByte + peek();
  skip(character ? character->length : 1);
  return code;
}

/// JSON's \uXXXX.
std::optional<int> Scanner::take_code_unit() {
  const std::string_view escape = ahead().substr(0, 6);
  unsigned unit = 0;
  if (escape.size() < 6 || !escape.starts_with("\\u") ||
      std::from_chars(escape.begin() + 2, escape.end(), unit, 16).ptr != escape.end())
    return std::nullopt;
  skip(escape.size());
  return static_cast<int>(unit);
}

int Scanner::take_json_character() {
  const int first = peek();
  if (first < ' ' || first == '"') return kEnd;
  if (first != '\\') return take_character();
  const std::string_view escape = ahead().substr(1, 5);
  if (escape.empty()) return kEnd;
  constexpr std::string_view kLetters = "\"\\/bfnrt";
  constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
  if (const std::size_t known = kLetters.find(escape[0]); known != std::string_view::npos) {
    skip(2);
    return kMeanings[known];
  }
  const int unit = take_code_unit().value_or(kEnd);
  if (!U16_IS_SURROGATE(unit)) return unit;
  const int trail = take_code_unit().value_or(kEnd);
  return U16_IS_LEAD(unit) && U16_IS_TRAIL(trail) ? U16_GET_SUPPLEMENTARY(unit, trail) : kEnd;
}

std::pair<std::size_t, std::size_t> Scanner::locate(std::uint64_t offset) {
  std::size_t line = 1;
  std::uint64_t line_start = 0;
  for (seek(0); skip_line() && this->offset() <= offset; ++line) line_start = this->offset();
  seek(offset);
  return {line, offset - line_start + 1};
}

}  // namespace judge::input
