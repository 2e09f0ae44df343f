#include "grade/setter_programs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "grade/batch_run.hpp"

namespace judge {
namespace {

constexpr int kIcpcValid = 42;

std::string key_for(std::string_view job, const Program& program,
                    const std::vector<std::string>& inputs) {
  Hasher hasher;
  hasher.add_field(job).add_field(program.identity);
  for (const std::string& input : inputs) hasher.add_field(input);
  return hasher.finish_hex();
}

}  // namespace

struct SetterPrograms::Job {
  const ProgramSource& source;
  std::string role;
  Program& result;
  std::optional<Signature> function;
  std::vector<fs::path> included;
};

SetterPrograms::SetterPrograms(const Problem& problem, Workshop& workshop, bool afresh)
    : problem_(problem),
      workshop_(workshop),
      afresh_(afresh),
      limits_(setter_limits(problem.limits)) {
  std::vector<Job> jobs;
  if (problem.checker) jobs.push_back({problem.checker->source, "the checker", checker_.emplace()});
  if (problem.interactor)
    jobs.push_back({problem.interactor->source, "the interactor", interactor_.emplace()});
  if (problem.reference && problem.has_plain_answers()) {
    jobs.push_back({*problem.reference, "the reference", reference_.emplace(), problem.function,
                    problem.included});
  }
  if (problem.validator) {
    const auto function =
        problem.function ? std::optional(validator_signature(*problem.function)) : std::nullopt;
    jobs.push_back({*problem.validator, "the validator", validator_.emplace(), function});
  }
  for (const Group& group : problem.groups) {
    for (const Test& test : group.tests) {
      const auto* call = std::get_if<GeneratorCall>(&test.input);
      if (call == nullptr || generators_.contains(call->generator)) continue;
      jobs.push_back({problem.generators.at(call->generator), "the generator " + call->generator,
                      generators_[call->generator]});
    }
  }
  std::atomic<std::size_t> done = 0;
  parallel_for(jobs.size(), workshop.jobs, [&](std::size_t index) {
    const Job& job = jobs[index];
    workshop.progress({"compiling", done, jobs.size(), job.role});
    job.result = compile(job);
    ++done;
  });
}

Program SetterPrograms::compile(const Job& job) const {
  const ProgramSource& source = job.source;
  try {
    const Language& language = source.language.empty()
                                   ? detect_language(source.path, workshop_.languages)
                                   : workshop_.languages.by_id(source.language);
    Compilation result = workshop_.compiler.compile(source.path, language, Author::kSetter,
                                                    job.function, job.included);
    if (result.program) return std::move(*result.program);
    throw InputError(
        fmt::format("{} does not compile:\n{}", job.role, trim(result.log.substr(0, 4 * kKiB))));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source.place, error.what()));
  }
}

Blob SetterPrograms::generate(const GeneratorCall& call) const {
  const Program& program = generators_.at(call.generator);
  return cached(key_for("generate", program, call.arguments), [&] {
    const RunRequest request = program.request(limits_, call.arguments);
    const Capture run = workshop_.runner.capture(request);
    const std::string command = call.generator + ' ' + join(call.arguments, " ");
    require_success("the generator command " + quote(trim(command)), program, request, run.result);
    return workshop_.store.put_file(run.output);
  });
}

void SetterPrograms::validate(const Blob& input) const {
  if (!validator_) return;
  std::ignore = cached(key_for("validate", *validator_, {input.hash}), [&] {
    RunRequest request = validator_->request(limits_);
    request.input_file = workshop_.store.path_of(input);
    const Capture run = workshop_.runner.capture(request);
    const Exit exit = run.result.exit;
    if (run.result.exceeded || problem_.function || exit.is_clean()) {
      require_success("the validator", *validator_, request, run.result);
    }
    const std::string output = read_start(run.output, 400);
    if (problem_.function ? trim(output) == "true" : exit.is_clean() || exit.code == kIcpcValid) {
      return input;
    }
    const std::string& errors = run.result.error_tail;
    const std::string said = validator_->with_own_names(
        problem_.function
            ? errors
            : output + errors.substr(errors.size() - std::min<std::size_t>(errors.size(), 400)));
    throw InputError(
        fmt::format("the validator rejects the input ({}){}{}",
                    problem_.function ? "it returned " + std::string(trim(output)) : describe(exit),
                    trim(said).empty() ? "" : ": ", trim(said)));
  });
}

std::optional<Blob> SetterPrograms::solve(const Blob& input) const {
  if (!reference_) return std::nullopt;
  return cached(
      key_for("solve", *reference_, {input.hash, problem_.input_file, problem_.output_file}), [&] {
        RunRequest request = reference_->request(limits_);
        request.limits.output = problem_.limits.output;
        const Capture run = run_on_input(problem_, request, input, workshop_);
        if (run.result.exceeded == Limit::kOutput) {
          throw InputError(
              fmt::format("the reference's answer exceeds the output limit of {}; raise "
                          "limits.output",
                          format_size(problem_.limits.output)));
        }
        require_success("the reference", *reference_, request, run.result);
        return workshop_.store.put_file(run.output);
      });
}

Blob SetterPrograms::cached(const std::string& key, const std::function<Blob()>& produce) const {
  if (const auto known = afresh_ ? std::nullopt : workshop_.store.recall(key)) return *known;
  Blob blob = produce();
  workshop_.store.remember(key, blob);
  return blob;
}

void SetterPrograms::require_success(const std::string& role, const Program& program,
                                     const RunRequest& request, const RunResult& result) const {
  const Judgement judgement = program.judge_unchecked(request, result);
  if (judgement.verdict == Verdict::kAC) return;
  workshop_.compiler.require_working(*program.language);
  throw InputError(fmt::format("{} failed: {}", role, judgement.message));
}

}  // namespace judge
