// Where two colliding blocks go, for the styles that have such a pair.

#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

/// Fills one string. Neighbouring strings get different blocks.
void arrange_in(std::span<Int> text, const RowRequest& request, std::size_t ordinal) {
  const std::size_t length = request.shared.size() / 2;
  const auto put = [&](std::size_t block, std::size_t at) {
    if (at + length > text.size()) return;
    for (std::size_t i = 0; i < length; ++i)
      text[at + i] = request.limits.least + request.shared[block % 2 * length + i];
  };
  const unsigned arrangement = request.variant % kArrangements;
  put(ordinal, 0);
  if (text.size() < 2 * length) return;
  for (std::size_t i = 1; i < text.size() / length; ++i) {
    if (arrangement == 1) put(ordinal + std::popcount(i), i * length);
    if (arrangement == 4) put(ordinal, i * length);
  }
  if (arrangement == 2) put(ordinal + 1, text.size() - length);   // a border, or a palindrome
  if (arrangement == 3) put(ordinal + 1, (text.size() + 1) / 2);  // a square
}

}  // namespace

std::vector<Int> arrange_blocks(const RowRequest& request) {
  const Int length = std::ssize(request.shared) / 2;
  if (length == 0) return {};
  std::vector<Int> row(request.count, request.limits.least);
  if (request.is_place) {
    const Int first = std::clamp<Int>(request.limits.least, 0, 1);
    const std::array places{
        first, first, first + length - 1, first + length, first + 2 * length - 1, length};
    for (Int& place : row) place = request.random.one_of(places);
    return row;
  }
  const std::size_t width = request.width > 0 ? request.width : request.count;
  if (static_cast<Int>(width) < length) return {};
  for (std::size_t i = 0; i < request.count / width; ++i)
    arrange_in(std::span(row).subspan(i * width, width), request, request.ordinal + i);
  return row;
}

}  // namespace judge::input
