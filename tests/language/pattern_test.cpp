#include "language/pattern.hpp"

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

Words matches(const char* expression, const std::string& text, const char* format = "$1") {
  return language::Pattern(expression, "here").find_all(text, format);
}

TEST(Patterns, MeanWhatTheyDoInEcmaScript) {
  EXPECT_THAT(matches(R"(^(\w+)=(\d+)$)", "a=1\n b=2\nc=3", "$2/$1.js"),
              ElementsAre("1/a.js", "3/c.js"));
  EXPECT_THAT(matches(R"(\b(?!no)(\w)\1)", "nno aa xy bb", "[$&]"),
              ElementsAre("[nn]", "[aa]", "[bb]"));
  EXPECT_THAT(matches(R"(\b(?!no)(\w+))", "not yes"), ElementsAre("yes"));
  EXPECT_THAT(matches(R"(\<(.*)\> \'\u0041[^]\\<)", R"(<a> 'Az\<)"), ElementsAre("a"));
  EXPECT_THAT(matches("^(.*)", "a\rb"), ElementsAre("a"));
  EXPECT_THAT(matches("(a)", "a", R"(\n$1)"), ElementsAre(R"(\na)"));
  EXPECT_THAT(input_error_of([] { return matches("(", ""); }),
              HasSubstr("here: this is not a regular expression"));
}

TEST(Patterns, SeeLinesOfAnyLength) {
  const std::string padding = repeat("int a; ", 300'000);
  EXPECT_THAT(matches(R"(\b(main)\s*\()", padding + "int main() {}"), ElementsAre("main"));
  EXPECT_THAT(matches("^.*(end)", padding + "end"), ElementsAre("end"));
}

// Searched in full, each of these texts would take hours.
TEST(Patterns, GiveUpOnlyOnTheLinesThatNeedTooMuchBacktracking) {
  EXPECT_THAT(matches("(a+)+b", repeat(repeat("a", 60) + '\n', 1000) + "ab"), ElementsAre("a"));
  EXPECT_THAT(matches(R"((x)\s*\s*\s*y)", 'x' + repeat(" ", 100'000) + "\nx y"), ElementsAre("x"));
  EXPECT_THAT(matches("(a|b)*c", repeat("ab", 100'000) + "\nac"), ElementsAre("a"));
}

}  // namespace
}  // namespace judge::test
