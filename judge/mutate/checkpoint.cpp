#include "mutate/checkpoint.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <stdexcept>

#include "base/serialise.hpp"
#include "input/input.hpp"

namespace judge::mutate {

// fields_of() cannot count an optional of a type that has no linkage, so these have it.

struct InputRecord {
  std::string input;
  std::string answer;
  std::string model;  // the name of the test whose settings it has
};

struct FailureRecord {
  InputRecord test;
  Verdict verdict = Verdict::kWA;
  std::string output;
  std::string message;
};

struct MutantRecord {
  Mutant::State state = Mutant::State::kWaiting;
  std::string killer_digest;
  Verdict verdict = Verdict::kAC;
  unsigned searches = 0;
  std::size_t cases = 0;
  std::size_t inputs_seen = 0;
  std::vector<std::size_t> exposed_by;
  std::optional<FailureRecord> failure;
};

struct RunRecord {
  std::string search_digest;
  std::vector<InputRecord> inputs;
  std::vector<MutantRecord> mutants;
};

namespace {

/// To be raised when the records or the search change, as no digest here covers our own code.
constexpr auto kCheckpointVersion = "mutate 1";

InputRecord record_of(const stress::Case& test) {
  return {test.input, test.answer, test.model != nullptr ? test.model->name : ""};
}

std::string digest_of_description(const Description& description) {
  return description ? input::identity_of(description) : "";
}

std::string digest_of_program(const evaluate::TestBuilder& builder, const ProgramSource& source) {
  try {
    return digest_of(builder.programs().program(source));
  } catch (const std::runtime_error&) {
    return "";  // it cannot be built here, so no search has used it
  }
}

/// All that a search takes its inputs from, or checks them with, besides the tests' data.
std::string digest_of_sources(const Problem& problem, const evaluate::TestBuilder& builder,
                              const std::vector<evaluate::PreparedTest>& tests) {
  std::string bytes = serialise(digest_of_description(problem.authoring.description));
  for (const Validator& validator : problem.authoring.validators)
    bytes += serialise(digest_of_program(builder, validator.source), validator.name,
                       validator.accepts_with_zero);
  std::set<std::string> generators;
  for (const auto& [group, test, data] : tests) {
    bytes += digest_of(group->sample, digest_of_description(group->description),
                       test->settings.validator_arguments);
    if (const auto* call =
            test->made_by ? &*test->made_by : std::get_if<GeneratorCall>(&test->input)) {
      generators.insert(call->generator);
      bytes += digest_of(call->generator, call->arguments, call->unseeded, call->for_search);
    }
    if (const auto* draw = std::get_if<RandomDraw>(&test->input))
      bytes += digest_of(digest_of_description(draw->description));
  }
  for (const auto& [name, source] : problem.authoring.generators) {
    if (generators.contains(name)) bytes += digest_of_program(builder, source);
  }
  return digest_of(bytes);
}

}  // namespace

Checkpoint::Checkpoint(const Problem& problem, const evaluate::PreparedProblem& prepared,
                       const evaluate::TestBuilder& builder, evaluate::Context& context,
                       std::vector<Mutant>& mutants)
    : store_(context.store),
      mutants_(mutants),
      tests_(evaluate::list_tests(problem.judging, prepared.tests)) {
  std::string in_order;
  for (const auto& [group, test, data] : tests_) {
    digests_[test->name] = digest_of(*data);
    in_order += digest_of(test->name, *data);
  }
  std::string changes;
  for (const Mutant& mutant : mutants)
    changes += serialise(mutant.mutation.edits, mutant.mutation.wider_edits);
  key_ = digest_of(std::string(kCheckpointVersion),
                   builder.programs().program(problem.authoring.reference.value()), changes,
                   evaluate::Evaluator(prepared.judging, context).rules(), problem.judging.limits,
                   context.describe_sandbox());
  search_digest_ = digest_of(in_order, digest_of_sources(problem, builder, tests_));
}

const Test* Checkpoint::test_named(const std::string& name) const {
  const auto found =
      std::ranges::find_if(tests_, [&](const auto& test) { return test.test->name == name; });
  return found == tests_.end() ? nullptr : found->test;
}

std::vector<stress::Case> Checkpoint::restore() const {
  const auto run = deserialise<RunRecord>(store_.recall(key_).value_or(""));
  if (!run || run->mutants.size() != mutants_.size()) return {};
  const bool is_same_search = run->search_digest == search_digest_;
  const auto case_of = [&](const InputRecord& record) {
    return stress::Case{record.input, record.answer, test_named(record.model)};
  };
  std::map<std::string, std::string> names;
  for (const auto& [name, digest] : digests_) names.emplace(digest, name);
  for (std::size_t i = 0; i < mutants_.size(); ++i) {
    using enum Mutant::State;
    const MutantRecord& record = run->mutants[i];
    const bool holds = record.state == kKilled ? names.contains(record.killer_digest)
                                               : record.state == kInvalid || is_same_search;
    if (!holds) continue;
    Mutant& mutant = mutants_[i];
    mutant.state = record.state == kUndecided ? kSlow : record.state;
    mutant.is_resumed = record.state >= kInvalid;
    if (record.state == kKilled) mutant.killer = names.at(record.killer_digest);
    mutant.verdict = record.verdict;
    mutant.searches = record.searches;
    mutant.cases = record.cases;
    mutant.inputs_seen = record.inputs_seen;
    mutant.exposed_by = record.exposed_by;
    if (const auto& failure = record.failure)
      mutant.failure = {case_of(failure->test), failure->verdict, failure->output,
                        failure->message};
  }
  std::vector<stress::Case> inputs;
  if (is_same_search) std::ranges::transform(run->inputs, std::back_inserter(inputs), case_of);
  return inputs;
}

void Checkpoint::save(const std::vector<stress::Case>& inputs, bool are_searches_whole) const {
  RunRecord run{search_digest_};
  std::ranges::transform(inputs, std::back_inserter(run.inputs), record_of);
  for (const Mutant& mutant : mutants_) {
    MutantRecord& record = run.mutants.emplace_back(MutantRecord{
        .state = mutant.state,
        .killer_digest = mutant.state == Mutant::State::kKilled ? digests_.at(mutant.killer) : "",
        .verdict = mutant.verdict,
        .searches = are_searches_whole ? mutant.searches : 0,
        .cases = mutant.cases,
        .inputs_seen = mutant.inputs_seen,
        .exposed_by = mutant.exposed_by});
    if (const auto& failure = mutant.failure)
      record.failure = {record_of(failure->test), failure->verdict, failure->output,
                        failure->message};
  }
  store_.remember(key_, serialise(run));
}

}  // namespace judge::mutate
