#include "stress/changes.hpp"

#include "base/yaml.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

std::vector<std::string> made_by(const std::vector<stress::Change>& changes) {
  std::vector<std::string> texts;
  texts.reserve(changes.size());
  for (const stress::Change& change : changes) texts.push_back(change());
  return texts;
}

TEST(TextReductions, LowerTheCountThatGoesWithWhatIsDropped) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"3\n7 8 9\n4 5 6\n", "2\n7 9\n4 6\n"}, {"3\nabc\ndef\nghi\n", "2\nac\ngi\n"},
      {"2 3\nabc\ndef\n", "2 2\nac\ndf\n"},   {"4\n1 2\n2 3\n2 4\n", "3\n1 3\n1 2\n"},
      {"2\n1\n7\n2\n8 9\n", "1\n2\n8 9\n"},   {"2 2\n7 8\nask 1\nask 2\n", "2 1\n7 8\nask 2\n"}};
  for (const auto& [before, after] : pairs)
    EXPECT_THAT(made_by(stress::text_reductions(before, false)), testing::Contains(after));
  EXPECT_THAT(made_by(stress::text_reductions("[[1,2],[3]]\n\"a,b\"\n", true)),
              testing::IsSupersetOf({"[[3]]\n\"a,b\"\n", "[[1],[3]]\n\"a,b\"\n"}));
}

TEST(Changes, CopeWithEveryKindOfValueAndWithEmptyOnes) {
  const Description description = input::read_description(parse_yaml(R"(
- {n: 0..6, m: 0..6, x: {real: -9..9, decimals: 2}}
- g: {matrix: [n, m], int: -5..5}
- s: {string: 0..5}
- w: {string: 1..3, count: n, sorted: true}
- {graph: n+2, edges: m, parallel: true, weights: {choice: [a, b]}}
- {permutation: n}
- {repeat: 0..3, until: end, lines: [{op: {choice: {put: {k: 0..n}, pop: {}}}}]}
- {int: 1..9, count: 0..4, distinct: true}
)",
                                                                     "input"),
                                                          nullptr);
  input::Random random(1);
  std::size_t valid = 0;
  for (unsigned index = 0; index < 40; ++index) {
    const std::string text = input::draw_input(description, {.index = index});
    std::vector<std::string> changed = made_by(stress::value_reductions(description, text));
    for (int i = 0; i < 20; ++i) changed.push_back(stress::vary_values(*description, text, random));
    const auto count = std::ranges::count_if(changed, [&](std::string_view each) {
      return !input::find_input_fault(description, each);
    });
    EXPECT_GT(2 * count, changed.size()) << text;
    valid += count;
    EXPECT_THAT(made_by(stress::text_reductions(text, false)), Not(IsEmpty()));
    EXPECT_THAT(stress::vary_text(text, false, random), testing::EndsWith("\n"));
  }
  EXPECT_GT(valid, 4000);
}

}  // namespace
}  // namespace judge::test
