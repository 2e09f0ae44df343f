#include "support/packages.hpp"

namespace judge::test {
namespace {

struct Script {
  const char* name;
  const char* text;
  Words valid;
  Words invalid;
};

class Checktestdata : public Package, public testing::WithParamInterface<Script> {};

TEST_P(Checktestdata, AcceptsOnlyWhatTheScriptDescribes) {
  const Script& script = GetParam();
  set({{"judge.yaml", "validator: input.ctd\ntests: [{input: x, answer: x}]"},
       {"input.ctd", script.text}});
  Words command{"validate", "--json", "problem"};
  Words rejected;
  for (const Words* inputs : {&script.valid, &script.invalid}) {
    for (const std::string& input : *inputs) {
      command.push_back(cli.files.write(fmt::format("{}.in", command.size()), input));
      if (inputs == &script.invalid) rejected.push_back(command.back());
    }
  }
  const Finished result = cli.run(command);
  EXPECT_EQ(result.each("/findings", "subject"), rejected) << result.out;
}

INSTANTIATE_TEST_SUITE_P(
    Scripts, Checktestdata,
    testing::Values(
        Script{"Integers",
               "INT(-5, 10^30) NEWLINE # a comment",
               {"0\n", "-5\n", "1000000000000000000000000000000\n"},
               {"-6\n", "01\n", "-0\n", "+1\n", "1", "1 \n", "1\n\n",
                "1000000000000000000000000000001\n"}},
        Script{"Floats",
               "FLOAT(0, 0.1) SPACE FLOATP(0, 1e3, 1, 2, x, FIXED) NEWLINE",
               {"0.1 5.25\n", "1e-2 1000.0\n"},
               {"0.10000000000000000001 1.0\n", ".1 1.0\n", "0. 1.0\n", "0 1\n", "0 1.234\n",
                "0 1.0e1\n"}},
        Script{"Loops",
               "INT(1, 3, n) NEWLINE REPI(i, n, SPACE) INT(1, n, a[i]) END NEWLINE "
               "ASSERT(UNIQUE(a) && i == n)",
               {"3\n2 3 1\n", "1\n1\n"},
               {"3\n2 2 1\n", "2\n1 2 \n", "2\n1\n", "2\n1 3\n"}},
        Script{
            "Branches",
            R"(WHILE(!ISEOF) IF(MATCH("ab")) REGEX("a|ab|b[[:digit:]]{2}", s) ELSE STRING("\\\t") END NEWLINE END
                              ASSERT(STRLEN(s) > 1))",
            {"a\nab\n", "\\\t\nb12\n"},
            {"a\n", "b1\n", "c\n", ""}},
        Script{"Arithmetic",
               "INT(-9, 9, n) NEWLINE ASSERT((n / 2) * 2 + n % 2 == n && (n % 2 == -1 || n / 2.0 "
               "== -2^2 + 5))",
               {"-3\n", "2\n"},
               {"3\n", "-4\n"}},
        Script{"Arrays",
               "REPI(i, 2) INT(0, 9, a[i, 0]) SPACE END SET(a[0, 0] = 5, k = 1) INT(0, 9, x) "
               "ASSERT(INARRAY(x * k, a)) "
               "UNSET(a) ASSERT(!INARRAY(x, a)) NEWLINE",
               {"1 2 2\n", "1 2 5\n"},
               {"1 2 1\n"}}),
    kByName);

using ChecktestdataErrors = Package;

TEST_F(ChecktestdataErrors, NameTheLinesOfTheInputAndTheScript) {
  set({{"judge.yaml", "validator: input.ctd\ntests: [{input: \"1\\n2 7\", answer: x}]"},
       {"input.ctd", "INT(1, 1) NEWLINE\r\nINT(1, 5) SPACE\r\nINT(1, 5) NEWLINE"}});
  EXPECT_THAT(cli.run({"validate", "problem"}).out,
              HasSubstr("line 2, column 3: 7 is not from 1 to 5 (input.ctd:3)"));
  cli.files.write("problem/input.ctd", "SPACE\nINT(1 2)");
  const Finished result = cli.run({"validate", "problem"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("input.ctd:2: expected ','"));
}

}  // namespace
}  // namespace judge::test
