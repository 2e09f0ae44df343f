#pragma once

#include <map>
#include <optional>
#include <string>

#include "evaluate/context.hpp"
#include "evaluate/test_case.hpp"
#include "model/problem.hpp"

namespace judge {

/// How a solution did on one test. With several passes: the last one, with the greatest usage.
struct Attempt {
  RunResult run;
  CheckResult check;
  Fd output;
  std::string transcript;
};

/// The paths of an input and an answer that stand in for a test's, and are not in the store.
struct LooseFiles {
  std::string input;
  std::string answer;
};

/// Puts solutions through tests in the problem's way: compared, checked by a program, interactive,
/// or in several passes. A faulty checker or interactor is a CheckResult too. Thread-safe.
class Referee {
 public:
  /// With the problem's compiled checker and interactor, if it has them.
  Referee(const Problem& problem, Context& context, std::optional<Program> checker = {},
          std::optional<Program> interactor = {});

  [[nodiscard]] Attempt attempt(const RunRequest& bare, const TestData& test,
                                bool keep_transcript) const;

  /// Checks an output that was written without interaction.
  [[nodiscard]] CheckResult check(const TestData& test, const Fd& output) const;

  /// Runs a solution up to the point where its output would be checked: alone, or with the
  /// interactor, whose output then stands for the solution's.
  [[nodiscard]] Attempt write_answer(const RunRequest& bare, const TestData& test) const;

  /// Has the checker program rule on an output for other files in the test's place.
  [[nodiscard]] CheckResult check(const TestData& test, const LooseFiles& files,
                                  const Fd& output) const;

  /// Runs a solution with the interactor on other files in the test's place, for one pass. The
  /// checker, if there is one, has yet to see the output.
  [[nodiscard]] Attempt interact(const RunRequest& bare, const TestData& test,
                                 const LooseFiles& files, bool keep_transcript) const;

  /// Changes with anything that could change a ruling.
  [[nodiscard]] const std::string& identity() const { return identity_; }

 private:
  struct Pass;

  [[nodiscard]] Attempt attempt_once(const RunRequest& bare, const TestData& test,
                                     bool keep_transcript) const;
  [[nodiscard]] CheckResult check(Pass& pass, const Fd& output) const;
  /// After a run that no interactor has rejected.
  void check_output(Pass& pass, Attempt& attempt) const;
  [[nodiscard]] Attempt run_alone(const RunRequest& solution, Pass& pass) const;
  [[nodiscard]] Attempt interact(const RunRequest& solution, Pass& pass,
                                 bool keep_transcript) const;
  [[nodiscard]] RunRequest request_for(const Checker& arbiter, const Program& program,
                                       const Pass& pass, const std::string& output_path) const;
  void collect(const Fd& folder, Pass& pass) const;

  const Problem& problem_;
  Context& context_;
  std::optional<Program> checker_;
  std::optional<Program> interactor_;
  std::string identity_;
};

}  // namespace judge
