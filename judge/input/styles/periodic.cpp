// Words that match themselves, and each other, almost everywhere: the worst case of naive matching.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {

std::vector<Int> periodic_row(const RowRequest& request) {
  const std::size_t length = request.width > 0 ? request.width : request.count;
  if (length < 4) return {};
  std::vector<Int> word(length);
  const bool is_first = request.ordinal == 0;
  switch (request.variant % 8) {
    case 0:
      word.back() = is_first ? 0 : 1;
      break;
    case 1:
      word.back() = 1;
      break;
    case 2:
      word[length / 2] = 1;
      break;
    case 3:
      word.front() = is_first ? 0 : 1;
      break;
    case 4:
      for (std::size_t i = 0; i + 1 < length; ++i) word[i] = static_cast<Int>(i % 2);
      word.back() = 2;
      break;
    case 5:  // Fibonacci's word
      for (std::size_t from = 0, to = 0; to < length; ++from) {
        to += word[from] == 0 ? 2 : 1;
        if (word[from] == 0 && to <= length) word[to - 1] = 1;
      }
      break;
    case 6:  // abacaba
      for (std::size_t i = 0; i < length; ++i) word[i] = std::countr_one(i);
      break;
    default:  // ever longer runs
      for (std::size_t run = 1, at = 1; at < length; at += ++run + 1) word[at] = 1;
  }
  std::vector<Int> row(request.count);
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = clamp_to(Wide{request.limits.least} + word[i % length], request.limits.least,
                      request.limits.most);
  return row;
}

}  // namespace judge::input
