#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/fd.hpp"

namespace judge::check {

/// Reads a file a byte at a time through a fixed buffer, counting lines. Skips a leading BOM.
class Cursor {
 public:
  static constexpr int kEnd = -1;

  explicit Cursor(const Fd& file);

  [[nodiscard]] int peek() {
    return next_ != end_ || refill() ? static_cast<unsigned char>(*next_) : kEnd;
  }

  /// Only after peek() returned a byte.
  void advance() {
    if (*next_++ == '\n') ++line_;
  }

  /// The next bytes that have been read already, which may be none.
  [[nodiscard]] std::string_view buffered() const { return {next_, end_}; }

  /// Passes over `count` of those, of which `lines` are line feeds.
  void skip(std::size_t count, std::size_t lines) {
    next_ += count;
    line_ += lines;
  }

  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] std::uint64_t offset() const { return end_offset_ - (end_ - next_); }

 private:
  bool refill();

  const Fd& file_;
  std::unique_ptr<char[]> buffer_;
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  std::uint64_t end_offset_ = 0;
  std::size_t line_ = 1;
};

/// For a message: the text from `offset` to the first of `delimiters`, shortened.
[[nodiscard]] std::string show_until(const Fd& file, std::uint64_t offset,
                                     std::string_view delimiters);

}  // namespace judge::check
