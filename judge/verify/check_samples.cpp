// Puts the validators and the checker to the inputs and outputs that the setter lists for them.

#include <optional>
#include <string>

#include <fmt/core.h>

#include "base/error.hpp"
#include "verify/checks.hpp"

namespace judge::verify {
namespace {

void check_listed_input(const CheckTarget& target, const ValidationSample& sample,
                        const evaluate::TestCase& data, CheckReport& check) {
  std::optional<std::string> fault;
  try {
    fault = target.builder.find_input_fault({.description = sample.description}, sample.test, data);
  } catch (const InputError& error) {
    fault = error.what();  // a validator that fails on it does not let it through
  }
  if (fault.has_value() != sample.is_valid) return;
  if (fault)
    return check.error("weak-validator", sample.test.name,
                       "this input should be accepted, but " + *fault);
  // Such a package may also have validators that do not run here.
  if (target.problem.authoring.trusts_data)
    return check.warn("weak-validator", sample.test.name,
                      "the validators that run here accept this invalid input");
  check.error("weak-validator", sample.test.name, "this input should be rejected, but is accepted");
}

void check_listed_output(const CheckTarget& target, const evaluate::Evaluator& evaluator,
                         const ValidationSample& sample, const evaluate::TestCase& data,
                         CheckReport& check) {
  const CheckResult result = evaluator.check(data, target.builder.output_of(sample));
  if (!result.is_fault && (result.accepted && result.credit == 1) == sample.is_valid) return;
  check.error("weak-checker", sample.test.name,
              fmt::format("this output should be {}. {}", sample.is_valid ? "accepted" : "rejected",
                          result.message));
}

/// BAPCtools also lets the checker reject such an answer, as an output of its own test.
void check_listed_answer(const CheckTarget& target, const evaluate::Evaluator& evaluator,
                         const ValidationSample& sample, const evaluate::TestCase& data,
                         CheckReport& check) {
  if (target.builder.programs().validate_answer(sample.test.settings, data)) return;
  if (target.problem.judging.checker && !evaluator.check(data, data.answer).accepted) return;
  check.warn("weak-validator", sample.test.name,
             "the answer validators accept this invalid answer");
}

}  // namespace

std::optional<CheckReport> check_samples(const CheckTarget& target,
                                         const evaluate::Evaluator& evaluator) {
  CheckReport check{"listed cases"};
  std::size_t count = 0;
  for (const ValidationSample& sample : target.problem.authoring.validation_samples) {
    if (sample.output && !target.problem.judging.has_plain_answers()) continue;
    ++count;
    evaluate::TestCase data;
    try {
      data = target.builder.gather(sample, evaluator);
    } catch (const InputError& error) {
      if (!sample.output || sample.test.answer) throw;
      check.error("reference-failed", sample.test.name, error.what());
      continue;
    }
    if (sample.output) {
      check_listed_output(target, evaluator, sample, data, check);
    } else if (sample.is_answer) {
      check_listed_answer(target, evaluator, sample, data, check);
    } else {
      check_listed_input(target, sample, data, check);
    }
  }
  if (count == 0) return std::nullopt;
  check.summary = fmt::format("{} of {} judged as listed", count - check.findings.size(), count);
  return check;
}

}  // namespace judge::verify
