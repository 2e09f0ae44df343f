#pragma once

#include "input/expression.hpp"

namespace judge::input {

[[nodiscard]] inline Int multiply_mod(Int left, Int right, Int modulus) {
  return static_cast<Int>(Wide{left} * right % modulus);
}

[[nodiscard]] Int power_mod(Int base, Int exponent, Int modulus);
[[nodiscard]] bool is_prime(Int number);

/// The greatest that is at most `number`, or else 2.
[[nodiscard]] Int prime_up_to(Int number);

/// Rounded down; 0 for a number below 1.
[[nodiscard]] Int integer_root(Int number, int degree);

[[nodiscard]] inline Int clamp_to(Wide number, Int least, Int most) {
  return static_cast<Int>(std::max<Wide>(least, std::min<Wide>(number, most)));
}

}  // namespace judge::input
