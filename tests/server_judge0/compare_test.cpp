#include "base/text.hpp"
#include "server/judge0/payload.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace judge::server::judge0 {
namespace {

using namespace test;

TEST(Judge0Compare, OnlyTheEndsOfLinesAndOfTheTextAreFree) {
  EXPECT_TRUE(is_expected("1 2 \r\n3\t\n\n\n", "1 2\n3"));
  EXPECT_TRUE(is_expected("", "\n"));
  for (const char* output : {" 1 2\n3", "1  2\n3", "\n1 2\n3", "1 2\n\n3", "1 2", "1 2\n3\n4", ""})
    EXPECT_FALSE(is_expected(output, "1 2\n3")) << output;
}

TEST(Judge0Compare, AgreesWithTrimmingEachLineAndThenTheWhole) {
  const std::string blanks(" \r\n\0", 4);
  const auto trimmed = [&](const std::string& text) {
    std::vector<std::string> lines = split(text, '\n');
    for (std::string& line : lines) line.erase(line.find_last_not_of(blanks) + 1);
    const std::string whole = join(lines, "\n");
    return whole.substr(0, whole.find_last_not_of(blanks) + 1);
  };
  check_property([&] {
    const std::string expected = any_text_of("ab\xff\n" + blanks);
    std::string output = expected;
    output.insert(any_number(0, static_cast<int>(output.size())),
                  any_text_of("a" + blanks).substr(0, 2));
    RC_ASSERT(is_expected(output, expected) == (trimmed(output) == trimmed(expected)));
    RC_ASSERT(is_expected(trimmed(expected), expected));
  });
}

}  // namespace
}  // namespace judge::server::judge0
