#pragma once

// Recorded hashes of drawn tests depend on every step here and in the code that draws. Draw in one
// statement at a time, since C++ leaves the order of a call's arguments open.

#include <bit>
#include <utility>

#include "input/description.hpp"

namespace judge::input {

/// The mixing function of SplitMix64.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  std::uint64_t bits() { return scramble(state_ += 0x9e3779b97f4a7c15); }

  /// Uniform from 0 to `count` - 1, for a count from 1 to 2^64.
  std::uint64_t below(Wide count) {
    const auto most = static_cast<std::uint64_t>(count - 1);
    if (most == 0) return 0;
    while (true) {
      const std::uint64_t number = bits() >> std::countl_zero(most);
      if (number <= most) return number;
    }
  }

  /// The same, but each number of binary digits is as likely as any other.
  std::uint64_t skewed_below(Wide count) {
    const std::uint64_t digits = below(std::bit_width(static_cast<std::uint64_t>(count - 1)) + 1);
    if (digits == 0) return 0;
    const Wide least = Wide{1} << (digits - 1);
    return static_cast<std::uint64_t>(least) + below(std::min(least, count - least));
  }

  Int within(const IntRange& limits) {
    return static_cast<Int>(Wide{limits.least} + below(limits.width()));
  }
  bool one_in(int count) { return below(count) == 0; }

  template <typename Items>
  void shuffle(Items& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

  template <typename Items>
  auto one_of(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::uint64_t state_;
};

}  // namespace judge::input
