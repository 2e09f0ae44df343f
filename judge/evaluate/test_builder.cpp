#include "evaluate/test_builder.hpp"

#include <chrono>
#include <set>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/serialise.hpp"
#include "check/function_inputs.hpp"
#include "check/function_values.hpp"
#include "check/pasted.hpp"
#include "evaluate/data_files.hpp"
#include "input/input.hpp"

namespace judge::evaluate {
namespace {

constexpr unsigned kMostDraws = 1000;
constexpr Bytes kMostDrawn = 512 * kMiB;
/// A smaller input is checked faster than its result is looked up.
constexpr Bytes kLeastWorthStoring = 64 * kKiB;

struct DescriptionCheck {
  std::optional<std::string> fault;
  std::vector<std::string> coverage;
};

/// By a person, who may have pasted it from a statement.
bool is_typed(const DataSource& source) {
  return std::holds_alternative<InlineText>(source) || std::holds_alternative<DataFile>(source);
}

}  // namespace

TestCase TestBuilder::gather(const Group& group, const Test& test,
                             const std::optional<DrawEffort>& effort) const {
  TestCase data{.points = points_of(judging_, group, test),
                .arguments = test.settings.arguments,
                .checker_arguments = test.settings.checker_arguments,
                .comparer = test.settings.comparer};
  if (judging_.is_output_only()) {
    data.output_name = test.name;
    data.is_output_optional = group.sample && (judging_.pass_fail || group.points == 0);
  }
  for (const auto& [name, path] : test.settings.files)
    data.files[name] = import_data_file({path, true}, store_);
  const auto* series = std::get_if<RandomDraw>(&test.input);
  const auto [input, answer] = series != nullptr
                                   ? SetterPrograms::Generated{draw(*series, test, data, effort)}
                                   : make(test.input);
  data.input = input;
  const auto* solver = test.answer ? std::get_if<GeneratorCall>(&*test.answer) : nullptr;
  if (solver != nullptr && solver->solves) {
    data.answer = answer.is_set() ? answer : programs_.generate(*solver, 0, input).input;
  } else {
    data.answer = test.answer ? make(*test.answer).input : answer;
  }
  const Signature* function = judging_.function();
  if (function && is_typed(test.input))
    data.input = execute::Data(
        store_, store_.put_text(check::input_from_statement(*function, data.input.read())));
  if (function && test.answer && is_typed(*test.answer))
    data.answer = execute::Data(
        store_, store_.put_text(check::answer_from_statement(*function, data.answer.read())));
  return data;
}

TestCase TestBuilder::gather(const ValidationSample& sample, const Evaluator& evaluator) const {
  TestCase data = gather(judging_.groups.back(), sample.test);
  if (sample.output && !data.answer.is_set()) complete(data, evaluator);
  return data;
}

execute::Data TestBuilder::output_of(const ValidationSample& sample) const {
  return make(sample.output.value()).input;
}

SetterPrograms::Generated TestBuilder::make(const DataSource& source) const {
  if (const auto* text = std::get_if<InlineText>(&source))
    return {execute::Data(store_, store_.put_text(text->text))};
  if (const auto* file = std::get_if<DataFile>(&source)) return {import_data_file(*file, store_)};
  return programs_.generate(std::get<GeneratorCall>(source));
}

execute::Data TestBuilder::draw(const RandomDraw& series, const Test& test, TestCase data,
                                const std::optional<DrawEffort>& effort) const {
  const std::string key = digest_of(input::identity_of(series.description), series.seed,
                                    series.index, programs_.validations(test.settings, data));
  if (auto known = is_afresh_ ? std::nullopt : recall_data(store_, key)) return std::move(*known);
  const auto start = std::chrono::steady_clock::now();
  Bytes drawn = 0;
  std::set<std::string> rejected;  // small sizes allow few inputs, which come again and again
  std::optional<std::string> complaint;
  for (unsigned attempt = 0;; ++attempt) {
    data.input =
        execute::Data(input::draw_input(series.description, {series.seed, series.index, attempt}));
    if (rejected.empty() || !rejected.contains(data.input.hash()))
      complaint = programs_.validate(test.settings, data);
    if (!complaint) break;
    rejected.insert(data.input.hash());
    drawn += data.input.size();
    const bool is_last = attempt + 1 == kMostDraws || drawn >= kMostDrawn;
    const bool gives_up = effort && attempt + 1 + drawn / kMiB >= effort->draws &&
                          std::chrono::steady_clock::now() - start >= effort->time;
    if (!is_last && !gives_up) continue;
    throw NoValidDraw(
        fmt::format("none of {} random inputs is valid; say the rule in \"input\", narrow "
                    "\"random\", or write a generator. Of the last one, {}",
                    attempt + 1, *complaint));
  }
  execute::Data input = data.input.stored_in(store_);
  remember_data(store_, key, input);
  return input;
}

std::optional<std::string> TestBuilder::find_input_fault(const Group& group, const Test& test,
                                                         const TestCase& data,
                                                         input::Coverage* seen) const {
  std::optional<std::string> fault;
  if (group.description) {
    fault = find_described_fault(group.description, data.input, seen);
  } else if (judging_.function()) {
    fault = check::find_argument_fault(*judging_.function(), data.input.open());
  }
  return fault ? fault : programs_.validate(test.settings, data);
}

std::optional<std::string> TestBuilder::find_described_fault(const Description& description,
                                                             const execute::Data& input,
                                                             input::Coverage* seen) const {
  const std::string key =
      input.size() < kLeastWorthStoring ? "" : digest_of(input::identity_of(description), input);
  auto check = deserialise<DescriptionCheck>(key.empty() ? "" : store_.recall(key).value_or(""));
  if (!check) {
    input::Coverage own;
    const auto fault = input::find_input_fault(description, input.open(), &own);
    check.emplace().coverage.assign(own.begin(), own.end());
    if (fault)
      check->fault =
          fmt::format("line {}, column {}: {}", fault->line, fault->column, fault->message);
    if (!key.empty()) store_.remember(key, serialise(*check));
  }
  if (seen != nullptr) seen->insert(check->coverage.begin(), check->coverage.end());
  return check->fault;
}

void TestBuilder::complete(TestCase& data, const Evaluator& evaluator) const {
  const Signature* function = judging_.function();
  if (function && !judging_.checker)
    check::require_fit(data.comparer.value_or(judging_.comparer), function->result());
  if (!data.answer.is_set()) {
    if (!authoring_.reference && judging_.has_plain_answers() && !judging_.checker)
      throw InputError("it has no answer, and there is no right solution to write one; add either");
    data.answer = authoring_.reference && judging_.has_written_answers()
                      ? programs_.solve(data, evaluator)
                      : data.answer.stored_in(store_);
  }
  // A checker's answer file may hold anything.
  if (data.answer.size() > judging_.limits.output && !judging_.output_validator()) {
    throw InputError(fmt::format("the answer exceeds the output limit of {}; raise limits.output",
                                 format_size(judging_.limits.output)));
  }
  if (!function) return;
  const ValueType type = check::answer_type(*function, data.input.open());
  if (auto fault = check::find_answer_fault(type, data.answer.open())) throw InputError(*fault);
}

std::optional<std::string> TestBuilder::find_disagreement(const TestCase& data,
                                                          const Evaluator& evaluator) const {
  if (!authoring_.reference || !judging_.has_plain_answers()) return std::nullopt;
  const execute::Data solved = programs_.solve(data, evaluator);
  if (solved.hash() == data.answer.hash()) return std::nullopt;
  const CheckResult check = evaluator.check(data, solved);
  if (check.is_fault) throw JudgeError(check.message);
  if (check.accepted) return std::nullopt;
  return "the reference disagrees with the given answer: " + check.message;
}

}  // namespace judge::evaluate
