#include "stress/planted.hpp"

namespace judge::test {
namespace {

class StressedFunctions : public Stress {
 protected:
  void SetUp() override {
    cli.files.write("problem/judge.yaml", R"(
function: {name: solution, arguments: {a: int, b: int}, returns: int}
limits: {time: 1s}
reference: right.cpp
validator: valid.cpp
input: [{a: 0..1000}, {b: 0..1000}]
tests: [{input: "1\n2"}]
)");
    cli.files.write("problem/right.cpp",
                    "#include <stddef.h>\nint solution(int a, int b) { return a + b; }");
    cli.files.write("problem/valid.cpp",
                    "#include <stddef.h>\nbool valid(int a, int b) { return a != 5; }");
  }

  Finished stress_source(const std::string& name, const std::string& source,
                         const std::string& cases) const {
    cli.files.write(name, source);
    return stress(name, {"--cases", cases});
  }
};

struct RareBug {
  const char* name;
  const char* language;
  const char* file;
  const char* source;  // which fails where a is at least 5 and b is 3
  const char* verdict;
};

class RareBugs : public StressedFunctions, public testing::WithParamInterface<RareBug> {};

TEST_P(RareBugs, AreFoundAmongManyCallsInOneProcess) {
  if (cli.run({"doctor", "--json", GetParam().language}).at("/languages/0/status") == "missing")
    GTEST_SKIP() << GetParam().language << " is not installed";
  const Finished found = stress_source(GetParam().file, GetParam().source, "2000");
  EXPECT_EQ(found.at("/failure/input"), "6\n3\n") << found.out;
  EXPECT_EQ(found.at("/failure/verdict"), GetParam().verdict);
}

INSTANTIATE_TEST_SUITE_P(
    Drivers, RareBugs,
    testing::Values(
        RareBug{"Cpp", "cpp", "a.cpp",
                "#include <stdlib.h>\nint solution(int a, int b) { if (a > 4 && b == 3) abort(); "
                "return a + b; }",
                "RE"},
        RareBug{"Python", "python", "a.py",
                "seen = []\ndef solution(a, b):\n  seen.append(a)\n  print(a)\n"
                "  return sum(seen) + b + (a > 4 and b == 3)\n",
                "WA"},
        RareBug{"JavaScript", "javascript", "a.js",
                "let sum = 0;\nfunction solution(a, b) { sum += a; return sum + b + (a > 4 && b == "
                "3); }",
                "WA"},
        RareBug{
            "Java", "java", "Solution.java",
            "class Solution { int solution(int a, int b) { return a > 4 && b == 3 ? 0 : a + b; } }",
            "WA"}),
    kByName);

TEST_F(StressedFunctions, GlobalStateIsNoFailure) {
  const std::string stateful =
      "#include <stddef.h>\nint sum; int solution(int a, int b) { return sum += a + b; }";
  EXPECT_EQ(stress_source("a.cpp", stateful, "100").at("/failure"), "null");
  cli.files.write("problem/right.cpp", stateful);
  EXPECT_EQ(stress_source("a.py", "def solution(a, b): return a + b", "100").at("/failure"),
            "null");
}

TEST_F(StressedFunctions, AHangOrCrashThatOnlyALaterCallMeetsIsNoFailure) {
  for (const std::string trouble : {"abort();", "for (volatile int i = 0;;) i = 1;"}) {
    const Finished result = stress_source(
        "a.cpp",
        "#include <stdlib.h>\nint calls; int solution(int a, int b) { if (++calls == 9) { " +
            trouble + " } return a + b; }",
        "12");
    EXPECT_EQ(result.at("/failure"), "null") << trouble;
    EXPECT_EQ(result.at("/cases"), "12");
  }
}

}  // namespace
}  // namespace judge::test
