#pragma once

#include <map>
#include <string>

#include "evaluate/test_case.hpp"
#include "language/program.hpp"
#include "model/classify.hpp"

namespace judge::evaluate {

/// A problem's compiled checker or interactor.
struct CheckerProgram {
  std::string role;  // names it in a fault
  Checker settings;
  language::Program program;
  Limits limits;
  bool counts_points = true;  // else a score says only whether the output is right
  bool has_last_word = true;  // else it is an interactor whose output goes to a checker

  /// A run on a test. `kept` is what it left in the pass before.
  [[nodiscard]] execute::Action action(const TestCase& test,
                                       const std::map<std::string, execute::Data>& kept,
                                       const std::string& output_path) const;

  /// The same as an interactor, whose standard streams are those of the solution.
  [[nodiscard]] execute::Action interaction(const TestCase& test,
                                            const std::map<std::string, execute::Data>& kept) const;

  /// What it meant by its exit, its messages and its files.
  [[nodiscard]] CheckResult read(const execute::Action& action, const execute::Outcome& outcome,
                                 const TestCase& test) const;
};

/// Where an interactor of testlib's kind writes what is to be checked.
inline constexpr auto kInteractorOutput = "output";

}  // namespace judge::evaluate
