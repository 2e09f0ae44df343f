#include "input/arithmetic.hpp"

#include <bit>

namespace judge::input {

Int power_mod(Int base, Int exponent, Int modulus) {
  Int result = 1 % modulus;
  for (; exponent > 0; exponent /= 2, base = multiply_mod(base, base, modulus)) {
    if (exponent % 2 == 1) result = multiply_mod(result, base, modulus);
  }
  return result;
}

/// Miller and Rabin's test, which these bases make exact for 64 bits.
bool is_prime(Int number) {
  constexpr std::array<Int, 12> kBases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  for (const Int base : kBases) {
    if (number < 2 || number % base == 0) return number == base;
  }
  const int twos = std::countr_zero(static_cast<std::uint64_t>(number - 1));
  return std::ranges::all_of(kBases, [&](Int base) {
    Int power = power_mod(base, (number - 1) >> twos, number);
    if (power == 1) return true;
    for (int i = 1; i < twos && power != number - 1; ++i)
      power = multiply_mod(power, power, number);
    return power == number - 1;
  });
}

Int prime_up_to(Int number) {
  while (number > 2 && !is_prime(number)) --number;
  return std::max<Int>(number, 2);
}

Int integer_root(Int number, int degree) {
  Int root = 0;
  for (Int bit = Int{1} << (62 / degree); bit > 0; bit /= 2) {
    if (apply(Expression::Op::kPower, root + bit, degree) <= number) root += bit;
  }
  return root;
}

}  // namespace judge::input
