#include "language/lexer.hpp"

#include "base/text.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

std::string spaced(std::string_view source, language::Syntax syntax) {
  std::vector<std::string> texts;
  for (const language::CodeToken& token : language::scan_code(source, syntax))
    texts.emplace_back(token.text);
  return join(texts, "|");
}

TEST(Lexing, KnowsWhatAnApostropheIsInTheCFamily) {
  EXPECT_EQ(spaced(R"('{','\'','한','"')", language::Syntax::kLikeC), R"('{'|,|'\''|,|'한'|,|'"')");
  EXPECT_EQ(spaced("1'000'000 // it's", language::Syntax::kLikeC), "1|'|000|'|000");
  EXPECT_EQ(spaced("<'a>(&'a /* b */)", language::Syntax::kLikeC), "<|'|a|>|(|&|'|a|)");
}

TEST(Lexing, KeepsEachKindOfStringWhole) {
  EXPECT_EQ(spaced("R\"x(\")\"\n//)x\" a", language::Syntax::kLikeC), "R|\"x(\")\"\n//)x\"|a");
  EXPECT_EQ(spaced("'''a\n# \\''''b # c", language::Syntax::kPython), "'''a\n# \\''''|b");
  EXPECT_EQ(spaced("`a\n//`'/*'", language::Syntax::kJavaScript), "`a\n//`|'/*'");
  EXPECT_EQ(spaced("'\\' {a} '''' (* b *) c", language::Syntax::kPascal), "'\\'|''|''|c");
}

TEST(Lexing, AnUnclosedStringEndsWithItsLine) {
  EXPECT_EQ(spaced("\"a b\nc `d\ne /* f", language::Syntax::kLikeC), "\"a b|c|`d|e");
}

TEST(Lexing, CountsLines) {
  const std::vector<language::CodeToken> tokens =
      language::scan_code("a /*\n*/ b c // d\n\ne", language::Syntax::kLikeC);
  ASSERT_EQ(tokens.size(), 4);
  EXPECT_EQ(tokens[1].line, 2);
  EXPECT_TRUE(tokens[1].starts_line);
  EXPECT_FALSE(tokens[2].starts_line);
  EXPECT_EQ(tokens[3].line, 4);
}

}  // namespace
}  // namespace judge::test
