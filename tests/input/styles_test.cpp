// Each style does what it is for, and no recipe gives an invalid input.

#include <numeric>
#include <sstream>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "descriptions.hpp"
#include "input/arithmetic.hpp"
#include "input/recipe.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

using input::Int;

std::string styled(const std::string& yaml, const std::string& style, unsigned index = 0) {
  return input::draw_input(described(yaml, "{style: " + style + "}"), {.index = index});
}

std::vector<Int> numbers_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<Int>(stream), {}};
}

TEST(InputStyles, MostRecipesCanBeDrawn) {
  input::Random random(3);
  for (const auto* table : {&problems(), &structures()}) {
    for (const auto& [name, description] : *table) {
      std::vector<input::Recipe> recipes;
      for (const input::Styling& styling : input::stylings_for(*description))
        recipes.push_back(input::styled_recipe(*description, *styling.style, styling.variant, 1));
      for (int i = 0; i < 20; ++i) recipes.push_back(input::random_recipe(*description, random));
      std::size_t drawn = 0;
      for (input::Recipe& recipe : recipes) {
        recipe.scale = input::scale_for(*description, 200);
        try {
          drawn += input::draw_input(description, {.recipe = &recipe}).empty() ? 0 : 1;
        } catch (const InputError&) {
          continue;
        }
      }
      EXPECT_GE(2 * drawn, recipes.size()) << name;
    }
  }
}

TEST(InputStyles, ASeedGivesTheSameDataForEver) {
  const std::string all =
      "[{n: 40}, {a: {int: 1..1e9, count: 1100}}, {k: 1..1e18}, {s: {string: 2100}}, {grid: [5, "
      "5], of: '.#'}, {graph: n, edges: 60, weights: 1..99}]";
  Hasher hasher;
  for (const input::Style& style : input::styles()) {
    for (unsigned index = 0; index < style.variants; ++index)
      hasher.add_field(styled(all, style.name, index));
  }
  EXPECT_EQ(hasher.finish_hex(),
            "82468fc08c183785c5db9d902ada751c360cd2af5715cd485a871c525f72f725");
}

TEST(InputStyles, KeysShareABucket) {
  const std::vector<Int> keys =
      numbers_in(styled("[{a: {int: 1..1e9, count: 3000}}]", "hash-table"));
  const std::unordered_set<Int> table(keys.begin(), keys.end());
  EXPECT_GT(table.bucket_size(table.bucket(keys.back())), 500);
}

TEST(InputStyles, StringsCollide) {
  const auto collide = [](const std::string& style, unsigned index, std::uint64_t base,
                          input::Wide modulus) {
    const Words words =
        split_words(styled("[{s: {string: 2000}}, {t: {string: len(s)}}]", style, index));
    const auto hash = [&](const std::string& word) {
      return std::accumulate(
          word.begin(), word.end(), input::Wide{0},
          [&](input::Wide sum, char letter) { return (sum * base + letter) % modulus; });
    };
    return words[0] != words[1] && hash(words[0]) == hash(words[1]);
  };
  EXPECT_TRUE(collide("thue-morse", 0, 1'000'003, input::Wide{1} << 64));
  EXPECT_TRUE(collide("polynomial-hash", 0, 31, 1'000'000'007));
  EXPECT_TRUE(collide("polynomial-hash", 15, 131, 998'244'353));
}

/// Hoare's, with the middle element for a pivot.
Int quicksort_steps(std::vector<Int>& numbers, Int first, Int last) {
  if (first >= last) return 0;
  const Int pivot = numbers[(first + last) / 2];
  Int low = first;
  Int high = last;
  while (low <= high) {
    while (numbers[low] < pivot) ++low;
    while (numbers[high] > pivot) --high;
    if (low <= high) std::swap(numbers[low++], numbers[high--]);
  }
  return last - first + quicksort_steps(numbers, first, high) + quicksort_steps(numbers, low, last);
}

TEST(InputStyles, QuicksortTakesQuadraticTime) {
  std::vector<Int> numbers = numbers_in(styled("[{permutation: 1000}]", "quicksort"));
  EXPECT_GT(quicksort_steps(numbers, 0, 999), 490'000);
}

TEST(InputStyles, NumbersAreWhatTheirStyleSays) {
  const std::string one = "[{n: 1..1e9}]";
  EXPECT_EQ(styled(one, "primes"), "999999937\n");
  EXPECT_EQ(styled(one, "divisors"), "735134400\n");
  for (const Int number : numbers_in(styled("[{a: {int: 1..1e18, count: 30}}]", "pseudoprimes"))) {
    EXPECT_FALSE(input::is_prime(number));
    EXPECT_TRUE(input::power_mod(2, number - 1, number) == 1 ||
                input::power_mod(31, number - 1, number) == 1)
        << number;
  }
  const std::vector<Int> row =
      numbers_in(styled("[{a: {int: 1..1e9, count: 2}}, {k: 1..4e9}]", "planted", 5));
  EXPECT_THAT(row[2], testing::AnyOf(row[0] + row[1], (row[0] + row[1]) / 2));
}

TEST(InputStyles, AStyleMustExistAndFit) {
  EXPECT_THAT([] { styled("[{n: 1..9}]", "prime"); },
              testing::ThrowsMessage<InputError>(HasSubstr("\"primes\"")));
  EXPECT_THAT([] { styled("[{n: 1..9}]", "hub"); },
              testing::ThrowsMessage<InputError>(HasSubstr("is for graphs")));
  EXPECT_EQ(input::draw_input(
                described("[{a: 1..100, style: 1..9}]", "{a: {style: primes}, style: 4}"), {}),
            "97 4\n");
}

}  // namespace
}  // namespace judge::test
