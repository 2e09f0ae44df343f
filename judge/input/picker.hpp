#pragma once

#include "input/random.hpp"

namespace judge::input {

/// How the elements of a row, or the rounds of a value, relate to each other.
enum class Pattern {
  kUniform,
  kLeast,
  kGreatest,
  kAscending,
  kDescending,
  kSkewed,  // one value has a share from 0% to 100%
  kEqual,
  kFew,
  kEnds,
  kMagnitudes,  // each number of digits is as likely as any other
  kNarrow,
  kPeriodic,
  kRuns,
};

/// The first places of a series have a pattern each.
inline constexpr unsigned kPatterns = static_cast<unsigned>(Pattern::kRuns) + 1;

/// With few symbols to choose from, their density matters most.
[[nodiscard]] Pattern any_pattern(Random& random, const IntRange& limits);

/// Picks numbers in one pattern. The limits may change from one number to the next.
class Picker {
 public:
  Picker(Pattern pattern, Random& random);

  /// For the element at `place` of `count`.
  Int pick(Random& random, const IntRange& limits, std::uint64_t place, std::uint64_t count);

  [[nodiscard]] Pattern pattern() const { return pattern_; }

 private:
  std::uint64_t offset(Random& random, const IntRange& limits, std::uint64_t place,
                       std::uint64_t count);
  std::uint64_t skewed_offset(Random& random, Wide width) const;

  /// The same `key` always gives the same fraction of the width.
  [[nodiscard]] std::uint64_t fixed_offset(std::uint64_t key, Wide width) const;

  Pattern pattern_;
  std::uint64_t salt_;
  std::uint64_t variety_;  // of values, or the length of a period or run
  std::uint64_t share_;    // in thousandths
};

/// `count` different numbers, which the limits must have room for.
[[nodiscard]] std::vector<Int> pick_distinct(Random& random, Pattern pattern, IntRange limits,
                                             std::size_t count);

template <typename Items>
void put_in_order(Order order, Items& items) {
  if (order != Order::kAny) std::ranges::sort(items);
  if (order == Order::kDescending) std::ranges::reverse(items);
}

/// Puts both limits somewhere among the numbers, unless they are there already.
void plant_limits(Random& random, const IntRange& limits, std::vector<Int>& numbers);

}  // namespace judge::input
