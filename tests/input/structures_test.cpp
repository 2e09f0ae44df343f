// Lists, trees, maps and calls, and the rules on whole rows, polygons and strings.

#include <set>

#include "base/hash.hpp"
#include "check/function_inputs.hpp"
#include "descriptions.hpp"
#include "input/polygon.hpp"
#include "input/values.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

std::string verdict_on(const Description& description, const std::string& text) {
  const auto fault = input::find_input_fault(description, text);
  return fault ? fault->message : "valid";
}

void expect_verdicts(const Description& description,
                     const std::map<std::string, std::string>& cases) {
  for (const auto& [text, verdict] : cases)
    EXPECT_THAT(verdict_on(description, text), HasSubstr(verdict)) << text;
}

TEST(InputStructures, EveryDrawFitsItsTypesAndPrintsBackTheSame) {
  Hasher hasher;
  for (const auto& [name, description] : structures()) {
    input::Coverage seen;
    for (unsigned index = 0; index < 60; ++index) {
      input::DrawOptions options{7, index};
      if (index >= 40) options.size_budget = index % 6;
      const std::string text = input::draw_input(description, options);
      hasher.add_field(text);
      ASSERT_FALSE(input::find_input_fault(description, text, &seen)) << name << '\n' << text;
      EXPECT_EQ(input::print_input(*description, *input::parse_input(*description, text)), text);
      if (!description->function) continue;
      EXPECT_EQ(check::find_argument_fault(*description->function, memory_file(text)), std::nullopt)
          << text;
    }
  }
  EXPECT_EQ(hasher.finish_hex(), "a9b21bf75d08dbdd87e6e067a9fb0a25eccfb70861ea6190f4e7dac729e97da4")
      << "a seed no longer gives the data that it gave";
}

TEST(InputStructures, ChecksATreeInLevelOrder) {
  expect_verdicts(
      structures().at("search"),
      {{"[]\n", "valid"},
       {"[5, 3, 8, null, 4, null, null]\n", "valid"},
       {"[5,3,8,null,6]\n", "root[0] is \"5\", but must be at least the one to its left, 6"},
       {"[5,5]\n", "distinct"},
       {"[1,null,2,null,3]\n", "must have the shape balanced"},
       {"[1,null,null,2]\n", "root[3] has no parent"},
       {"[null]\n", "be an integer"},
       {"[100]\n", "at most 99"}});
  expect_verdicts(structures().at("tree"),
                  {{"[1,null,2]\n2\n", "valid"}, {"[1,null,2]\n3\n", "at most n (2)"}});
  const Description left =
      described("{function: {t: TreeNode}, input: [{t: {tree: 1e5, values: 0, shape: left}}]}");
  EXPECT_TRUE(input::draw_input(left, {}).starts_with("[0,0,null,0,null,0"));
}

TEST(InputStructures, ChecksASeriesOfCalls) {
  const auto calls = [](const std::string& names, const std::string& arguments) {
    return "[\"f\"" + names + "]\n[[3,[]]" + arguments + "]\n";
  };
  expect_verdicts(structures().at("stack"),
                  {{calls("", ""), "valid"},
                   {calls(R"(, "push", "top", "pop")", R"(, [3, "a"], [ ], [])"), "valid"},
                   {calls(R"(,"push","pop","top")", R"(,[3,""],[],[])"),
                    "call 3 is to top, but the object is empty"},
                   {calls(R"(,"push")", R"(,[4,""])"), "x[1] is 4, but must be at most size (3)"},
                   {calls(R"(,"push")", ",[1]"), "push takes 2 arguments, not 1"},
                   {calls(R"(,"peek")", ",[]"), "be one of push, pop, top, load"},
                   {calls(R"(,"top")", ""), "this call has no arguments"},
                   {calls("", ",[]"), "more arrays of arguments than calls"},
                   {"[\"g\"]\n[[1,[]]]\n", "the first call must be \"f\""}});
}

TEST(InputStructures, ChecksMapsAndCharacters) {
  expect_verdicts(structures().at("maps"), {{"{ \"a\" : 1 }\n{\"-3\": [1], \"2\": []}\n", "valid"},
                                            {"{\"a\":1,\"a\":2}\n{}\n", "same key"},
                                            {"{}\n{\"4\":[]}\n", "at most 3"},
                                            {"[]\n{}\n", "expected \"{\""}});
  const Description letters = described("{function: {s: 'char[]'}, input: [{s: {string: 1..2}}]}");
  expect_verdicts(
      letters,
      {{"[\"a\", \"b\"]\n", "valid"}, {"[\"ab\"]\n", "be one character"}, {"[]\n", "at least 1"}});
  expect_verdicts(structures().at("accents"), {{"\"\\u00e9\\ud83d\\ude00é\"\n", "valid"},
                                               {"\"aè\"\n", "character 2 of s is \"è\""}});
  expect_verdicts(structures().at("hangul"),
                  {{"한a\n··\n█·\n", "valid"}, {"한\n··\n█·\n", "must be len(s) (1)"}});
}

TEST(InputStructures, ChecksRulesOnWholeRows) {
  expect_verdicts(
      described(R"([{a: {int: 1..9, count: 2, total: 10}}, {k: 1..sum(a), x: "0..a[k]"}])"),
      {{"4 6\n2 6\n", "valid"},
       {"5 6\n1 1\n", "the total of a comes to 11"},
       {"1 1\n3 0\n", "at most sum(a) (2)"},
       {"4 6\n1 5\n", "at most a[k] (4)"},
       {"4 6\n3 0\n", "an element that its row does not have"}});
  expect_verdicts(described("[{n: {int: -9..9, multiple_of: 4, remainder: 1}}]"),
                  {{"-3\n", "valid"}, {"-1\n", "1 more than a multiple of 4"}});
  expect_verdicts(structures().at("brackets"), {{"(())\n[x()]\n", "valid"},
                                                {"()(\n\n", "nothing matches character 3"},
                                                {"()\n([)]\n", "nothing matches character 3"}});
  expect_verdicts(structures().at("convex"), {{"3\n0 0\n1 0\n0 1\n", "valid"},
                                              {"3\n0 0\n0 1\n1 0\n", "must run counterclockwise"},
                                              {"4\n0 0\n1 0\n2 0\n0 1\n", "is not at corner 2"},
                                              {"5\n0 0\n5 3\n-1 3\n4 0\n2 5\n", "must be simple"}});
}

bool is_simple_by_brute_force(const std::vector<input::Point>& corners) {
  const std::size_t count = corners.size();
  const auto lies_on = [](const input::Point& a, const input::Point& b, const input::Point& c) {
    return input::turn_at(a, b, c) == 0 && std::min(a, b) < c && c < std::max(a, b);
  };
  for (std::size_t i = 0; i < count * count; ++i) {
    const auto &a = corners[i / count], &b = corners[(i / count + 1) % count];
    const auto &c = corners[i % count], &d = corners[(i + 1) % count];
    if (lies_on(a, b, c) || (input::turn_at(a, b, c) * input::turn_at(a, b, d) < 0 &&
                             input::turn_at(c, d, a) * input::turn_at(c, d, b) < 0))
      return false;
  }
  return true;
}

TEST(InputStructures, TheSweepFindsWhatTryingEveryPairOfSidesFinds) {
  input::Random random(1);
  int simple = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::set<input::Point> points;
    for (const std::size_t count = 3 + random.below(5); points.size() < count;)
      points.insert(input::Point{random.within({0, 3}), random.within({0, 3})});
    std::vector corners(points.begin(), points.end());
    random.shuffle(corners);
    const bool is_simple =
        !input::find_polygon_fault({.turn = input::PolygonRules::Turn::kAny}, corners);
    ASSERT_EQ(is_simple, is_simple_by_brute_force(corners)) << testing::PrintToString(corners);
    simple += is_simple ? 1 : 0;
  }
  EXPECT_GT(simple, 2000);
}

TEST(InputStructures, ADescriptionThatDoesNotFitSaysWhatToWrite) {
  const std::map<std::string, std::string> cases{
      {"{function: {t: TreeNode}, input: [{t: {int: 1..9, count: 3}}]}",
       "write {tree: SIZE, values: RANGE}"},
      {"{function: {m: 'map<int,int>'}, input: [{m: 1..9}]}", "write {map: SIZE"},
      {"{function: {c: char}, input: [{c: {string: 1..2}}]}", "another length than 1"},
      {"{function: {}, methods: {a: {}}, input: [{n: 1}]}", "{calls: RANGE"},
      {"{function: {}, methods: {a: {}, b: {}}, input: [{calls: 1, methods: {a: {}}}]}",
       "the method \"b\" is not described"},
      {"{function: {}, methods: {a: {x: int}}, input: [{calls: 1, methods: {a: {}}}]}",
       "\"x\" of a is not described"},
      {"[{t: {tree: 3, values: 1..9}}]", "only be an argument"},
      {"[{n: 1..9, k: 1..sum(n)}]", "n is not a row"},
      {"[{a: {int: 1..9, count: 3}}, {k: '1..a[0]'}]", "elements count from 1"},
      {"[{a: {int: 1..9, count: 3, total: 2}}]", "cannot keep to the total"},
      {"[{n: {int: 1..3, multiple_of: 4}}]", "its range is empty"},
      {"[{s: {string: 4, of: ab, balanced: true}}]", "needs (), []"}};
  for (const auto& each : cases)
    EXPECT_THAT([&] { described(each.first); },
                testing::ThrowsMessage<InputError>(HasSubstr(each.second)));
}

TEST(InputStructures, PointsAndMapStayNamesForNumbers) {
  EXPECT_EQ(verdict_on(described("[{points: 1..9, map: 1..9}]"), "3 4\n"), "valid");
}

}  // namespace
}  // namespace judge::test
