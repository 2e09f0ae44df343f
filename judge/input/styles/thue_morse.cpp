// A Thue–Morse word of 1,024 letters and its complement have the same polynomial hash modulo 2^64,
// whatever the odd base. One of 256 does so modulo 2^32.

#include "input/styles/styles.hpp"

namespace judge::input {

std::vector<Int> thue_morse_row(const RowRequest& request) {
  if (request.shared.empty() && !request.is_place && request.limits.width() > 1) {
    const std::size_t room = request.width > 0 ? request.width : request.count;
    const unsigned length = room >= 1024 ? 1024 : 256;
    for (unsigned i = 0; room >= length && i < 2 * length; ++i)
      request.shared.push_back(std::popcount(i) % 2);
  }
  return arrange_blocks(request);
}

}  // namespace judge::input
