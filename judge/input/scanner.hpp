#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/fd.hpp"

namespace judge::input {

/// A file, or else text in memory.
struct Source {
  const Fd* file = nullptr;
  std::string_view text;
};

/// A window on a source. It counts no lines, since only a fault needs them.
class Scanner {
 public:
  static constexpr int kEnd = -1;
  static constexpr int kStrayByte = 0x110000;
  static constexpr std::ptrdiff_t kLookahead = 256;

  explicit Scanner(const Source& source);
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;

  /// At least kLookahead bytes, or all that are left. A NUL follows them.
  std::string_view ahead() {
    if (end_ - at_ < kLookahead && !holds_end_) load(offset());
    return {at_, end_};
  }

  int peek() { return at_ != end_ || !ahead().empty() ? static_cast<unsigned char>(*at_) : kEnd; }
  void skip(std::size_t bytes = 1) { at_ += bytes; }

  bool take(char byte) {
    if (peek() != byte) return false;
    ++at_;
    return true;
  }

  /// The spaces that JSON allows within a line.
  void skip_blanks() {
    for (int next = peek(); next == ' ' || next == '\t' || next == '\r'; next = peek()) ++at_;
  }

  /// Goes past the next line feed. Returns false at the end of the source.
  bool skip_line();

  /// The next character in UTF-8. A byte that starts none gives kStrayByte plus that byte.
  int take_character();

  /// The same in a JSON string, or kEnd if the string is closed or broken here.
  int take_json_character();

  [[nodiscard]] std::uint64_t offset() const { return start_ + (at_ - buffer_.data()); }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  void seek(std::uint64_t offset);

  /// Moves to `offset`, and returns its line and column.
  std::pair<std::size_t, std::size_t> locate(std::uint64_t offset);

 private:
  void load(std::uint64_t offset);
  std::optional<int> take_code_unit();

  Source source_;
  std::uint64_t size_;
  std::string buffer_;
  std::uint64_t start_ = 0;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  bool holds_end_ = false;
};

}  // namespace judge::input
