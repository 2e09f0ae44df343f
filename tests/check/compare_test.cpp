#include "check/compare.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/function_inputs.hpp"
#include "check/function_values.hpp"
#include "check/plain_compare.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

using Kind = Comparer::Kind;
using namespace std::string_literals;

const Comparer kTokens;
const Comparer kLines{Kind::kLines};
const Comparer kExact{Kind::kExact};
const Comparer kUnordered{Kind::kUnorderedLines};
const Comparer kFloat{.tolerance = 1e-6};

/// "AC", or the message.
std::string outcome(const Comparer& comparer, std::string_view answer, std::string_view output) {
  const CheckResult result = check::compare(comparer, memory_file(answer), memory_file(output));
  return result.accepted ? "AC" : result.message;
}

std::string value_outcome(const char* type, std::string_view answer, std::string_view output,
                          const Comparer& comparer = {}) {
  const CheckResult result = check::compare_values(comparer, parse_value_type(type).value(),
                                                   memory_file(answer), memory_file(output));
  return result.accepted ? "AC" : result.message;
}

TEST(Compare, OnlyExactMindsLineEnds) {
  const std::string plain = "1 2\n3\n";
  for (const std::string& other : {"1 2\r\n3\r\n"s, "1 2  \n3\t\n"s, "1 2\n3"s, "1 2\n3\n\n \n"s,
                                   std::string(kUtf8Bom) + plain}) {
    for (const Comparer& comparer : {kTokens, kLines, kUnordered, kFloat}) {
      EXPECT_EQ(outcome(comparer, plain, other), "AC");
      EXPECT_EQ(outcome(comparer, other, plain), "AC");
    }
    EXPECT_NE(outcome(kExact, plain, other), "AC");
  }
}

TEST(Compare, RejectsTooMuchAndTooLittle) {
  for (const Comparer& comparer : {kTokens, kLines, kExact, kUnordered, kFloat}) {
    for (const std::string& output :
         {"10 20 30\n"s, "10 20\n30\n"s, "10\n"s, "10 2"s, ""s, "10 20\0junk"s, "10 20\n\0"s}) {
      EXPECT_NE(outcome(comparer, "10 20\n", output), "AC") << output;
    }
    EXPECT_EQ(outcome(comparer, "", ""), "AC");
    EXPECT_NE(outcome(comparer, "", "0"), "AC");
    const std::string message = outcome(comparer, "a\n", "\xff\x1b[2J\n");
    EXPECT_THAT(message, AllOf(HasSubstr("\\xff\\x1b[2J"), Not(HasSubstr("\x1b"))));
  }
}

TEST(Compare, SaysWhereTheFirstDifferenceIs) {
  EXPECT_EQ(outcome(kTokens, "10\n", "11\n"), "line 1, token 1: expected 10, got 11");
  EXPECT_EQ(outcome(kTokens, "1\n2 3\n", "1\n2 4\n"), "line 2, token 2: expected 3, got 4");
  EXPECT_EQ(outcome(kTokens, "1\n2\n", "1\n"),
            "line 2, token 1: expected 2, got the end of the output");
  EXPECT_EQ(outcome(kLines, "a\nb c\n", "a\nb  c\n"),
            R"(line 2, byte 3: expected "b c", got "b  c")");
  EXPECT_EQ(outcome(kExact, "a\nb\n", "a\nb"),
            R"(line 2, byte 2: expected "\n", got the end of the output)");
  EXPECT_EQ(
      outcome(kUnordered, "a\nb\n", "b\nb\n"),
      R"(line 2: got "b", which the answer has fewer times; line 1 of the answer, "a", is missing)");
}

TEST(Compare, FindsADifferenceDeepInAHugeToken) {
  const std::string digits = repeat("7", 200'000);
  EXPECT_EQ(outcome(kTokens, digits + " 1", digits + "\n1"), "AC");
  for (const Comparer& comparer : {kTokens, kLines, kFloat}) {
    EXPECT_THAT(outcome(comparer, digits + "123", digits + "193"),
                AllOf(HasSubstr("77123"), HasSubstr("77193")));
  }
  EXPECT_NE(outcome(kTokens, repeat("7", 4096) + " 7", repeat("7", 4097)), "AC");
}

TEST(Compare, IgnoresCaseOnRequest) {
  for (const Kind kind : {Kind::kTokens, Kind::kLines, Kind::kUnorderedLines}) {
    EXPECT_NE(outcome({kind}, "YES", "Yes"), "AC");
    EXPECT_EQ(outcome({kind, true}, "YES", "Yes"), "AC");
  }
}

TEST(Compare, FloatsMatchAbsolutelyOrRelativelyWithBoundsIncluded) {
  const std::vector<std::pair<const char*, const char*>> right{
      {"0.1", "0.100001"},    {"0.1", "0.099999"}, {"0.0", "-0.0"}, {"1e12", "1000000000001.0"},
      {"1000.0", "1000.001"}, {"2.0", "2"},        {"inf", "inf"},  {"100", "1.000e2"},
      {"0", "-0.000"}};
  const std::vector<std::pair<const char*, const char*>> wrong{
      {"1.0", "nan"},
      {"1.0", "inf"},
      {"inf", "0"},
      {"0.1", "0.1000011"},
      {"1.0", "0x1"},
      {"1.0", "1.0x"},
      {"1.0", "1e99999"},
      {"0.0", "."},
      {"1000000000", "1000000001"},
      {"5", "5.0000001"},
      {"5", "-5"},
      {"123456789012345678901234567890", "123456789012345678901234567891"}};
  for (const auto& [answer, output] : right)
    EXPECT_EQ(outcome(kFloat, answer, output), "AC") << output;
  for (const auto& [answer, output] : wrong)
    EXPECT_NE(outcome(kFloat, answer, output), "AC") << output;
}

TEST(Compare, AgreesWithPlainDefinitions) {
  check_property([] {
    // The shared start puts the interesting part on the edge of a buffer.
    const std::string start = any_number(0, 4) == 0 ? repeat("x", 65530) + '\n' : "";
    const std::string answer = start + any_text_of("ab \r\n").substr(0, 8);
    std::string output = answer;
    const auto place = [&] {
      return any_number(static_cast<int>(start.size()), static_cast<int>(output.size()));
    };
    output.insert(place(), any_text_of("a \r\n\n").substr(0, 2));
    output.erase(place(), any_number(0, 1));
    for (const Comparer& comparer : {kTokens, kLines, kExact, kUnordered})
      RC_ASSERT((outcome(comparer, answer, output) == "AC") ==
                !plain::difference(comparer, answer, output));
  });
  EXPECT_EQ(outcome(kUnordered, "a\nb\na\n", "b\na\na\n"), "AC");
}

TEST(FunctionValues, ComparesByValue) {
  EXPECT_EQ(value_outcome("int[][]", "[[1, 2], []]", "[[1,2.0],[]]"), "AC");
  EXPECT_EQ(value_outcome("string", R"("\ud55c")", R"("한")"), "AC");
  EXPECT_EQ(value_outcome("double[]", "[2, 0.1]", "[2.0000001,0.100001]"), "AC");
  EXPECT_EQ(value_outcome("int[]", "[1,2]", "[2,1]", kUnordered), "AC");
  EXPECT_EQ(value_outcome("int[][]", "[[1,2]]", "[[1,3]]"), "result[0][1]: expected 2, got 3");
  EXPECT_NE(value_outcome("string", R"("a b")", R"("a  b")"), "AC");
  EXPECT_NE(value_outcome("long", "9007199254740993", "9007199254740992"), "AC");
  EXPECT_NE(value_outcome("long", "-1", "18446744073709551615"), "AC");
  EXPECT_NE(value_outcome("double", "1", "1.0000001", kExact), "AC");
  for (const std::string& output : {"true"s, "\"1\""s, "null"s, "NaN"s, "[1]"s, "1 1"s, ""s,
                                    repeat("[", 30'000) + repeat("]", 30'000)}) {
    EXPECT_NE(value_outcome("int", "1", output), "AC");
  }
}

TEST(FunctionValues, ANulDoesNotHideWhatFollows) {
  EXPECT_EQ(value_outcome("int", "1", "1\0junk"s), R"(result: expected 1, got 1\x00junk)");
  EXPECT_TRUE(check::find_answer_fault({TypeKind::kInt}, memory_file("1\0"s)));
  EXPECT_TRUE(
      check::find_argument_fault({"f", {{"a", {TypeKind::kInt}}}}, memory_file("1\0 2\n"s)));
}

TEST(FunctionValues, ChecksInputsAgainstTheSignature) {
  const Signature signature{"f",
                            {{"a", parse_value_type("int[]").value()}, {"s", {TypeKind::kString}}}};
  const auto fault = [&](const char* input) {
    return check::find_argument_fault(signature, memory_file(input)).value_or("none");
  };
  EXPECT_EQ(fault("[1, -2147483648]\n\"x\"\n\n"), "none");
  EXPECT_EQ(fault("[1, 2147483648]\n\"x\"\n"), "a[1] must be of type int, not 2147483648");
  EXPECT_THAT(fault("[1]\nx\n"), HasSubstr("strings need double quotes"));
  EXPECT_THAT(fault("[1]\n"), HasSubstr("1 line for 2 arguments"));
}

}  // namespace
}  // namespace judge::test
