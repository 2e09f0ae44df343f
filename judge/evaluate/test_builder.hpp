#pragma once

#include <optional>
#include <string>

#include "base/error.hpp"
#include "evaluate/setter_programs.hpp"
#include "input/coverage.hpp"

namespace judge::evaluate {

/// A validator program rejected every input that was drawn for a random test.
class NoValidDraw : public InputError {
 public:
  using InputError::InputError;
};

/// Lets a random test give up early: once it has spent all that is here. That never changes which
/// input a test gets, only whether it gets one.
struct DrawEffort {
  unsigned draws = 0;  // a large input counts as several
  Duration time{};
};

/// The steps that make one test. They throw InputErrors that do not name it. Thread-safe.
class TestBuilder {
 public:
  /// With `is_afresh`, the problem's programs run even where their outcomes are cached.
  TestBuilder(const Problem& problem, Context& context, bool is_afresh = false)
      : judging_(problem.judging),
        authoring_(problem.authoring),
        store_(context.store),
        programs_(problem, context, is_afresh),
        is_afresh_(is_afresh) {}

  [[nodiscard]] const SetterPrograms& programs() const { return programs_; }

  /// With the input, and with the answer if that is given.
  [[nodiscard]] TestCase gather(const Group& group, const Test& test,
                                const std::optional<DrawEffort>& effort = {}) const;

  /// The same for a sample, with the reference's answer if it has an output and no answer.
  [[nodiscard]] TestCase gather(const ValidationSample& sample, const Evaluator& evaluator) const;
  [[nodiscard]] execute::Data output_of(const ValidationSample& sample) const;

  /// Why the input is not valid, if it is not. A valid one is added to `seen`.
  [[nodiscard]] std::optional<std::string> find_input_fault(const Group& group, const Test& test,
                                                            const TestCase& data,
                                                            input::Coverage* seen = nullptr) const;

  /// Has the reference write an answer that is not given.
  void complete(TestCase& data, const Evaluator& evaluator) const;

  /// How the reference disagrees with the answer, if it does.
  [[nodiscard]] std::optional<std::string> find_disagreement(const TestCase& data,
                                                             const Evaluator& evaluator) const;

 private:
  [[nodiscard]] SetterPrograms::Generated make(const DataSource& source) const;
  [[nodiscard]] execute::Data draw(const RandomDraw& series, const Test& test, TestCase data,
                                   const std::optional<DrawEffort>& effort) const;
  [[nodiscard]] std::optional<std::string> find_described_fault(const Description& description,
                                                                const execute::Data& input,
                                                                input::Coverage* seen) const;

  const Judging& judging_;
  const Authoring& authoring_;
  Store& store_;
  SetterPrograms programs_;
  bool is_afresh_;
};

}  // namespace judge::evaluate
