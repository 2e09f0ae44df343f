#include "base/text.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

std::string normalised(std::string_view bytes) {
  std::string text;
  normalise_data(memory_file(bytes), [&](std::string_view chunk) { text += chunk; });
  return text;
}

TEST(Units, ReadsNumbersAsPeopleWriteThem) {
  EXPECT_EQ(parse_number("010"), 10);
  EXPECT_EQ(parse_number("1e9"), 1e9);
  EXPECT_EQ(parse_number("10^5"), 1e5);
  EXPECT_EQ(parse_number("2*10^5"), 2e5);
  EXPECT_EQ(parse_number("1_000"), 1000);
  EXPECT_EQ(parse_number("-10^2"), -100);
  for (const char* text : {"", "0x10", "nan", "inf", "1e999", "1,5", "2*", "1 2"}) {
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
  }
}

TEST(Units, ReadsTimesAndSizes) {
  for (const char* text : {"2", "2s", "2 s", "2000ms", "2 seconds", "2.0 Sec", "2e3ms"}) {
    EXPECT_EQ(parse_duration(text), 2s) << text;
  }
  for (const char* text : {"256", "256mb", "256 MB", "256M", "256 MiB", "0.25g", "262144 KiB"}) {
    EXPECT_EQ(parse_size(text), 256 * kMiB) << text;
  }
  for (const char* text : {"0", "-1", "fast", "2 parsecs", "", "1e30"}) {
    EXPECT_THROW(std::ignore = parse_duration(text), InputError) << text;
    EXPECT_THROW(std::ignore = parse_size(text), InputError) << text;
  }
}

TEST(Text, SortsNumbersByValue) {
  std::vector<std::string> names{"10", "b1", "2", "a10", "02", "1", "a9x", "a"};
  std::ranges::sort(names, natural_less);
  EXPECT_THAT(names, ElementsAre("1", "02", "2", "10", "a", "a9x", "a10", "b1"));
}

TEST(Text, NaturalOrderIsATotalOrder) {
  check_property([] {
    const auto any_name = [] { return any_text_of("019a.").substr(0, 4); };
    const std::string a = any_name();
    const std::string b = any_name();
    const std::string c = any_name();
    RC_ASSERT(natural_less(a, b) + natural_less(b, a) + (a == b) == 1);
    RC_ASSERT(!(natural_less(a, b) && natural_less(b, c)) || natural_less(a, c));
  });
}

TEST(Text, SplitsCommandsLikeAShell) {
  EXPECT_THAT(split_command(R"(gen  'a b' "c \" d" e\ f '' $x;y)"),
              ElementsAre("gen", "a b", "c \" d", "e f", "", "$x;y"));
  EXPECT_THROW(std::ignore = split_command("gen 'a"), InputError);
}

TEST(Text, PrintableTextCannotSteerATerminal) {
  EXPECT_EQ(printable("한\x1b[2J\xff\r\n"), "한\\x1b[2J\\xff\\x0d\n");
  EXPECT_EQ(abbreviate("가나다", 7), "가나…");
  check_property([](const std::string& bytes) {
    const std::string text = printable(bytes);
    RC_ASSERT(is_utf8(text));
    RC_ASSERT(text.find_first_of(std::string("\x1b\r\b\x7f\0", 5)) == std::string::npos);
    RC_ASSERT(printable(text) == text);
  });
}

TEST(Encoding, DecodesTextAsPeopleSaveIt) {
  // 똠 and the backslash are where IBM's page 949 differs from Windows'.
  const std::string text = "# 한글 똠\\\nx\n";
  for (const char* encoding : {"UTF-8", "UTF-16", "UTF-32", "CP949"}) {
    const Decoded decoded = decode(encode("# 한글 똠\\\r\nx\r\n", encoding), "cp949");
    EXPECT_EQ(decoded.text, text) << encoding;
    EXPECT_EQ(decoded.fault, "") << encoding;
  }
  EXPECT_EQ(decode(std::string(kUtf8Bom) + text).text, text);
  EXPECT_EQ(decode("caf\xe9\n", "windows-1252").text, "café\n");
  EXPECT_EQ(decode("\né caf\xe9\n").text, "\né caf\ufffd\n");
  EXPECT_THAT(decode("\né caf\xe9\n").fault, testing::StartsWith("2:6: this file is not UTF-8"));
  EXPECT_THAT(decode("caf\xe9\n", "cp949").fault, HasSubstr("not cp949 either"));
}

TEST(Encoding, NormalisesDataWhereverTheChunksEnd) {
  check_property([] {
    const std::string text =
        std::string(any_number(65530, 65540) / any_number(1, 2), 'x') + any_text_of("a\r\n") + "😀";
    const std::string expected = replace_all(text, "\r\n", "\n");
    RC_ASSERT(normalised(text) == expected);
    RC_ASSERT(normalised(std::string(kUtf8Bom) + text) == expected);
    RC_ASSERT(normalised(encode(text, "UTF-16")) == expected);
  });
  EXPECT_EQ(normalised("\x80\r"), "\x80\r");
  EXPECT_THROW(normalised("\xff\xfe\x41"), InputError);
}

TEST(Hash, IsSha256) {
  EXPECT_EQ(sha256_hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_NE(Hasher().add_field("ab").add_field("c").finish(),
            Hasher().add_field("a").add_field("bc").finish());
}

}  // namespace
}  // namespace judge::test
