#pragma once

#include <optional>

#include "evaluate/prepare.hpp"
#include "evaluate/test_builder.hpp"
#include "model/findings.hpp"

namespace judge::verify {

// The checks that validate and verify are made of, one file for each subject.

/// The problem that is being checked, with the data of its tests.
struct CheckTarget {
  const Problem& problem;
  evaluate::Context& context;
  evaluate::TestCases& data;
  evaluate::TestBuilder builder{problem, context};

  /// Calls `check_test` for each test on all jobs. Its findings are added in the problem's order.
  void each_test(std::string_view activity, CheckReport& check,
                 const std::function<void(const Group&, const Test&, evaluate::TestCase&,
                                          CheckReport&)>& check_test) const;

  /// All the tests, in the problem's order.
  [[nodiscard]] std::vector<evaluate::PreparedTest> tests() const {
    return evaluate::list_tests(problem.judging, data);
  }
};

/// Makes the inputs. Random tests for which no valid one is drawn are taken out of `judging`, which
/// is the target's, and make the finding.
[[nodiscard]] std::optional<Finding> build_inputs(const CheckTarget& target, Judging& judging);

// Checks of the data. check_answers() also makes the answers.
[[nodiscard]] CheckReport check_inputs(const CheckTarget& target);
[[nodiscard]] CheckReport check_bounds(const CheckTarget& target);
[[nodiscard]] CheckReport check_duplicates(const CheckTarget& target);
[[nodiscard]] CheckReport check_generators(const CheckTarget& target);
[[nodiscard]] CheckReport check_answers(const CheckTarget& target,
                                        const evaluate::Evaluator& evaluator);
/// Of the answers that are there. Nothing if the problem has no answer validator.
[[nodiscard]] std::optional<CheckReport> check_answer_format(const CheckTarget& target);
[[nodiscard]] CheckReport check_variety(const CheckTarget& target);

// Checks of the problem's own programs.
[[nodiscard]] CheckReport check_validators(const CheckTarget& target);
[[nodiscard]] CheckReport check_checker(const CheckTarget& target,
                                        const evaluate::Evaluator& evaluator);
[[nodiscard]] CheckReport check_sanitizers(const CheckTarget& target,
                                           const evaluate::Evaluator& evaluator);
/// Nothing if the problem lists no inputs or outputs for its validators and its checker.
[[nodiscard]] std::optional<CheckReport> check_samples(const CheckTarget& target,
                                                       const evaluate::Evaluator& evaluator);

/// Adds the checks of verdicts and of time margins, and the results behind them.
void check_submissions(const Problem& problem, const evaluate::PreparedProblem& prepared,
                       evaluate::Context& context, Verification& verification);

}  // namespace judge::verify
