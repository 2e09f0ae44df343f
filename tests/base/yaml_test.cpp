#include "base/yaml.hpp"

#include <fmt/core.h>

#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

std::string error_in(const std::string& text) {
  return input_error_of([&] { return parse_yaml(text, "f.yaml"); });
}

TEST(Yaml, KeepsScalarsAsTypedAndReadsDecimal) {
  const Yaml root = parse_yaml("a: 0010\nb: 010\nc: 1e3\nd: 'null'\ne: 'it''s'\nf: ''", "f");
  EXPECT_EQ(root.at("a").text(), "0010");
  EXPECT_EQ(root.at("b").integer(0, 100), 10);
  EXPECT_EQ(root.at("c").integer(0, 1000), 1000);
  EXPECT_EQ(root.at("d").text(), "null");
  EXPECT_EQ(root.at("e").text(), "it's");
  EXPECT_EQ(root.at("f").text(), "");
}

TEST(Yaml, ResolvesAnchorsAndMerges) {
  const Yaml merged =
      parse_yaml("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}", "f").at("c");
  EXPECT_EQ(merged.at("x").text(), "3");
  EXPECT_EQ(merged.at("y").text(), "1");
  EXPECT_EQ(merged.at("z").text(), "2");
  EXPECT_EQ(merged.entries().size(), 3);
}

TEST(Yaml, NeverReadsAMissingValueAsText) {
  for (const char* value : {"", "null", "~"}) {
    const Yaml root = parse_yaml(fmt::format("x: 1\na: {}\nb: 2\n", value), "f.yaml");
    EXPECT_THAT(input_error_of([&] { return root.at("a").text(); }),
                HasSubstr("f.yaml:2:1: \"a\" has no value"));
  }
}

TEST(Yaml, NamesThePlaceAndCauseOfASyntaxError) {
  EXPECT_THAT(error_in("a: 1\nb: 2\na: 3"),
              HasSubstr("f.yaml:3:1: duplicate key \"a\", first given on line 1"));
  EXPECT_THAT(error_in("a:\n\tb: 1\n"), HasSubstr("f.yaml:2:1: this line is indented with a tab"));
  EXPECT_THAT(error_in("a:\n  b: 1\n\tc: 1\n"),
              HasSubstr("f.yaml:3:1: this line is indented with a tab"));
  EXPECT_THAT(error_in("a:\n\t- b\n"), HasSubstr("tab"));
  EXPECT_THAT(error_in(","), HasSubstr("f.yaml:1:1: this comma"));
  EXPECT_THAT(error_in("a: [1]\n,\n"), HasSubstr("f.yaml:2:1: this comma"));
  EXPECT_THAT(error_in("{a: 1},"), HasSubstr("comma"));
  EXPECT_THAT(error_in("a: \"1\nb: 2\n"), HasSubstr("f.yaml:1:4: this quote is never closed"));
  EXPECT_THAT(error_in("a: *.in"), HasSubstr("put quotes around a pattern"));
  EXPECT_THAT(error_in("a: 1\n---\nb: 2"), HasSubstr("second document"));
  EXPECT_THAT(error_in("a: &a [*a]"), HasSubstr("inside what it names"));
}

TEST(Yaml, BoundsNestingAndAliases) {
  EXPECT_THAT(error_in(repeat("[", 100'000)), HasSubstr("deeper than 64"));
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 60; ++level)
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  EXPECT_THAT(error_in(bomb), HasSubstr("aliases expanded"));
}

TEST(Yaml, AnyTextGivesATreeOrAPlacedError) {
  check_property([] {
    const std::string error = error_in(any_text_of("ab: -,[]{}&*'\"|>#?!<\n\n\t"));
    RC_ASSERT(error == "(no error)" || error.starts_with("f.yaml:"));
  });
}

}  // namespace
}  // namespace judge::test
