#pragma once

#include <atomic>
#include <ctime>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/once_map.hpp"
#include "evaluate/context.hpp"
#include "evaluate/evaluator.hpp"
#include "model/problem.hpp"

namespace judge {

/// A problem's own programs, each compiled on first use. What they produce is cached, and their
/// failures are InputErrors that do not name a test. Thread-safe.
class SetterPrograms {
 public:
  /// The programs that a command is going to need.
  struct Needs {
    bool validators = true;
    bool reference = true;
    bool arbiters = true;
  };

  struct Generated {
    Blob input;
    std::optional<Blob> answer;
  };

  /// With `afresh`, cached results are not used.
  SetterPrograms(const Problem& problem, Context& context, bool afresh);

  /// Compiles these and the generators that tests use, on all jobs.
  void prepare(const Needs& needs) const;

  [[nodiscard]] const Program& program(const ProgramSource& source) const;
  [[nodiscard]] Referee referee() const;

  /// Another `repetition` is cached apart, to show whether the generator repeats itself.
  [[nodiscard]] Generated generate(const GeneratorCall& call, unsigned repetition = 0) const;

  /// Why a validator program rejects the test's input, if one does.
  [[nodiscard]] std::optional<std::string> validate(const TestData& test) const;

  /// The same for another input in that test's place. Nothing is stored.
  [[nodiscard]] std::optional<std::string> validate(const TestData& test,
                                                    std::string_view input) const;

  /// Changes with anything but the input that could change what validate() says.
  [[nodiscard]] std::string identity_of_validators(const TestData& test) const;

  /// The reference's answer. The problem must have a reference.
  [[nodiscard]] Blob solve(const TestData& test, const Referee& referee) const;

  [[nodiscard]] Blob cached(const std::string& key, const std::function<Blob()>& produce) const;

  /// The problem's grader program, if it has one.
  [[nodiscard]] CustomGrader grader() const;

 private:
  [[nodiscard]] std::string role_of(const ProgramSource& source) const;
  [[nodiscard]] Program compile(const ProgramSource& source) const;
  [[nodiscard]] std::string run_validator(const Validator& validator, const TestData& test,
                                          const Fd& input) const;
  [[nodiscard]] std::optional<Blob> recall(const std::string& key) const;

  void require_success(const std::string& role, const Program& program, const RunRequest& request,
                       const RunResult& result) const;

  const Problem& problem_;
  Context& context_;
  bool afresh_;
  Limits limits_;
  mutable OnceMap<Program> programs_;
  mutable std::atomic<std::time_t> last_generated_ = 0;
};

}  // namespace judge
