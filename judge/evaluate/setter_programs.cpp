#include "evaluate/setter_programs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <thread>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "check/protocol.hpp"
#include "evaluate/data_files.hpp"
#include "evaluate/kinds.hpp"
#include "execute/output_files.hpp"

namespace judge::evaluate {
namespace {

constexpr int kIcpcValid = 42;
constexpr std::size_t kLongestComplaint = 400;

using ArgumentsByName = std::map<std::string, std::vector<std::string>>;

std::vector<std::string> arguments_for(const Validator& validator, const ArgumentsByName& all) {
  for (const std::string& name : {validator.name, std::string(TestSettings::kEveryValidator)}) {
    if (all.contains(name)) return all.at(name);
  }
  return {};
}

bool is_for(const Validator& validator, const TestSettings& settings) {
  return !validator.is_optional || settings.validator_arguments.contains(validator.name);
}

std::set<int> accepting_codes_of(const Validator& validator) {
  return {validator.accepts_with_zero ? 0 : kIcpcValid, kIcpcValid};
}

std::vector<std::string> arguments_of_retry(const GeneratorCall& call, unsigned retry) {
  std::vector<std::string> arguments = call.unseeded;
  for (std::string& word : arguments)
    word = replace_all(word, "{seed}", std::to_string((call.seed + retry) & 0x7fff'ffff));
  return arguments;
}

/// A test's settings are fixed before it is made, so a generator may only describe it.
void require_only_remarks(const std::string& role, const Yaml& settings) {
  if (settings.is_null()) return;
  for (const Yaml::Entry& entry : settings.entries()) {
    if (is_one_of(entry.key.text(), "hint description full_feedback")) continue;
    throw InputError(fmt::format(
        R"({} writes the setting {}, which judge does not support; list it under "yaml")", role,
        quote(entry.key.text())));
  }
}

}  // namespace

Judging rules_for_tools(const Judging& judging) {
  return {.environment = judging.environment, .compiles_like = judging.compiles_like};
}

language::Program compile_setter_program(const std::string& role, const ProgramSource& source,
                                         const Judging& rules, Context& context) {
  try {
    language::Compilation result = context.compiler.compile_for(
        rules, source, language::language_of(source, context.languages));
    if (!result.program) {
      result.notes.emplace(result.notes.begin(), trim(result.log.substr(0, 4 * kKiB)));
      throw InputError(fmt::format("{} does not compile:\n{}", role, join(result.notes, "\n")));
    }
    // It would write, or expect, U+FFFD in place of its author's text.
    if (!result.garbled_code.empty())
      throw InputError(fmt::format("{}: {}", role, result.garbled_code));
    // Other options can change a runtime's identity hashes, and so the data that a seed gives.
    execute::QuickStart& quick = result.program->start.program.quick;
    if (!quick.options.empty()) quick = {};
    return std::move(*result.program);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source.place, error.what()));
  }
}

SetterPrograms::SetterPrograms(const Problem& problem, Context& context, bool is_afresh)
    : judging_(problem.judging),
      authoring_(problem.authoring),
      context_(context),
      cache_(context.executor, context.store, is_afresh),
      limits_(setter_limits(judging_.limits)) {}

void SetterPrograms::compile(const Needs& needs) const {
  std::vector<const ProgramSource*> sources;
  if (needs.checkers && judging_.checker) sources.push_back(&judging_.checker->source);
  if (needs.checkers && judging_.interactor()) sources.push_back(&judging_.interactor()->source);
  if (needs.checkers && judging_.grader) sources.push_back(&*judging_.grader);
  if (needs.reference && authoring_.reference) sources.push_back(&*authoring_.reference);
  for (const Validator& validator : authoring_.validators) {
    if (needs.validators) sources.push_back(&validator.source);
  }
  for (const Validator& validator : authoring_.answer_validators) {
    if (needs.answer_validators) sources.push_back(&validator.source);
  }
  std::set<std::string> used;
  for (const Group& group : judging_.groups) {
    for (const Test& test : group.tests) {
      const auto* call = std::get_if<GeneratorCall>(&test.input);
      if (call != nullptr && used.insert(call->generator).second)
        sources.push_back(&authoring_.generators.at(call->generator));
    }
  }
  std::atomic<std::size_t> done = 0;
  context_.pool.for_each(sources.size(), [&](std::size_t index) {
    context_.progress({"compiling", done, sources.size(), role_of(*sources[index])});
    std::ignore = program(*sources[index]);
    ++done;
  });
}

std::string SetterPrograms::role_of(const ProgramSource& source) const {
  if (judging_.checker && &source == &judging_.checker->source) return "the checker";
  if (judging_.interactor() && &source == &judging_.interactor()->source) return "the interactor";
  if (judging_.grader && &source == &*judging_.grader) return "the grader";
  for (const Validator& validator : authoring_.validators) {
    if (&source == &validator.source)
      return authoring_.validators.size() == 1 ? "the validator"
                                               : "the validator " + validator.name;
  }
  for (const Validator& validator : authoring_.answer_validators) {
    if (&source == &validator.source) return "the answer validator " + validator.name;
  }
  for (const auto& [name, generator] : authoring_.generators) {
    if (&source == &generator) return "the generator " + name;
  }
  return "the reference";
}

const language::Program& SetterPrograms::program(const ProgramSource& source) const {
  return programs_.get(fmt::format("{}", fmt::ptr(&source)), [&] {
    const bool is_reference = authoring_.reference && &source == &*authoring_.reference;
    const auto is_it = [&](const Validator& validator) { return &validator.source == &source; };
    Judging rules = rules_for_tools(judging_);
    if (judging_.has_validator_functions() && std::ranges::any_of(authoring_.validators, is_it))
      rules.kind = FunctionKind{validator_signature(*judging_.function())};
    return compile_setter_program(role_of(source), source, is_reference ? judging_ : rules,
                                  context_);
  });
}

Limits SetterPrograms::reference_limits() const {
  Limits limits = limits_;
  limits.output = judging_.limits.output;
  return limits;
}

execute::Action SetterPrograms::generation(const GeneratorCall& call,
                                           const std::vector<std::string>& arguments,
                                           const Limits& limits) const {
  execute::Action action =
      program(authoring_.generators.at(call.generator)).action(limits, arguments);
  if (!call.called.empty() && action.command[0].starts_with(sandbox::kProgramFolder))
    action.command.insert(action.command.begin(),
                          {"/bin/bash", "-c", R"(exec -a "$0" "$@")", call.called});
  if (call.input) action.input = import_data_file(*call.input, context_.store);
  for (const auto& [name, path] : call.files)
    action.files[name] = import_data_file({path, true}, context_.store);
  if (call.answers_on_stderr) action.streams = sandbox::Streams::kBoth;
  if (!call.output_file.empty()) action.output_files = {execute::literal_pattern(call.output_file)};
  if (!call.stem.empty())
    action.output_files = {call.stem + ".in", call.stem + ".ans", call.stem + ".yaml"};
  if (!action.output_files.empty()) action.limits.files = action.limits.output;
  return action;
}

std::optional<execute::Data> SetterPrograms::input_of(const GeneratorCall& call,
                                                      const execute::Outcome& outcome) {
  const auto file = outcome.files.find(call.stem.empty() ? call.output_file : call.stem + ".in");
  if (file != outcome.files.end()) return file->second;
  if (!call.output_file.empty()) return std::nullopt;
  if (call.header.empty() && call.footer.empty()) return outcome.output;
  return execute::Data(call.header + outcome.output.read() + call.footer);
}

SetterPrograms::Generated SetterPrograms::generate(const GeneratorCall& call, unsigned repetition,
                                                   const execute::Data& input) const {
  Store& store = context_.store;
  const language::Program& generator = program(authoring_.generators.at(call.generator));
  // A generator that is seeded by the clock repeats itself within a second.
  while (repetition > 0 && std::time(nullptr) == last_generated_)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  execute::Action action;
  execute::Outcome outcome;
  for (unsigned retry = 0;; ++retry) {
    action =
        generation(call, retry == 0 ? call.arguments : arguments_of_retry(call, retry), limits_);
    action.repetition = repetition;
    if (call.solves) action.input = input;
    outcome = cache_.run(action);
    if (retry == call.retries || outcome.run.exceeded || outcome.run.exit.is_clean()) break;
  }
  if (repetition == 0 && !outcome.is_cached) last_generated_ = std::time(nullptr);

  const std::string role = (call.solves ? "the solution " : "the generator command ") +
                           quote(trim(call.generator + ' ' + join(call.arguments, " ")));
  require_success(role, generator, generator.judge_unchecked(action.limits, outcome.run));
  if (const auto file = outcome.files.find(call.stem + ".yaml"); file != outcome.files.end())
    require_only_remarks(role, parse_yaml(file->second.read(kMiB), file->first));
  const std::optional<execute::Data> made = input_of(call, outcome);
  if (!made)
    throw InputError(fmt::format("{} wrote no file named {}", role, quote(call.output_file)));
  Generated generated{made->stored_in(store)};
  if (const auto file = outcome.files.find(call.stem + ".ans"); file != outcome.files.end())
    generated.answer = file->second.stored_in(store);
  if (call.answers_on_stderr)
    generated.answer = call.binary_answer ? outcome.errors.stored_in(store)
                                          : with_whole_lines(outcome.errors, store);
  return generated;
}

execute::Action SetterPrograms::validation(const Validator& validator, const TestSettings& settings,
                                           const TestCase& test) const {
  execute::Action action =
      test.added_to(program(validator.source)
                        .action(limits_, arguments_for(validator, settings.validator_arguments)));
  action.input = test.input;
  action.success_codes = accepting_codes_of(validator);
  return action;
}

std::vector<execute::Action> SetterPrograms::validations(const TestSettings& settings,
                                                         const TestCase& test) const {
  std::vector<execute::Action> actions;
  for (const Validator& validator : authoring_.validators) {
    if (is_for(validator, settings)) actions.push_back(validation(validator, settings, test));
  }
  return actions;
}

std::optional<std::string> SetterPrograms::validate(const TestSettings& settings,
                                                    const TestCase& test) const {
  execute::Executor& executor = test.input.path().empty() ? context_.executor : cache_;
  for (const Validator& validator : authoring_.validators) {
    if (!is_for(validator, settings)) continue;
    const execute::Action action = validation(validator, settings, test);
    if (auto complaint = read_validation(validator, "input", action, executor.run(action)))
      return complaint;
  }
  return std::nullopt;
}

std::optional<std::string> SetterPrograms::validate_answer(const TestSettings& settings,
                                                           const TestCase& test) const {
  for (const Validator& validator : authoring_.answer_validators) {
    std::vector<std::string> arguments =
        arguments_for(validator, settings.answer_validator_arguments);
    arguments.insert(arguments.begin(), "testcase.in");
    execute::Action action = program(validator.source).action(limits_, arguments);
    action.files["testcase.in"] = test.input;
    action.input = test.answer;
    action.success_codes = accepting_codes_of(validator);
    if (auto complaint = read_validation(validator, "answer", action, cache_.run(action)))
      return complaint;
  }
  return std::nullopt;
}

std::optional<std::string> SetterPrograms::read_validation(const Validator& validator,
                                                           std::string_view subject,
                                                           const execute::Action& action,
                                                           const execute::Outcome& outcome) const {
  const language::Program& compiled = program(validator.source);
  const std::string role = role_of(validator.source);
  const RunResult& run = outcome.run;
  if (check::could_not_start(run, compiled.language->signs)) {
    throw InputError(fmt::format("{} cannot start ({}); fix it, or install what it lacks\n{}", role,
                                 describe(run.exit),
                                 printable(trim(compiled.with_own_names(run.error_tail)))));
  }
  const bool is_function = compiled.is_function;
  if (run.exceeded || is_function || run.exit.is_clean())
    require_success(role, compiled, compiled.judge_unchecked(action.limits, run));
  const std::string output = outcome.output.read(kLongestComplaint);
  if (is_function ? trim(output) == "true" : action.succeeded(run)) return std::nullopt;
  const std::string& errors = run.error_tail;
  const std::string said = compiled.with_own_names(
      (is_function ? "" : output) +
      errors.substr(errors.size() - std::min(errors.size(), kLongestComplaint)));
  return fmt::format("{} rejects the {} ({}){}{}", role, subject,
                     is_function ? "it returned " + std::string(trim(output)) : describe(run.exit),
                     trim(said).empty() ? "" : ": ", trim(said));
}

execute::Data SetterPrograms::solve(const TestCase& test, const Evaluator& evaluator) const {
  const language::Program& reference = program(authoring_.reference.value());
  const Evaluation result = evaluator.solve(reference, test, {reference_limits()});
  if (result.run.exceeded == Limit::kOutput) {
    throw InputError(
        fmt::format("the reference's answer exceeds the output limit of {}; raise limits.output",
                    format_size(judging_.limits.output)));
  }
  if (result.check.is_fault) throw JudgeError(result.check.message);
  if (!result.check.accepted && result.judgement.verdict == Verdict::kWA && !judging_.function())
    throw InputError("the interactor rejects the reference: " + result.check.message);
  require_success("the reference", reference, result.judgement);
  const BatchKind& files = judging_.named_files();
  if (result.run.error_tail.ends_with(misplaced_output_note(files)))
    throw InputError("the reference prints its answer; make it write " + files.output_file);
  return result.output.stored_in(context_.store);
}

void SetterPrograms::require_success(const std::string& role, const language::Program& program,
                                     const Judgement& judgement) const {
  if (judgement.verdict == Verdict::kAC) return;
  context_.compiler.require_working(*program.language);
  throw InputError(fmt::format("{} failed: {}", role, judgement.message));
}

}  // namespace judge::evaluate
