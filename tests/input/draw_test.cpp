#include <set>

#include "base/hash.hpp"
#include "descriptions.hpp"
#include "input/drawer.hpp"
#include "input/values.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace judge::test {
namespace {

input::DrawOptions any_options() {
  input::DrawOptions options{static_cast<std::uint64_t>(any_number(0, 1'000'000))};
  options.index = any_number(0, 20);
  options.attempt = any_number(0, 1);
  if (any_number(0, 1) == 0) options.size_budget = any_number(0, 8);
  return options;
}

std::string first_line(const std::string& text) {
  return text.substr(0, text.find('\n'));
}

TEST(InputDrawing, EveryDrawValidatesAndPrintsBackTheSame) {
  check_property([] {
    const input::DrawOptions options = any_options();
    for (const auto& problem : problems()) {
      const std::string text = input::draw_input(problem.second, options);
      RC_LOG() << problem.first << '\n' << text;
      const auto values = input::parse_input(*problem.second, text);
      RC_ASSERT(values.has_value());
      RC_ASSERT(input::print_input(*problem.second, *values) == text);
    }
  });
}

// draw_input() would hide a faulty draw by trying again.
TEST(InputDrawing, RarelyNeedsASecondTry) {
  for (const auto& [name, description] : problems()) {
    if (name == "lists") continue;  // whose rounds often look like the closing line
    for (unsigned index = 0; index < 200; ++index) {
      try {
        const std::string text = input::Drawer(*description, {1, index}, 0).draw();
        EXPECT_FALSE(input::find_input_fault(description, text)) << name << '\n' << text;
      } catch (const input::DeadEnd& end) {
        ADD_FAILURE() << name << ' ' << index << ": " << end.reason;
      }
    }
  }
}

TEST(InputDrawing, WhateverParsesAfterAnEditPrintsBackTheSame) {
  check_property([] {
    const input::DrawOptions options = any_options();
    const int place = any_number(0, 1000);
    const std::string edit = any_text_of("0123 \n-.,[]\"\\").substr(0, 2);
    for (const auto& problem : problems()) {
      std::string text = input::draw_input(problem.second, options);
      text.replace(place % text.size(), place % 2, edit);
      const auto values = input::parse_input(*problem.second, text);
      if (values && !problem.second->function)
        RC_ASSERT(input::print_input(*problem.second, *values) == text);
    }
  });
}

// If this fails, the tests in every problem's lock file have changed.
TEST(InputDrawing, ASeedGivesTheSameDataForEver) {
  Hasher hasher;
  for (const auto& problem : problems()) {
    for (unsigned index = 0; index < 40; ++index) {
      hasher.add_field(input::draw_input(problem.second, {7, index, index / 30}));
    }
  }
  EXPECT_EQ(hasher.finish_hex(),
            "693e50c5d853bcb57db3842efa430b98860ab41640a18cd3cac3186aa9044b86");
  EXPECT_EQ(input::draw_input(described("[{a: {int: 1..99, count: 6}}]"), {1}),
            "96 1 70 31 79 99\n");
}

TEST(InputDrawing, AShortSeriesReachesEveryBound) {
  for (const auto& [name, description] : problems()) {
    input::Coverage seen;
    for (unsigned index = 0; index < 10; ++index) {
      (void)input::find_input_fault(description, input::draw_input(description, {index, index}),
                                    &seen);
    }
    for (const input::MissedBound& bound : input::missed_bounds(description, seen))
      ADD_FAILURE() << name << ": " << bound.message;
  }
}

TEST(InputDrawing, StartsWithTheGreatestSizesAndTheLeast) {
  const Description graph =
      described("[{n: 1..50, m: 0..1e5}, {graph: n, edges: m, connected: true}]");
  EXPECT_EQ(first_line(input::draw_input(graph, {.index = 0, .attempt = 3})), "50 1225");
  EXPECT_EQ(input::draw_input(graph, {.index = 1}), "1 0\n");
  EXPECT_EQ(first_line(input::draw_input(graph, {.size_budget = 6})), "6 6");
  const Description cases =
      described("[{t: 1..4}, {repeat: t, lines: [{n: 1..100}], total: {n: 100}}]");
  EXPECT_EQ(input::draw_input(cases, {.index = 0}), "4\n25\n25\n25\n25\n");
  EXPECT_EQ(input::draw_input(cases, {.index = 2}), "1\n100\n");
}

TEST(InputDrawing, ASeriesHasEachShapeOfTree) {
  const std::string tree = "[{n: 30}, {t: {tree: n}}]";
  for (const std::string shape : {"path", "star", "caterpillar", "binary"}) {
    const Description shaped = described(tree, "{t: {shape: " + shape + "}}");
    int found = 0;
    for (unsigned index = 0; index < 6; ++index) {
      found +=
          input::find_input_fault(shaped, input::draw_input(described(tree), {1, index})) ? 0 : 1;
    }
    EXPECT_GT(found, 0) << shape;
  }
}

TEST(InputDrawing, AttemptsVaryTheDensity) {
  const Description board = described("[{matrix: [10, 10], int: 0..1}]");
  std::set<long> tenths;
  for (unsigned attempt = 0; attempt < 150; ++attempt) {
    tenths.insert(std::ranges::count(input::draw_input(board, {.attempt = attempt}), '1') / 10);
  }
  EXPECT_EQ(tenths.size(), 11);
}

TEST(InputDrawing, NarrowingALaterValueSteersEarlierOnes) {
  const Description chain = described("[{n: 1..1e18, m: 1..n, k: 1..m/2}]", "{k: 9e16..1e17}");
  EXPECT_EQ(input::draw_input(chain, {.index = 1}),
            "180000000000000000 180000000000000000 90000000000000000\n");
  EXPECT_EQ(input::draw_input(described("[{n: 0..5, m: 1..100/n}]"), {.index = 1}), "1 1\n");
  const Description text = described("[{n: 1..1e5}, {s: {string: n}}]", "{s: {string: 3, of: z}}");
  EXPECT_EQ(input::draw_input(text, {.index = 7}), "3\nzzz\n");
}

TEST(InputDrawing, RefusesWhatItCannotDraw) {
  const auto error_of = [](const std::string& yaml) {
    return input_error_of([&] { (void)input::draw_input(described(yaml), {}); });
  };
  EXPECT_THAT(error_of("[{n: 1..1e18}, {permutation: n}]"), HasSubstr("larger than 256 MiB"));
  EXPECT_THAT(error_of("[{grid: [1e5, 1e5], of: a}]"), HasSubstr("larger than 256 MiB"));
  EXPECT_THAT(error_of("[{a: 1..9, b: a+1..a}]"), HasSubstr("cannot draw a random input: for b"));
}

}  // namespace
}  // namespace judge::test
