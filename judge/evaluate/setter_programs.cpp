#include "evaluate/setter_programs.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <set>
#include <thread>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "check/protocol.hpp"
#include "evaluate/batch_kind.hpp"
#include "evaluate/custom_grader.hpp"
#include "evaluate/data_files.hpp"
#include "execute/output_files.hpp"

namespace judge {
namespace {

constexpr int kIcpcValid = 42;
constexpr std::size_t kLongestComplaint = 400;

std::string key_for(std::string_view job, const Program& program, const Limits& limits,
                    const std::vector<std::string>& inputs) {
  return Hasher()
      .add_field(job)
      .add_field(program.identity)
      .add_field(identity_of(run_limits(limits)))
      .add_field(identity_of(inputs))
      .finish_hex();
}

std::vector<std::string> arguments_for(const Validator& validator, const TestSettings& settings) {
  for (const std::string& name : {validator.name, std::string(TestSettings::kEveryValidator)}) {
    if (settings.validator_arguments.contains(name)) return settings.validator_arguments.at(name);
  }
  return {};
}

}  // namespace

SetterPrograms::SetterPrograms(const Problem& problem, Context& context, bool afresh)
    : problem_(problem),
      context_(context),
      afresh_(afresh),
      limits_(setter_limits(problem.judging.limits)) {}

void SetterPrograms::prepare(const Needs& needs) const {
  std::vector<const ProgramSource*> sources;
  if (needs.arbiters && problem_.judging.checker)
    sources.push_back(&problem_.judging.checker->source);
  if (needs.arbiters && problem_.judging.interactor())
    sources.push_back(&problem_.judging.interactor()->source);
  if (needs.arbiters && problem_.judging.grader) sources.push_back(&*problem_.judging.grader);
  if (needs.reference && problem_.authoring.reference)
    sources.push_back(&*problem_.authoring.reference);
  for (const Validator& validator : problem_.authoring.validators) {
    if (needs.validators) sources.push_back(&validator.source);
  }
  std::set<std::string> used;
  for (const Group& group : problem_.judging.groups) {
    for (const Test& test : group.tests) {
      const auto* call = std::get_if<GeneratorCall>(&test.input);
      if (call != nullptr && used.insert(call->generator).second)
        sources.push_back(&problem_.authoring.generators.at(call->generator));
    }
  }
  std::atomic<std::size_t> done = 0;
  parallel_for(sources.size(), context_.jobs, [&](std::size_t index) {
    context_.progress({"compiling", done, sources.size(), role_of(*sources[index])});
    std::ignore = program(*sources[index]);
    ++done;
  });
}

std::string SetterPrograms::role_of(const ProgramSource& source) const {
  if (problem_.judging.checker && &source == &problem_.judging.checker->source)
    return "the checker";
  if (problem_.judging.interactor() && &source == &problem_.judging.interactor()->source)
    return "the interactor";
  if (problem_.judging.grader && &source == &*problem_.judging.grader) return "the grader";
  for (const Validator& validator : problem_.authoring.validators) {
    if (&source == &validator.source)
      return problem_.authoring.validators.size() == 1 ? "the validator"
                                                       : "the validator " + validator.name;
  }
  for (const auto& [name, generator] : problem_.authoring.generators) {
    if (&source == &generator) return "the generator " + name;
  }
  return "the reference";
}

const Program& SetterPrograms::program(const ProgramSource& source) const {
  return programs_.get(fmt::format("{}", fmt::ptr(&source)), [&] { return compile(source); });
}

Program SetterPrograms::compile(const ProgramSource& source) const {
  const bool is_reference =
      problem_.authoring.reference && &source == &*problem_.authoring.reference;
  const bool is_validator =
      std::ranges::any_of(problem_.authoring.validators,
                          [&](const Validator& validator) { return &validator.source == &source; });
  const auto function = is_validator && problem_.judging.function()
                            ? std::optional(validator_signature(*problem_.judging.function()))
                            : std::nullopt;
  try {
    const Language& language = language_of(source, context_.languages);
    Problem rules{.judging = {.environment = problem_.judging.environment},
                  .origin = {problem_.origin.format}};
    if (function) rules.judging.kind = FunctionKind{*function};
    Compilation result =
        context_.compiler.compile_for(is_reference ? problem_ : rules, source, language);
    if (!result.program) {
      result.notes.emplace(result.notes.begin(), trim(result.log.substr(0, 4 * kKiB)));
      throw InputError(
          fmt::format("{} does not compile:\n{}", role_of(source), join(result.notes, "\n")));
    }
    // It would write, or expect, U+FFFD in place of its author's text.
    if (!result.garbled_code.empty())
      throw InputError(fmt::format("{}: {}", role_of(source), result.garbled_code));
    return std::move(*result.program);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source.place, error.what()));
  }
}

Referee SetterPrograms::referee() const {
  const auto compiled = [&](const auto& arbiter) {
    return arbiter ? std::optional(program(arbiter->source)) : std::nullopt;
  };
  return {problem_, context_, compiled(problem_.judging.checker),
          compiled(problem_.judging.interactor())};
}

SetterPrograms::Generated SetterPrograms::generate(const GeneratorCall& call,
                                                   unsigned repetition) const {
  Store& store = context_.store;
  const Program& generator = program(problem_.authoring.generators.at(call.generator));
  const std::optional<Blob> fed =
      call.input ? std::optional(import_data_file(*call.input, store)) : std::nullopt;
  const std::string job = fmt::format("generate {} {} {} {}", repetition, fed.value_or(Blob()).hash,
                                      call.answers_on_stderr, call.output_file);
  const std::string input_key = key_for(job, generator, limits_, call.arguments);
  const std::string answer_key = sha256_hex(input_key + (call.binary_answer ? "bytes" : "lines"));
  const auto known = recall(input_key);
  // Both must come from one run, in case the generator does not repeat itself.
  const auto known_answer = call.answers_on_stderr ? recall(answer_key) : std::nullopt;
  if (known && (known_answer || !call.answers_on_stderr)) return {*known, known_answer};

  // A generator that is seeded by the clock repeats itself within a second.
  while (repetition > 0 && std::time(nullptr) == last_generated_)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  RunRequest request = generator.request(limits_, call.arguments);
  if (fed) request.input_file = store.path_of(*fed);
  if (call.answers_on_stderr) request.streams = Streams::kBoth;
  if (!call.output_file.empty()) request.limits.files = request.limits.output;
  request.return_work_folder = !call.output_file.empty();
  const Fd printed = memory_file();
  const Fd errors = call.answers_on_stderr ? memory_file() : Fd();
  Fd written;
  const RunResult result =
      context_.runner.run(request, {.output = printed.get(), .error_copy = errors.get()},
                          [&](const RunResult&, const Fd& folder) {
                            written = open_artifact(folder, call.output_file);
                          });
  const std::string role =
      "the generator command " + quote(trim(call.generator + ' ' + join(call.arguments, " ")));
  require_success(role, generator, request, result);
  if (repetition == 0) last_generated_ = std::time(nullptr);
  if (!call.output_file.empty() && !written)
    throw InputError(fmt::format("{} wrote no file named {}", role, quote(call.output_file)));
  Generated made{store.put_file(written ? written : printed)};
  if (errors) {
    const Blob answer = store.put_file(errors);
    store.remember(answer_key, made.answer.emplace(
                                   call.binary_answer ? answer : with_whole_lines(answer, store)));
  }
  store.remember(input_key, made.input);
  return made;
}

std::string SetterPrograms::identity_of_validators(const TestData& test) const {
  Hasher hasher;
  for (const Validator& validator : problem_.authoring.validators) {
    const Program& checker = program(validator.source);
    // A complaint names the validator and its file.
    const std::string job = fmt::format("validate {} {} {}", validator.accepts_with_zero,
                                        role_of(validator.source), checker.shown_name);
    hasher.add_field(key_for(job, checker, limits_, arguments_for(validator, *test.settings)));
  }
  return hasher.finish_hex();
}

std::optional<std::string> SetterPrograms::validate(const TestData& test) const {
  if (problem_.authoring.validators.empty()) return std::nullopt;
  Store& store = context_.store;
  const Blob complaint =
      cached(sha256_hex(identity_of_validators(test) + test.identity_of_input()), [&] {
        std::string said;
        for (const Validator& validator : problem_.authoring.validators) {
          if (said.empty()) said = run_validator(validator, test, Fd());
        }
        return store.put_text(said);
      });
  return complaint.size == 0 ? std::nullopt
                             : std::optional(read_whole(open_file(store.path_of(complaint))));
}

std::optional<std::string> SetterPrograms::validate(const TestData& test,
                                                    std::string_view input) const {
  for (const Validator& validator : problem_.authoring.validators) {
    const Fd file = memory_file(input);
    checked(lseek(file.get(), 0, SEEK_SET), "rewind an input");
    if (std::string said = run_validator(validator, test, file); !said.empty()) return said;
  }
  return std::nullopt;
}

/// On `input` if that is open, else on the test's. Empty if it is valid.
std::string SetterPrograms::run_validator(const Validator& validator, const TestData& test,
                                          const Fd& input) const {
  const Program& checker = program(validator.source);
  const std::string role = role_of(validator.source);
  RunRequest request = test.equip(
      checker.request(limits_, arguments_for(validator, *test.settings)), context_.store);
  if (!input) request.input_file = context_.store.path_of(test.input);
  Capture run{.output = memory_file()};
  run.result = context_.runner.run(request, {input.get(), run.output.get()});
  const Exit exit = run.result.exit;
  if (could_not_start(run.result, checker.language->signs)) {
    throw InputError(fmt::format("{} cannot start ({}); mend it, or install what it lacks\n{}",
                                 role, describe(exit),
                                 printable(trim(checker.with_own_names(run.result.error_tail)))));
  }
  if (run.result.exceeded || problem_.judging.function() || exit.is_clean())
    require_success(role, checker, request, run.result);
  const std::string output = read_start(run.output, kLongestComplaint);
  const bool accepts =
      problem_.judging.function()
          ? trim(output) == "true"
          : exit.code == kIcpcValid || (exit.is_clean() && validator.accepts_with_zero);
  if (accepts) return "";
  const std::string& errors = run.result.error_tail;
  const std::string said = checker.with_own_names(
      (problem_.judging.function() ? "" : output) +
      errors.substr(errors.size() - std::min(errors.size(), kLongestComplaint)));
  return fmt::format(
      "{} rejects the input ({}){}{}", role,
      problem_.judging.function() ? "it returned " + std::string(trim(output)) : describe(exit),
      trim(said).empty() ? "" : ": ", trim(said));
}

Blob SetterPrograms::solve(const TestData& test, const Referee& referee) const {
  const Program& reference = program(problem_.authoring.reference.value());
  std::vector<std::string> inputs{
      test.identity_of_input(), problem_.judging.named_files().input_file,
      problem_.judging.named_files().output_file, std::to_string(problem_.judging.limits.output)};
  if (problem_.judging.interactor()) {
    inputs.insert(inputs.end(), {referee.identity(), test.answer.hash,
                                 identity_of(test.settings->checker_arguments)});
  }
  return cached(key_for("solve", reference, limits_, inputs), [&] {
    RunRequest request = reference.request(limits_);
    request.limits.output = problem_.judging.limits.output;
    const Attempt attempt = referee.write_answer(request, test);
    if (attempt.run.exceeded == Limit::kOutput) {
      throw InputError(
          fmt::format("the reference's answer exceeds the output limit of {}; raise limits.output",
                      format_size(problem_.judging.limits.output)));
    }
    if (attempt.check.is_fault) throw JudgeError(attempt.check.message);
    if (attempt.check.accepted || !attempt.check.came_first)
      require_success("the reference", reference, request, attempt.run);
    if (attempt.run.error_tail.ends_with(misplaced_output_note(problem_))) {
      throw InputError(fmt::format("the reference prints its answer; make it write {}",
                                   problem_.judging.named_files().output_file));
    }
    if (!attempt.check.accepted)
      throw InputError("the interactor rejects the reference: " + attempt.check.message);
    return context_.store.put_file(attempt.output);
  });
}

CustomGrader SetterPrograms::grader() const {
  if (!problem_.judging.grader) return {};
  return [&runner = context_.runner, limits = limits_, grader = program(*problem_.judging.grader)](
             const std::vector<std::string>& flags, const std::vector<Mark>& marks) {
    return run_grader(runner, grader, grader.request(limits, flags), marks);
  };
}

std::optional<Blob> SetterPrograms::recall(const std::string& key) const {
  return afresh_ ? std::nullopt : context_.store.recall(key);
}

Blob SetterPrograms::cached(const std::string& key, const std::function<Blob()>& produce) const {
  if (const auto known = recall(key)) return *known;
  Blob blob = produce();
  context_.store.remember(key, blob);
  return blob;
}

void SetterPrograms::require_success(const std::string& role, const Program& program,
                                     const RunRequest& request, const RunResult& result) const {
  const Judgement judgement = program.judge_unchecked(request, result);
  if (judgement.verdict == Verdict::kAC) return;
  context_.compiler.require_working(*program.language);
  throw InputError(fmt::format("{} failed: {}", role, judgement.message));
}

}  // namespace judge
