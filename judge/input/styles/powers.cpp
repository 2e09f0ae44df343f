// Squares, powers and their like, and the numbers next to them: where rounding decides.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

/// A number of this kind that is at most about `most`.
Wide special_number(unsigned kind, Int most, Random& random) {
  switch (kind) {
    case 0:
    case 1:
      return apply(Expression::Op::kPower, integer_root(most, 2 + static_cast<int>(kind)),
                   2 + kind);
    case 2:
      return std::bit_floor(static_cast<std::uint64_t>(most));
    case 3: {
      const Int base = random.one_in(3) ? 10 : 2 + static_cast<Int>(random.skewed_below(1000));
      Wide power = 1;
      while (power * base <= Wide{most} + 1) power *= base;
      return power;
    }
    case 4: {
      const Wide side = 2 * Wide{integer_root(most / 2, 2)} - random.below(2);
      return side * (side + 1) / 2;
    }
    default: {
      std::array<Wide, 2> pair{1, 1};  // of Fibonacci's numbers
      while (pair[0] + pair[1] <= most) pair = {pair[1], pair[0] + pair[1]};
      return random.one_of(pair);
    }
  }
}

}  // namespace

std::vector<Int> powers_row(const RowRequest& request) {
  const IntRange& limits = request.limits;
  Random& random = request.random;
  const unsigned kind = request.variant % 6;
  const Int most = clamp_to(std::max<Wide>(limits.most, -Wide{limits.least}), 1, kMostInt);
  return row_of_picks(request, 2000, [&] {
    const std::uint64_t below = random.one_in(2) ? random.below(most) : random.skewed_below(most);
    const Int top = random.one_in(4) ? 1 + static_cast<Int>(random.skewed_below(most))
                                     : most - static_cast<Int>(below);
    Wide number = special_number(kind, top, random);
    if (kind < 5) number += random.within({-1, 1});
    return limits.least < 0 && random.one_in(3) ? -number : number;
  });
}

}  // namespace judge::input
