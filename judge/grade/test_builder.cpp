#include "grade/test_builder.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "check/function_values.hpp"
#include "grade/data_files.hpp"

namespace judge {

TestBuilder::TestBuilder(const Problem& problem, Workshop& workshop, bool afresh)
    : problem_(problem), store_(workshop.store), programs_(problem, workshop, afresh) {}

TestData TestBuilder::gather(const Group& group, const Test& test) const {
  const auto [input, answer] = materialise(test.input);
  TestData data{input, test.answer ? materialise(*test.answer).input : answer.value_or(Blob()),
                points_of(problem_, group, test), &test.settings};
  for (const auto& [name, path] : test.settings.files)
    data.files[name] = import_data_file({path, true}, store_);
  return data;
}

std::optional<std::string> TestBuilder::find_input_fault(const TestData& data) const {
  if (auto fault = problem_.function ? find_argument_fault(*problem_.function, open(data.input))
                                     : std::nullopt)
    return fault;
  return programs_.validate(data);
}

void TestBuilder::complete(TestData& data, const Referee& referee) const {
  if (data.answer.hash.empty()) {
    data.answer = store_.put_text("");
    if (problem_.reference && problem_.has_written_answers())
      data.answer = programs_.solve(data, referee);
  }
  // A checker's answer file may hold anything.
  if (data.answer.size > problem_.limits.output && !problem_.checker && !problem_.interactor) {
    throw InputError(fmt::format("the answer exceeds the output limit of {}; raise limits.output",
                                 format_size(problem_.limits.output)));
  }
  if (const auto fault = problem_.function
                             ? find_answer_fault(problem_.function->returns, open(data.answer))
                             : std::nullopt) {
    throw InputError(*fault);
  }
}

std::optional<std::string> TestBuilder::find_disagreement(const TestData& data,
                                                          const Referee& referee) const {
  if (!problem_.reference || !problem_.has_plain_answers()) return std::nullopt;
  const Blob solved = programs_.solve(data, referee);
  if (solved.hash == data.answer.hash) return std::nullopt;
  const CheckResult check = referee.check(data, open(solved));
  if (check.is_fault) throw JudgeError(check.message);
  if (check.accepted) return std::nullopt;
  return "the reference disagrees with the given answer: " + check.message;
}

SetterPrograms::Generated TestBuilder::materialise(const DataSource& source) const {
  if (const auto* text = std::get_if<InlineText>(&source)) return {store_.put_text(text->text)};
  if (const auto* file = std::get_if<DataFile>(&source)) return {import_data_file(*file, store_)};
  return programs_.generate(std::get<GeneratorCall>(source));
}

}  // namespace judge
