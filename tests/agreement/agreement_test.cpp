#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agreement/cases.hpp"
#include "base/environment.hpp"
#include "support/expect.hpp"
#include "support/service.hpp"

namespace judge::test::agreement {
namespace {

using nlohmann::json;

constexpr auto kProblem = "problems/p";
constexpr auto kTimeLimit = "0.5";
constexpr int kMemoryLimitMiB = 64;

/// Each method holds one command or API to the verdicts of the row.
class Agreement : public testing::TestWithParam<Row> {
 protected:
  void SetUp() override {
    // Hundreds of runs start Python, and the system's starts fastest.
    cli_.environment["PATH"] = "/usr/bin:" + environment_variable("PATH");
    std::string declared = "input: [{n: 7..7}]\nsubmissions:\n";
    for (const Solution& solution : row_.solutions) {
      cli_.files.write(path_of(solution), solution.code + '\n');
      declared += fmt::format("  {}: [AC, WA, PC, RE, TLE, MLE, OLE, CE]\n", name_of(solution));
    }
    write_problem(kProblem, row_.reference, declared);
  }

  static std::string name_of(const Solution& solution) {
    return solution.verdict + solution.extension;
  }

  static std::string path_of(const Solution& solution) {
    return fs::path(kProblem) / name_of(solution);
  }

  void write_problem(const fs::path& folder, const std::string& reference,
                     const std::string& more_yaml) const {
    cli_.files.write_all(folder, row_.files);
    cli_.files.write(folder / "reference.py", reference + '\n');
    cli_.files.write(folder / "judge.yaml",
                     fmt::format("limits: {{time: {}, memory: {}, output: 1}}\n"
                                 "reference: reference.py\n{}\n{}\n{}",
                                 kTimeLimit, kMemoryLimitMiB, row_.yaml, row_.tests, more_yaml));
  }

  [[nodiscard]] Words verdicts() const {
    Words all;
    for (const Solution& solution : row_.solutions) all.push_back(solution.verdict);
    return all;
  }

  void check_grade() const {
    Words command{"grade", "--json", kProblem};
    for (const Solution& solution : row_.solutions) command.push_back(path_of(solution));
    EXPECT_EQ(cli_.run(command).each("/submissions", "verdict"), verdicts());
  }

  void check_verify() const {
    const Finished verified = cli_.run({"verify", "--json", kProblem});
    Words expected = verdicts();
    expected.insert(expected.begin(), "AC");  // the reference
    EXPECT_EQ(verified.each("/submissions", "verdict"), expected);
  }

  void check_stress(const Solution& solution) const {
    const Finished found =
        cli_.run({"stress", "--json", "--seed=1", "--cases=1", kProblem, path_of(solution)});
    if (!row_.stress_refusal.empty() || solution.verdict == "CE") {
      EXPECT_EQ(found.exit_code, 2);
      EXPECT_THAT(found.err,
                  HasSubstr(solution.verdict == "CE" ? "does not compile" : row_.stress_refusal));
    } else if (solution.verdict == "JE") {
      EXPECT_EQ(found.exit_code, 3) << found.out;
    } else if (solution.verdict == "AC") {
      EXPECT_EQ(found.at("/failure"), "null");
    } else {
      EXPECT_EQ(found.at("/failure/verdict"), solution.verdict);
      EXPECT_EQ(found.at("/failure/culprit"), "submission");
    }
  }

  /// The reference has a line for each solution, on which the mutation of False to True turns it
  /// into that solution. With no source of inputs, the survivors are not searched.
  void check_mutate() const {
    std::string reference = "def solution(n): ListNode\nexec(\n";
    std::map<int, std::string> expected;  // by line
    for (const Solution& solution : row_.solutions) {
      if (solution.verdict == "CE") continue;
      expected[static_cast<int>(expected.size()) + 3] = solution.verdict;
      reference += json(solution.code).dump() + " if False else\n";
    }
    write_problem("mutated", reference + json(row_.reference).dump() + ", globals())", "");
    const Finished mutated = cli_.run({"mutate", "--json", "mutated"});
    if (verdicts() == Words{"JE"}) {
      EXPECT_EQ(mutated.exit_code, 3) << mutated.out;
      return;
    }
    std::map<int, std::string> found;
    for (const json& mutant : json::parse(mutated.at("/mutants"))) {
      if (mutant.at("kind") == "constant")
        found[mutant.at("line")] = mutant.at("status") == "survived" ? "AC" : mutant.at("verdict");
    }
    EXPECT_EQ(found, expected);
  }

  /// It has no answer to compare with. Standard error names any other verdict.
  void check_run(const Solution& solution) {
    cli_.input = "7\n";
    const Finished ran = cli_.run({"run", path_of(solution), "--time-limit", kTimeLimit,
                                   "--memory-limit", std::to_string(kMemoryLimitMiB)});
    const bool ends_well = solution.verdict == "AC" || solution.verdict == "WA";
    EXPECT_EQ(ran.exit_code, ends_well ? 0 : 1);
    if (ends_well) return;
    EXPECT_THAT(ran.err, HasSubstr(solution.verdict + " ("));
  }

  void check_server(const Solution& solution) const {
    const json submission = server_.await(server_.submit("p", name_of(solution), solution.code));
    EXPECT_EQ(submission.at("result").at("submissions").at(0).at("verdict"), solution.verdict);
  }

  void check_judge0(const Solution& solution) const {
    constexpr int kC = 50;
    constexpr int kPython = 71;
    const std::map<std::string, int> statuses{{"AC", 3},  {"WA", 4},  {"TLE", 5}, {"CE", 6},
                                              {"OLE", 8}, {"RE", 11}, {"MLE", 11}};
    const json result = server_
                            .post("/submissions?wait=true&fields=status,message",
                                  {{"language_id", solution.extension == ".c" ? kC : kPython},
                                   {"source_code", solution.code},
                                   {"stdin", "7\n"},
                                   {"expected_output", "14\n"},
                                   {"cpu_time_limit", kTimeLimit},
                                   {"memory_limit", kMemoryLimitMiB * 1024}})
                            .json();
    EXPECT_EQ(result.at("status").at("id"), statuses.at(solution.verdict)) << result;
    EXPECT_EQ(result.at("message").dump().starts_with("\"Memory limit"), solution.verdict == "MLE");
  }

  const Row& row_ = GetParam();
  TestServer server_;
  CommandLine& cli_ = server_.line;
};

TEST_P(Agreement, EveryCommandAndApiGivesTheVerdict) {
  check_grade();
  check_verify();
  check_mutate();
  server_.start();
  for (const Solution& solution : row_.solutions) {
    SCOPED_TRACE(solution.verdict);
    check_stress(solution);
    check_server(solution);
    if (!row_.is_plain) continue;
    check_run(solution);
    check_judge0(solution);
  }
}

INSTANTIATE_TEST_SUITE_P(Table, Agreement, testing::ValuesIn(table()), kByName);

}  // namespace
}  // namespace judge::test::agreement
