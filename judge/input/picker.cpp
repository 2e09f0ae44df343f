#include "input/picker.hpp"

#include "input/seen_set.hpp"

namespace judge::input {
namespace {

constexpr Wide kFewSymbols = 4;
constexpr int kWhole = 1000;

/// Counts away from zero, or from the limit nearest to it.
std::uint64_t magnitude_offset(Random& random, const IntRange& limits) {
  const Wide zero = std::clamp<Int>(0, limits.least, limits.most) - Wide{limits.least};
  const bool goes_down = zero > 0 && (limits.most <= 0 || random.one_in(2));
  if (goes_down) return static_cast<std::uint64_t>(zero - random.skewed_below(zero + 1));
  return static_cast<std::uint64_t>(zero + random.skewed_below(limits.width() - zero));
}

/// The part of the limits that a pattern takes its distinct numbers from.
IntRange window_for(Random& random, Pattern pattern, const IntRange& limits, std::size_t count) {
  const auto span = static_cast<Int>(count - 1);
  if (pattern == Pattern::kLeast) return {limits.least, limits.least + span};
  if (pattern == Pattern::kGreatest) return {limits.most - span, limits.most};
  if (pattern != Pattern::kEqual && pattern != Pattern::kNarrow) return limits;
  const Int least = random.within({limits.least, limits.most - span});
  return {least, least + span};
}

}  // namespace

Pattern any_pattern(Random& random, const IntRange& limits) {
  if (limits.width() <= kFewSymbols && !random.one_in(3)) return Pattern::kSkewed;
  return random.one_in(3) ? Pattern::kUniform : static_cast<Pattern>(random.below(kPatterns));
}

Picker::Picker(Pattern pattern, Random& random)
    : pattern_(pattern),
      salt_(random.bits()),
      variety_(2 + random.skewed_below(15)),
      share_(random.below(kWhole + 1)) {}

Int Picker::pick(Random& random, const IntRange& limits, std::uint64_t place, std::uint64_t count) {
  return static_cast<Int>(Wide{limits.least} + offset(random, limits, place, count));
}

std::uint64_t Picker::fixed_offset(std::uint64_t key, Wide width) const {
  return static_cast<std::uint64_t>((width * (scramble(salt_ + key) >> 2)) >> 62);
}

std::uint64_t Picker::skewed_offset(Random& random, Wide width) const {
  // Half the time the favourite is the least value, which is often the blank.
  std::uint64_t favourite = salt_ % 2 == 0 ? 0 : fixed_offset(0, width);
  if (salt_ % 4 == 1) favourite = static_cast<std::uint64_t>(width - 1);
  if (width == 1 || random.below(kWhole) < share_) return favourite;
  const std::uint64_t other = random.below(width - 1);
  return other < favourite ? other : other + 1;
}

std::uint64_t Picker::offset(Random& random, const IntRange& limits, std::uint64_t place,
                             std::uint64_t count) {
  const Wide width = limits.width();
  const auto last = static_cast<std::uint64_t>(width - 1);
  switch (pattern_) {
    case Pattern::kUniform:
      break;
    case Pattern::kLeast:
      return 0;
    case Pattern::kGreatest:
      return last;
    case Pattern::kAscending:
    case Pattern::kDescending: {
      const auto rising = static_cast<std::uint64_t>((width * place + random.below(width)) / count);
      return pattern_ == Pattern::kAscending ? rising : last - rising;
    }
    case Pattern::kSkewed:
      return skewed_offset(random, width);
    case Pattern::kEqual:
      return fixed_offset(0, width);
    case Pattern::kFew:
      return fixed_offset(random.below(variety_), width);
    case Pattern::kEnds: {
      const std::uint64_t inwards = random.one_in(2) ? 0 : random.below(std::min<Wide>(width, 3));
      return random.one_in(2) ? inwards : last - inwards;
    }
    case Pattern::kMagnitudes:
      return magnitude_offset(random, limits);
    case Pattern::kNarrow: {
      const Wide window = std::min<Wide>(width, variety_ + count / 2);
      return fixed_offset(0, width - window + 1) + random.below(window);
    }
    case Pattern::kPeriodic:
      return fixed_offset(place % variety_, width);
    case Pattern::kRuns:
      if (random.below(2 + count / (variety_ * variety_)) == 0) salt_ = random.bits();
      return fixed_offset(0, width);
  }
  return random.below(width);
}

std::vector<Int> pick_distinct(Random& random, Pattern pattern, IntRange limits,
                               std::size_t count) {
  std::vector<Int> numbers;
  if (count == 0) return numbers;
  limits = window_for(random, pattern, limits, count);
  if (limits.width() <= Wide{count} * 2) {
    numbers.resize(static_cast<std::size_t>(limits.width()));
    for (std::size_t i = 0; i < numbers.size(); ++i)
      numbers[i] = limits.least + static_cast<Int>(i);
    random.shuffle(numbers);
    numbers.resize(count);
  }
  for (SeenSet seen(limits, count); numbers.size() < count;) {
    const Int number = random.within(limits);
    if (seen.insert(number)) numbers.push_back(number);
  }
  const bool is_nearly_sorted = pattern == Pattern::kFew || pattern == Pattern::kRuns;
  if (pattern == Pattern::kDescending) std::ranges::sort(numbers, std::greater{});
  if (pattern == Pattern::kAscending || is_nearly_sorted) std::ranges::sort(numbers);
  if (pattern == Pattern::kRuns) {
    const auto middle = static_cast<std::ptrdiff_t>(random.below(count));
    std::rotate(numbers.begin(), numbers.begin() + middle, numbers.end());
  }
  for (std::uint64_t swaps = pattern == Pattern::kFew ? 1 + random.below(3) : 0; swaps > 0;
       --swaps) {
    Int& first = numbers[random.below(count)];
    std::swap(first, numbers[random.below(count)]);
  }
  return numbers;
}

void plant_limits(Random& random, const IntRange& limits, std::vector<Int>& numbers) {
  if (numbers.size() < 4) return;  // which leaves something to chance
  const std::uint64_t first = random.below(numbers.size());
  const std::uint64_t second = (first + 1 + random.below(numbers.size() - 1)) % numbers.size();
  if (std::ranges::count(numbers, limits.least) == 0) numbers[first] = limits.least;
  if (std::ranges::count(numbers, limits.most) > 0) return;
  numbers[numbers[second] == limits.least ? first : second] = limits.most;
}

}  // namespace judge::input
