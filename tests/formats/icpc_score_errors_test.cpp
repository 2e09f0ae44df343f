#include "support/packages.hpp"

namespace judge::test {
namespace {

class IcpcScoreErrors : public Package {
 protected:
  /// The validator accepts every output, and writes it to `file`.
  void set_package(const std::string& file, const std::string& secret, const std::string& group) {
    set(with_tests({{"problem.yaml",
                     "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}"},
                    {"output_validator/v.py", "import sys\nopen(sys.argv[3] + '" + file +
                                                  "', 'w').write(input())\nsys.exit(42)"},
                    {"data/secret/test_group.yaml", secret},
                    {"data/secret/a/test_group.yaml", group}},
                   {{"data/secret/a/1", 1}}));
  }

  /// Also after an export, which must keep the rule.
  void expect_results(const Words& programs, const std::string& first, const std::string& second) {
    fs::remove_all(cli.files / "copy");
    ASSERT_EQ(cli.run({"export", "problem", "--to", "judge", "--out", "copy"}).err, "");
    for (const char* problem : {"problem", "copy"}) {
      EXPECT_THAT(results(programs, problem),
                  ElementsAre(testing::StartsWith(first), testing::StartsWith(second)))
          << problem;
    }
  }
};

TEST_F(IcpcScoreErrors, AnUnboundedScoreIsNotNegative) {
  set_package("score.txt", "max_score: unbounded", "max_score: unbounded\nscore_aggregation: sum");
  expect_results({printing("n - 1"), printing("-n")}, "AC 0/", "JE 0/");
}

TEST_F(IcpcScoreErrors, APassFailGroupInATreeTakesNoPartialCredit) {
  const Words programs{printing("n"), printing("n / 2.0", "%f")};
  for (const char* secret : {"score_aggregation: min", "score_aggregation: pass-fail"}) {
    set_package("score_multiplier.txt", secret, "score_aggregation: pass-fail");
    expect_results(programs, "AC 100/100", "JE 0/100");
  }
  set_package("score_multiplier.txt", "score_aggregation: min", "score_aggregation: min");
  expect_results(programs, "AC 100/100", "PC 50/100");
}

}  // namespace
}  // namespace judge::test
