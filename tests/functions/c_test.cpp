// What only C has: sizes as parameters, and arrays that are returned without one.

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

TEST(CFunctions, NoImplicitConversionHidesAMisfit) {
  CommandLine cli;
  cli.files.write("problem/judge.yaml", R"(
function: {name: twice, arguments: {a: "long[]"}, returns: "long[]"}
tests: [{input: "[1]", answer: [2]}])");
  const Finished result =
      cli.grade({{"narrow.c", "long* twice(int* a, int n, int* size) { return 0; }"},
                 {"no-size.c", "long* twice(long* a, int n) { return a; }"},
                 {"result.c", "long twice(long* a, int n, int* size) { return 0; }"},
                 {"typo.c", "long* twice(long* a, int n, int* size) { return oops; }"}});
  const auto shows = HasSubstr("long long* twice(long long* a, int aSize, int* returnSize)");
  EXPECT_THAT(result.each("/submissions", "verdict"), Each("CE"));
  EXPECT_THAT(result.each("/submissions", "compile_log"),
              ElementsAre(shows, shows, shows, testing::Not(shows)));
}

TEST(CFunctions, AnArgumentMayHaveTheNameOfAnArraysSize) {
  CommandLine cli;
  cli.files.write("problem/judge.yaml", R"(
function:
  name: pick
  arguments: {nums: "int[]", numsSize: int, gridColSize: int, grid: "int[][]"}
  returns: int
tests: [{input: "[4, 5]\n1\n0\n[[2]]", answer: 7}])");
  const Finished result =
      cli.grade({{"misfit.c", "int pick(int* nums, int numsSize) { return 7; }"},
                 {"right.c",
                  "int pick(int* a, int n, int i, int j, int** g, int rows, int* columns) "
                  "{ return a[i] + g[0][j]; }"},
                 {"stub.c", cli.run({"stub", "problem", "--language", "c"}).out}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("CE", "AC", "WA")) << result.err;
  EXPECT_THAT(result.at("/submissions/0/compile_log"),
              HasSubstr("int pick(int* nums, int numsSize, int numsSize_, int gridColSize, "
                        "int** grid_, int grid_Size, int* grid_ColSize)"));
}

TEST(CFunctions, AnArrayWithoutALengthIsReadAsFarAsIsSafe) {
  CommandLine cli;
  cli.files.write("problem/judge.yaml", R"(
function: {arguments: {n: int}, returns: "int[][]"}
tests: [{input: 2, answer: [[0, 0], [0, 1]]}, {input: 0, answer: []}])");
  const auto solution = [](const std::string& rows, const std::string& row) {
    return "int* rows[9], cells[9][9];\nint** solution(int n) { int** a = " + rows +
           "; for (int i = 0; i < n; i++) { a[i] = " + row +
           "; for (int j = 0; j < n; j++) a[i][j] = i * j; } return a; }";
  };
  const Finished result =
      cli.grade({{"garbage.c", solution("memset(malloc(800), 0x5a, 800)", "malloc(1)")},
                 {"static.c", solution("rows", "cells[i]")},
                 {"too-few.c", "int** solution(int n) { return NULL; }"}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "AC", "WA")) << result.out;
}

TEST(CFunctions, AReferenceMustReturnTheLength) {
  CommandLine cli;
  cli.files.write("problem/r.c", "int* solution(int n) { return calloc(n, sizeof(int)); }");
  cli.files.write("problem/judge.yaml",
                  "reference: r.c\nfunction: {arguments: {n: int}, returns: 'int[]'}\n"
                  "tests: [{input: 2}]");
  const Finished result = cli.run({"generate", "problem", "--out", "out"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("it must return its array's length"));
}

}  // namespace
}  // namespace judge::test
