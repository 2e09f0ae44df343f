#include "base/text.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

struct Original {
  const char* name;
  Files files;
  Words formats;  // that can say it
};

const Words kEveryFormat{"judge", "legacy", "2025-09", "domjudge", "polygon"};

Files own_problem(const std::string& settings) {
  return {{"check.c", kPointsChecker},
          {"twice.c", kTwice},
          {"small.c", kTwiceBelowTen},
          {"valid.py", "assert int(input()) > 0"},
          {"judge.yaml", settings + R"(
reference: twice.c
validator: valid.py
input: [{n: 1..99}]
groups:
- {name: samples, sample: true, tests: [{input: 1}]}
- {name: a, points: 20, constraints: {n: 1..9}, tests: [{input: 2}, {input: 7}]}
- {name: b, points: 50, score: sum, needs: [samples, a], tests: [{input: 15, weight: 4}, {input: 3}]}
- {name: c, points: 30, score: min, needs: [a], tests: [{input: 5}]}
submissions: {small.c: WA})"}};
}

const Original kOriginals[] = {
    {"Tokens", own_problem(""), kEveryFormat},
    {"Floats", own_problem("checker: {float: 0.5}"), {"judge", "legacy", "2025-09"}},
    {"TestlibChecker",
     own_problem("checker: {program: check.c, protocol: testlib, points: 6}"),
     {"judge", "legacy", "2025-09", "domjudge"}},
    {"LegacyScoring", kLegacyScoring, kEveryFormat},
    {"LegacyGraders", kLegacyGraders, {"judge", "legacy"}},
    {"ModernScoring", kModernScoring, kEveryFormat},
    {"Interactive", kModernInteractive, {"judge", "legacy", "2025-09", "domjudge"}},
    {"Polygon", kPolygon, {"judge", "legacy", "domjudge", "polygon"}},
    {"Dmoj", kDmoj, kEveryFormat},
    {"LibraryChecker", kLibraryChecker, {"judge", "legacy", "polygon"}},
};

Words export_command(const std::string& format, const std::string& out) {
  if (is_one_of(format, "judge domjudge polygon"))
    return {"export", "problem", "--to", format, "--out", out};
  return {"export", "problem", "--to", "icpc", "--icpc-version", format, "--out", out};
}

class EachExport : public Package, public testing::WithParamInterface<Original> {};

TEST_P(EachExport, GradesTheSameWhenReadBack) {
  set(GetParam().files);
  const Words programs{kTwice,
                       kTwiceBelowTen,
                       printing("2 * n - (n == 15)"),
                       printing("2 * n - (n == 7)"),
                       printing("n == 1 ? 0 : 2 * n"),
                       printing("2. * n", "%.1f")};
  // The ICPC has no verdict for partial credit where a group wants all of it.
  const auto outcomes = [&](const std::string& problem) {
    return replace_all(join(results(programs, problem), ", "), "PC", "WA");
  };
  const std::string original = outcomes("problem");
  for (const std::string& format : GetParam().formats) {
    const Finished exported = cli.run(export_command(format, format + ".zip"));
    ASSERT_EQ(exported.exit_code, 0) << format << ": " << exported.err;
  }
  const Words faults = errors();
  fs::remove_all(cli.files / "problem");
  for (const std::string& format : GetParam().formats) {
    EXPECT_EQ(outcomes(format + ".zip"), original) << format;
    EXPECT_EQ(errors(format + ".zip").size(), faults.size())
        << format << ": " << join(errors(format + ".zip"), ", ");
  }
}

INSTANTIATE_TEST_SUITE_P(, EachExport, testing::ValuesIn(kOriginals), kByName);

using Exporting = Package;

TEST_F(Exporting, PlacesSubmissionsAndKeepsEachGroupsConstraints) {
  set(own_problem(""));
  ASSERT_EQ(cli.run(export_command("legacy", "out")).exit_code, 0);
  EXPECT_EQ(cli.files.read("out/submissions/partially_accepted/small.c"), kTwiceBelowTen);
  EXPECT_EQ(cli.files.read("out/submissions/accepted/twice.c"), kTwice);
  cli.files.write("ten.in", "10\n");
  EXPECT_EQ(cli.run({"validate", "out", "ten.in"}).exit_code, 0);
  EXPECT_EQ(cli.run({"validate", "out", "ten.in", "--group", "secret/01-a"}).exit_code, 1);
}

TEST_F(Exporting, LosesNothingAndSaysWhatItCannotDo) {
  set(own_problem("io: {input: in.txt}"));
  EXPECT_THAT(cli.run(export_command("legacy", "out")).err,
              HasSubstr("no form for input and output through named files"));
  set(kDmoj);
  EXPECT_THAT(cli.run(export_command("judge", "problem")).err, HasSubstr("exists already"));
  cli.files.write("problem/gen.c", "int main() { return 1; }");
  EXPECT_EQ(cli.run(export_command("judge", "out/x")).exit_code, 2);
  EXPECT_TRUE(fs::is_empty(cli.files / "out"));
}

}  // namespace
}  // namespace judge::test
