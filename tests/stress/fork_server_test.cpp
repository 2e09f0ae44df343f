#include "stress/batch_caller.hpp"
#include "support/expect.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

class ForkServer : public testing::Test {
 protected:
  /// What the caller gets for inputs 0, 1, 2…; "alone" where it must run the case itself.
  std::vector<std::string> results_of(const std::string& body, std::size_t count = 2000) {
    const std::string source =
        "#include <stdio.h>\n#include <stdlib.h>\nint calls;\n"
        "int main(void) { int n; scanf(\"%d\", &n); " +
        body + " }";
    const auto program =
        context.compiler.compile({files.write("a.c", source)}, languages.by_id("c")).program;
    std::vector<stress::Case> cases;
    cases.reserve(count);
    for (std::size_t i = 0; i < count; ++i) cases.push_back({.input = std::to_string(i)});
    std::vector<std::string> results;
    caller.call(program.value(), {.memory = 32 * kMiB}, {}, cases, {}, true,
                [&](std::size_t, const std::optional<std::string>& result) {
                  results.push_back(result.value_or("alone"));
                  return results.size() < 40;
                });
    return results;
  }

  Scratch files;
  language::Languages languages{{}};
  evaluate::Context context{
      languages, {.cache_folder = files / "cache", .cache_size = kGiB, .helper = judge_binary()}};
  stress::BatchCaller caller{context.executor, context};
};

TEST_F(ForkServer, EachCaseIsANewProcessInACleanFolder) {
  const auto results = results_of(
      R"(printf("%d %d %d", n, calls++, fopen("left", "r") != 0); if (n == 5) fopen("left", "w");)");
  EXPECT_LT(std::ranges::count(results, "alone"), 20);
  for (std::size_t i = 0; i < results.size(); ++i)
    EXPECT_THAT(results[i], testing::AnyOf("alone", std::to_string(i) + " 0 0"));
}

TEST_F(ForkServer, ACaseThatFailsOrNearsALimitIsLeftToARunOfItsOwn) {
  const auto results = results_of(R"(if (n == 4) abort(); if (n == 8) return 1; while (n == 12) {}
    if (n == 16) { volatile char* held = malloc(20 << 20); for (int i = 0; i < 20 << 20; i += 4096) held[i] = 1; }
    printf("done");)");
  for (const std::size_t place : {4, 8, 12, 16}) EXPECT_EQ(results.at(place), "alone") << place;
  EXPECT_THAT(results, testing::Contains("done"));
}

TEST_F(ForkServer, AFewCasesAreNotWorthBuildingIt) {
  EXPECT_THAT(results_of("puts(\"done\");", 30), Each("alone"));
}

}  // namespace
}  // namespace judge::test
