#include "evaluate/test_builder.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "check/function_values.hpp"
#include "evaluate/data_files.hpp"
#include "grade/stored_results.hpp"

namespace judge {

namespace {

constexpr unsigned kMostDraws = 1000;
constexpr Bytes kMostDrawn = 512 * kMiB;
/// A smaller input is checked faster than its result is looked up.
constexpr Bytes kLeastWorthStoring = 64 * kKiB;

}  // namespace

TestBuilder::TestBuilder(const Problem& problem, Context& context, bool afresh)
    : problem_(problem), store_(context.store), programs_(problem, context, afresh) {}

TestData TestBuilder::gather(const Group& group, const Test& test) const {
  TestData data{.points = points_of(problem_.judging, group, test),
                .settings = &test.settings,
                .description = group.description};
  for (const auto& [name, path] : test.settings.files)
    data.files[name] = import_data_file({path, true}, store_);
  const auto [input, answer] = materialise(test.input, data);
  data.input = input;
  data.answer = test.answer ? materialise(*test.answer, data).input : answer.value_or(Blob());
  return data;
}

std::optional<std::string> TestBuilder::find_input_fault(const TestData& data,
                                                         Coverage* seen) const {
  if (auto fault = data.description ? find_described_fault(data, seen) : std::nullopt) return fault;
  if (auto fault = problem_.judging.function() && !data.description
                       ? find_argument_fault(*problem_.judging.function(), open(data.input))
                       : std::nullopt)
    return fault;
  return programs_.validate(data);
}

std::optional<std::string> TestBuilder::find_described_fault(const TestData& data,
                                                             Coverage* seen) const {
  const auto examine = [&] {
    Coverage own;
    const auto fault = judge::find_input_fault(data.description, open(data.input), &own);
    return fault
               ? fmt::format("!line {}, column {}: {}", fault->line, fault->column, fault->message)
               : '+' + own.serialise();
  };
  const std::string outcome =
      data.input.size < kLeastWorthStoring
          ? examine()
          : memoise(store_, "describe" + identity_of(data.description) + data.input.hash, examine);
  if (outcome.starts_with('!')) return outcome.substr(1);
  if (seen != nullptr) seen->merge(Coverage::deserialise(outcome.substr(1)).value_or(Coverage()));
  return std::nullopt;
}

Blob TestBuilder::draw(const RandomDraw& series, const TestData& data) const {
  const std::string key = fmt::format("draw {} {} {} {} {}", series.seed, series.index,
                                      programs_.identity_of_validators(data),
                                      data.identity_of_input(), identity_of(series.description));
  return programs_.cached(sha256_hex(key), [&] {
    Bytes drawn = 0;
    for (unsigned attempt = 0;; ++attempt) {
      const std::string input =
          draw_input(series.description, {series.seed, series.index, attempt});
      const auto complaint = programs_.validate(data, input);
      if (!complaint) return store_.put_text(input);
      if (attempt + 1 < kMostDraws && (drawn += input.size()) < kMostDrawn) continue;
      throw InputError(
          fmt::format("none of {} random inputs is valid; say the rule in \"input\", narrow "
                      "\"random\", or write a generator. Of the last one, {}",
                      attempt + 1, *complaint));
    }
  });
}

void TestBuilder::complete(TestData& data, const Referee& referee) const {
  if (problem_.judging.function() && !problem_.judging.checker)
    require_fit(data.settings->comparer.value_or(problem_.judging.comparer),
                problem_.judging.function()->returns);
  if (data.answer.hash.empty()) {
    data.answer = store_.put_text("");
    if (problem_.authoring.reference && problem_.judging.has_written_answers())
      data.answer = programs_.solve(data, referee);
  }
  // A checker's answer file may hold anything.
  if (data.answer.size > problem_.judging.limits.output && !problem_.judging.output_validator()) {
    throw InputError(fmt::format("the answer exceeds the output limit of {}; raise limits.output",
                                 format_size(problem_.judging.limits.output)));
  }
  if (const auto fault =
          problem_.judging.function()
              ? find_answer_fault(problem_.judging.function()->returns, open(data.answer))
              : std::nullopt) {
    throw InputError(*fault);
  }
}

std::optional<std::string> TestBuilder::find_disagreement(const TestData& data,
                                                          const Referee& referee) const {
  if (!problem_.authoring.reference || !problem_.judging.has_plain_answers()) return std::nullopt;
  const Blob solved = programs_.solve(data, referee);
  if (solved.hash == data.answer.hash) return std::nullopt;
  const CheckResult check = referee.check(data, open(solved));
  if (check.is_fault) throw JudgeError(check.message);
  if (check.accepted) return std::nullopt;
  return "the reference disagrees with the given answer: " + check.message;
}

SetterPrograms::Generated TestBuilder::materialise(const DataSource& source,
                                                   const TestData& data) const {
  if (const auto* series = std::get_if<RandomDraw>(&source)) return {draw(*series, data)};
  if (const auto* text = std::get_if<InlineText>(&source)) return {store_.put_text(text->text)};
  if (const auto* file = std::get_if<DataFile>(&source)) return {import_data_file(*file, store_)};
  return programs_.generate(std::get<GeneratorCall>(source));
}

}  // namespace judge
