// Holds the comparers' fast paths to the plain model.

#include <array>

#include <fmt/core.h>

#include "check/compare.hpp"
#include "check/numbers.hpp"
#include "check/plain_compare.hpp"
#include "support/property.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

std::string any_of(const std::vector<std::string>& choices) {
  return choices[any_number(0, static_cast<int>(choices.size()) - 1)];
}

std::string any_digits() {
  return repeat("0", any_number(0, 1) * any_number(0, 12)) +
         any_text_of(any_of({"0123456789", "9", "05"})).substr(0, any_number(0, 22));
}

/// Mostly a number, on either side of what fits in 64 bits.
std::string any_numeral() {
  std::string text =
      any_of({"", "", "-", "+"}) + any_digits() + any_of({"", ".", "."}) + any_digits();
  if (any_number(0, 2) == 0) {
    text += any_of({"e", "E-", "e+"}) +
            any_of({std::to_string(any_number(0, 50)), "4940", any_digits()});
  }
  if (any_number(0, 9) == 0)
    text.insert(any_number(0, static_cast<int>(text.size())), any_of({".", "-", "e", "x"}));
  return text;
}

/// Two tokens that some comparers find equal.
std::array<std::string, 2> any_near_tokens() {
  const std::string numeral = any_numeral();
  const double real = any_number(-3'000'000, 3'000'000) / 1e6;
  switch (any_number(0, 11)) {
    case 0:
      return {numeral, numeral + any_of({"0", ".0", "e0", "1", "0e-1", ".000000000000000000001"})};
    case 1:
      return {fmt::format("{:.6f}", real), fmt::format("{:.7f}", real + any_number(-11, 11) / 1e7)};
    case 2:
      return {"Yes", any_of({"yES", "Yes", "Ye", "Yes\x01"})};
    case 3: {
      const std::string digits = "0." + repeat("1", any_number(4091, 4096));
      return {digits, digits + any_of({"", "", "1"})};
    }
    default:
      return {numeral, numeral};
  }
}

TEST(CompareShortCuts, ReadNumbersExactlyAsTheCLibraryDoes) {
  check_property([] {
    for (int i = 0; i < 10; ++i) {
      const std::string token = any_numeral();
      RC_LOG() << token << '\n';
      RC_ASSERT(check::to_number(token) == plain::number(token));
    }
  });
}

TEST(CompareShortCuts, GiveThePlainVerdictAndPlace) {
  check_property([] {
    const std::vector<std::string> gaps{" ", "\n", "\r\n", " \t", "\n\n "};
    std::array<std::string, 2> texts;
    // A long first token puts the others on the edge of a buffer.
    if (any_number(0, 7) == 0) texts.fill(std::string(65536 - any_number(0, 80), 'x') + ' ');
    for (int count = any_number(0, 8); count > 0; --count) {
      const auto tokens = any_near_tokens();
      const std::string gap = any_of(gaps);
      texts[0] += tokens[0] + gap;
      texts[1] += tokens[1] + (any_number(0, 4) == 0 ? any_of(gaps) : gap);
    }
    texts[any_number(0, 1)] += any_of({"", "", "", "\n", "0"});
    const Fd answer = memory_file(texts[0]);
    const Fd output = memory_file(texts[1]);
    for (const Comparer& rules : plain::kComparers) {
      const CheckResult result = check::compare(rules, answer, output);
      const auto difference = plain::difference(rules, texts[0], texts[1]);
      RC_ASSERT(result.accepted == !difference);
      RC_ASSERT(result.message.starts_with(difference.value_or("")));
    }
  });
}

TEST(CompareShortCuts, NeverTakeTheEndOfABufferForTheEndOfAToken) {
  for (std::size_t room = 0; room < 16; ++room) {
    const std::string start = 'x' + std::string(65535 - room, '\n');
    for (const char* wrong : {"1.5 2", "1.5 2.51", "1.5 2.5e1", "1.52.5", "1.5 2.5 0"}) {
      const Comparer rules{.tolerance = 1e-6};
      EXPECT_FALSE(
          check::compare(rules, memory_file("x 1.50 2.5\n"), memory_file(start + wrong)).accepted);
      EXPECT_FALSE(
          check::compare(rules, memory_file(start + wrong), memory_file("x 1.50 2.5\n")).accepted);
    }
  }
}

}  // namespace
}  // namespace judge::test
