#pragma once

#include <map>
#include <optional>
#include <string>

#include "grade/workshop.hpp"
#include "model/problem.hpp"

namespace judge {

struct TestData {
  Blob input;
  Blob answer;
  double points = 0;  // the most that the test can earn
};

/// How a solution did on one test. With several passes: the last one, with the greatest usage.
struct Attempt {
  RunResult run;
  CheckResult check;
  Fd output;
  std::string transcript;
};

/// Puts solutions through tests in the problem's way: compared, checked by a program, interactive,
/// or in several passes. A faulty checker or interactor is a CheckResult too. Thread-safe.
class Referee {
 public:
  /// With the problem's compiled checker and interactor, if it has them.
  Referee(const Problem& problem, Workshop& workshop, std::optional<Program> checker = {},
          std::optional<Program> interactor = {});

  [[nodiscard]] Attempt attempt(const RunRequest& solution, const TestData& test,
                                bool keep_transcript) const;

  /// Checks an output that was written without interaction.
  [[nodiscard]] CheckResult check(const TestData& test, const Fd& output) const;

 private:
  struct Pass;

  [[nodiscard]] CheckResult check(Pass& pass, const Fd& output) const;
  [[nodiscard]] Attempt run_alone(const RunRequest& solution, Pass& pass) const;
  [[nodiscard]] Attempt interact(const RunRequest& solution, Pass& pass,
                                 bool keep_transcript) const;
  [[nodiscard]] RunRequest request_for(const Arbiter& arbiter, const Program& program,
                                       const Pass& pass,
                                       const std::vector<std::string>& testlib_files) const;
  void collect(const Fd& folder, Pass& pass) const;

  const Problem& problem_;
  Workshop& workshop_;
  std::optional<Program> checker_;
  std::optional<Program> interactor_;
};

}  // namespace judge
