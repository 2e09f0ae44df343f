#include "check/cursor.hpp"

#include <algorithm>

#include "base/cut_text.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace judge::check {
namespace {

constexpr std::size_t kBufferSize = 64 * 1024;
constexpr std::size_t kShownBytes = 60;

}  // namespace

Cursor::Cursor(const Fd& file)
    : file_(file), buffer_(std::make_unique_for_overwrite<char[]>(kBufferSize)) {
  if (refill() && std::string_view(next_, end_).starts_with(kUtf8Bom)) next_ += kUtf8Bom.size();
}

bool Cursor::refill() {
  const std::size_t count = read_at(file_, end_offset_, buffer_.get(), kBufferSize);
  next_ = buffer_.get();
  end_ = next_ + count;
  end_offset_ += count;
  return count > 0;
}

std::string show_until(const Fd& file, std::uint64_t offset, std::string_view delimiters) {
  // The offset may lie within a character.
  const std::uint64_t before = std::min<std::uint64_t>(offset, 3);
  std::string text = read_start(file, 2 * kShownBytes, offset - before);
  text.erase(0, character_start(text, before));
  return abbreviate(text.substr(0, text.find_first_of(delimiters)), kShownBytes);
}

}  // namespace judge::check
