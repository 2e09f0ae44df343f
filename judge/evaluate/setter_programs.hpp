#pragma once

#include <atomic>
#include <ctime>
#include <optional>
#include <string>

#include "base/once_map.hpp"
#include "evaluate/evaluator.hpp"
#include "execute/caching_executor.hpp"
#include "model/problem.hpp"

namespace judge::evaluate {

/// What of a problem's rules for solutions also goes for its other programs.
[[nodiscard]] Judging rules_for_tools(const Judging& judging);

/// Throws an InputError that names it by its `role` unless it compiles.
[[nodiscard]] language::Program compile_setter_program(const std::string& role,
                                                       const ProgramSource& source,
                                                       const Judging& rules, Context& context);

/// A problem's reference, generators and validators, each compiled on first use and run through
/// the cache. Their failures are InputErrors that do not name a test. Thread-safe.
class SetterPrograms {
 public:
  /// The programs that a command is going to need.
  struct Needs {
    bool validators = true;
    bool reference = true;
    bool checkers = true;
    bool answer_validators = false;
  };

  struct Generated {
    execute::Data input;
    execute::Data answer;  // if the generator writes one
  };

  /// With `is_afresh`, cached outcomes are not used.
  SetterPrograms(const Problem& problem, Context& context, bool is_afresh = false);

  /// Compiles these and the generators that tests use, on all cores.
  void compile(const Needs& needs) const;

  [[nodiscard]] const language::Program& program(const ProgramSource& source) const;
  [[nodiscard]] execute::Executor& cache() const { return cache_; }

  /// The limits under which the reference writes answers.
  [[nodiscard]] Limits reference_limits() const;

  /// Another `repetition` is cached apart, to show whether the generator repeats itself.
  /// `input` is for a call that solves.
  [[nodiscard]] Generated generate(const GeneratorCall& call, unsigned repetition = 0,
                                   const execute::Data& input = {}) const;

  /// A run of the generator, with these arguments in place of the call's own.
  [[nodiscard]] execute::Action generation(const GeneratorCall& call,
                                           const std::vector<std::string>& arguments,
                                           const Limits& limits) const;

  /// The input that such a run has made, or nothing if it wrote no file of the call's name.
  [[nodiscard]] static std::optional<execute::Data> input_of(const GeneratorCall& call,
                                                             const execute::Outcome& outcome);

  /// A run of each validator program that is for this test.
  [[nodiscard]] std::vector<execute::Action> validations(const TestSettings& settings,
                                                         const TestCase& test) const;

  /// Why a validator program rejects the input, if one does. Only a stored input's result is
  /// cached.
  [[nodiscard]] std::optional<std::string> validate(const TestSettings& settings,
                                                    const TestCase& test) const;

  /// Why an answer validator rejects the test's answer, if one does.
  [[nodiscard]] std::optional<std::string> validate_answer(const TestSettings& settings,
                                                           const TestCase& test) const;

  /// The reference's answer, in the store. The problem must have a reference.
  [[nodiscard]] execute::Data solve(const TestCase& test, const Evaluator& evaluator) const;

 private:
  [[nodiscard]] std::string role_of(const ProgramSource& source) const;
  [[nodiscard]] execute::Action validation(const Validator& validator, const TestSettings& settings,
                                           const TestCase& test) const;
  [[nodiscard]] std::optional<std::string> read_validation(const Validator& validator,
                                                           std::string_view subject,
                                                           const execute::Action& action,
                                                           const execute::Outcome& outcome) const;
  void require_success(const std::string& role, const language::Program& program,
                       const Judgement& judgement) const;

  const Judging& judging_;
  const Authoring& authoring_;
  Context& context_;
  mutable execute::CachingExecutor cache_;
  Limits limits_;
  mutable OnceMap<language::Program> programs_;
  mutable std::atomic<std::time_t> last_generated_ = 0;
};

}  // namespace judge::evaluate
