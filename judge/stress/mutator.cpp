#include "stress/mutator.hpp"

#include "input/style.hpp"
#include "stress/input_numbers.hpp"

namespace judge::stress {
namespace {

using input::Int;
using input::Wide;

Wide pick_constant(std::span<const Int> constants, input::Random& random) {
  constexpr std::array<Int, 6> kUsual{
      0, 0, Int{1} << 31, Int{1} << 32, Int{1} << 53, input::kMostInt};
  return constants.empty() || random.one_in(4) ? random.one_of(kUsual) : random.one_of(constants);
}

/// Gives one number, or all like it, the values of a style.
void restyle(InputNumbers& numbers, const input::Dictionary& dictionary, input::Random& random) {
  const std::size_t place = numbers.pick(random);
  const std::vector<std::size_t> places =
      random.one_in(3) ? numbers.alike(place) : std::vector{place};
  std::vector<Int> others;
  for (const std::size_t other : numbers.alike(numbers.pick(random))) {
    if (std::ranges::count(places, other) == 0) others.push_back(numbers.get(other));
  }
  const std::array<std::string_view, 9> names{"pattern",   "primes",    "pseudoprimes",
                                              "divisors",  "powers",    "powers",
                                              "constants", "constants", "planted"};
  const input::Style& style =
      *std::ranges::find(input::styles(), random.one_of(names),
                         [](const input::Style& each) { return std::string_view(each.name); });
  const input::StyleSeeds seeds{random.bits(), random.bits(), random.bits(), random.bits()};
  std::vector<Int> shared;
  const std::vector<Int> row =
      style.row({.random = random,
                 .seeds = seeds,
                 .variant = static_cast<unsigned>(random.below(4 * style.variants)),
                 .limits = numbers.limits(place),
                 .count = places.size(),
                 .dictionary = dictionary,
                 .earlier_row = others,
                 .shared = shared});
  for (std::size_t i = 0; i < row.size(); ++i) numbers.set(places[i], row[i]);
}

/// Makes a number a simple function of others, or one beside that.
void relate(InputNumbers& numbers, std::span<const Int> constants, input::Random& random) {
  const std::size_t place = numbers.pick(random);
  const auto other_place = [&] {
    return random.one_in(2) ? numbers.pick(random)
                            : place - std::min<std::size_t>(place, 1 + random.below(3));
  };
  const Wide one = numbers.get(other_place());
  const Wide other = numbers.get(other_place());
  const Wide constant = pick_constant(constants, random);
  Wide sum = -Wide{numbers.get(place)};
  for (const std::size_t each : numbers.alike(place)) sum += numbers.get(each);
  const Wide factor = 2 + random.skewed_below(1000);
  const std::array values{one,
                          one,
                          -one,
                          one + other,
                          one - other,
                          2 * one - other,
                          input::multiply(one, other),
                          one * factor,
                          other == 0 ? 0 : one / other * other,
                          one ^ other,
                          constant - one,
                          constant - sum,
                          constant - sum,
                          one + constant,
                          one - constant,
                          one == 0 ? 0 : constant / one,
                          sum};
  Wide value = random.one_of(values);
  const input::IntRange limits = numbers.limits(place);
  const Wide base = random.one_in(2) ? one : constant;
  if (random.one_in(5) && base > 1) {
    // A multiple or a power, anywhere in the range.
    const Wide anywhere = random.one_in(2) ? random.within(limits)
                                           : random.skewed_below(std::max<Int>(limits.most, 1));
    value = anywhere - anywhere % base;
    if (random.one_in(2)) {
      for (value = base; input::multiply(value, base) <= anywhere;) value *= base;
    }
  }
  numbers.set(place, value + (random.one_in(2) ? 0 : random.within({-1, 1})));
}

/// The pair with x*y' - y*x' = 1 that is nearest below (x, y), if they have no common factor.
std::array<Wide, 2> farey_neighbour(Wide x, Wide y) {
  std::array<Wide, 2> before{0, 1};
  std::array<Wide, 2> convergent{1, 0};
  for (; y > 0; x = std::exchange(y, x % y))
    before = std::exchange(convergent,
                           {x / y * convergent[0] + before[0], x / y * convergent[1] + before[1]});
  return std::max(before, {convergent[0] - before[0], convergent[1] - before[1]});
}

/// Makes a pair of numbers hard to tell from another pair: as a key, a fraction or a direction.
void twin(InputNumbers& numbers, std::span<const Int> constants, input::Random& random) {
  const std::size_t place = random.below(numbers.size());
  const std::size_t other = random.one_in(3) ? place + 2 : random.one_of(numbers.alike(place));
  if (std::max(place, other) + 1 >= numbers.size()) return;
  for (std::size_t each = place; random.one_in(2) && each < place + 2; ++each) {
    const input::IntRange limits = numbers.limits(each);
    numbers.set(each, limits.most - random.below(limits.width() / 2 + 1));
  }
  const Wide x = numbers.get(place);
  const Wide y = numbers.get(place + 1);
  const Wide constant = pick_constant(constants, random);
  const Wide top = input::power_of_ten(static_cast<int>(input::show_number(y).size()));
  const Wide factor = 2 + random.skewed_below(100);
  const std::array<Wide, 2> neighbour = farey_neighbour(x < 0 ? -x : x, y < 0 ? -y : y);
  const std::array<std::array<Wide, 2>, 10> pairs{{{y, x},
                                                   {x + 1, y - 1},
                                                   {x - 1, y - 1},
                                                   {x - 1, y + constant},
                                                   {x + constant, y - 1},
                                                   {x / 10, x % 10 * top + y},
                                                   {factor * x, factor * y},
                                                   {-x, -y},
                                                   neighbour,
                                                   neighbour}};
  const std::array<Wide, 2> pair = random.one_of(pairs);
  numbers.set(other, pair[0]);
  numbers.set(other + 1, pair[1]);
}

/// One of the programs' own, or one that means something else to a language or a library.
std::u32string pick_word(const input::Dictionary& dictionary, input::Random& random) {
  constexpr std::array kSpecial{
      U"constructor", U"__proto__", U"toString", U"length",     U"null",
      U"undefined",   U"true",      U"false",    U"nan",        U"NaN",
      U"inf",         U"Infinity",  U"None",     U"0",          U"00",
      U"-0",          U"1e5",       U"0x1",      U"2147483648", U"9223372036854775808"};
  return dictionary.words.empty() || random.one_in(2) ? random.one_of(kSpecial)
                                                      : random.one_of(dictionary.words);
}

/// Keeps the pattern of small numbers, such as points on a line, and carries it to large ones.
void magnify(InputNumbers& numbers, input::Random& random) {
  const std::size_t chosen = numbers.pick(random);
  const input::IntRange limits = numbers.limits(chosen);
  std::vector<std::size_t> places;
  input::Interval span{0, 0};
  for (std::size_t place = 0; place < numbers.size(); ++place) {
    if (numbers.limits(place).most != limits.most) continue;
    places.push_back(place);
    span = {std::min<Wide>(span.least, numbers.get(place)),
            std::max<Wide>(span.most, numbers.get(place))};
  }
  const Wide room = std::max<Wide>(1, limits.most / std::max({span.most, -span.least, Wide{1}}));
  const std::uint64_t way = random.below(4);
  const Wide factor =
      way == 0 ? 1 : room - (way == 1 ? random.below(room) : random.skewed_below(room));
  const Wide shift = way != 0           ? 0
                     : random.one_in(4) ? limits.least - span.least
                                        : limits.most - span.most;
  const bool is_blurred = way == 3;
  for (const std::size_t place : places)
    numbers.set(place,
                factor * numbers.get(place) + shift + (is_blurred ? random.within({-1, 1}) : 0));
}

}  // namespace

Case Mutator::mutate(const Case& origin, input::Random& random) const {
  Case changed{.input = origin.input, .model = origin.model, .is_hostile = true};
  const std::uint64_t way = random.below(8);
  if (way < 3) changed.input = vary(problem_, changed.input, random);
  InputNumbers numbers(problem_, changed.input);
  if (way < 2 || numbers.size() == 0) return changed;
  for (auto left = 1 + random.skewed_below(4); left > 0; --left) {
    const std::uint64_t move = random.below(10);
    if (move < 3) restyle(numbers, dictionary_, random);
    if (move == 3) magnify(numbers, random);
    if (move == 4 || move == 5) twin(numbers, dictionary_.numbers, random);
    if (move > 5) relate(numbers, dictionary_.numbers, random);
  }
  if (random.one_in(4)) {
    const std::u32string word = pick_word(dictionary_, random);
    numbers.write_last(random.below(numbers.size()), word, way % 2 == 0);
  }
  changed.input = numbers.text();
  return changed;
}

}  // namespace judge::stress
