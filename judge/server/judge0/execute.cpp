#include "server/judge0/execute.hpp"

#include <chrono>

#include "base/error.hpp"
#include "base/serialise.hpp"
#include "base/text.hpp"
#include "server/judge0/recipe.hpp"
#include "server/judge0/run.hpp"
#include "server/judge0/stored.hpp"

namespace judge::server::judge0 {
namespace {

/// Clients send a source once for each test, so its errors are remembered. Only until the minute
/// is over, since a failure may be the machine's doing.
language::Compilation compile_or_recall(const Recipe& recipe, evaluate::Context& context) {
  const auto minute = std::chrono::floor<std::chrono::minutes>(std::chrono::system_clock::now());
  const std::string key = digest_of(minute.time_since_epoch(), recipe.language.id,
                                    recipe.language.compile, recipe.sources);
  Store& store = context.store;
  if (auto log = store.recall(key)) return {.log = std::move(*log)};
  language::Compilation compilation =
      context.compiler.compile_sources(recipe.sources, recipe.language);
  if (!compilation.program && !compilation.was_stopped) store.remember(key, compilation.log);
  return compilation;
}

/// Judge0's compilers default to C++14, where a global named `data` or `size` is no error. Changes
/// the recipe's language if only that standard will do.
language::Compilation compile_recipe(Recipe& recipe, const Payload& payload,
                                     evaluate::Context& context) {
  language::Compilation first = compile_or_recall(recipe, context);
  const bool names_standard =
      payload.compiler_options.value_or("").find("-std") != std::string::npos;
  if (first.program || first.was_stopped || !recipe.original.is("cpp") || names_standard)
    return first;
  recipe.language = with_options(recipe.language, {"-std=gnu++14"});
  language::Compilation second = compile_or_recall(recipe, context);
  return second.program ? second : first;
}

/// The last run, with the mean time and memory. It stops at the first that is not accepted.
RunStatus run_repeatedly(const Payload& payload, const language::Program& program,
                         const std::string& box, evaluate::Context& context) {
  Duration cpu{};
  Bytes memory = 0;
  for (int runs = 1;; ++runs) {
    RunStatus outcome = run_program(payload, program, box, context);
    Result::Run& run = outcome.result.run.value();
    cpu += run.cpu;
    memory += run.memory;
    if (outcome.verdict == Verdict::kAC && runs < payload.number_of_runs) continue;
    run.cpu = cpu / runs;
    run.memory = memory / runs;
    return outcome;
  }
}

RunStatus compile_and_run(const Payload& payload, evaluate::Context& context) {
  Recipe recipe = recipe_for(payload, context.languages, context.compiler);
  language::Compilation compilation = compile_recipe(recipe, payload, context);
  RunStatus outcome{Verdict::kCE, {.status = StatusId::kCompilationError}};
  if (compilation.program) {
    // The toolchain is tried without the submitter's options before a failure is blamed on them.
    compilation.program->language = &recipe.original;
    outcome = run_repeatedly(payload, *compilation.program, recipe.box, context);
  } else {
    context.compiler.require_working(recipe.original);
  }
  outcome.result.compile_output = std::move(compilation.log);
  return outcome;
}

}  // namespace

Execution execute(const std::string& payload, evaluate::Context& context) {
  const RunStatus outcome = compile_and_run(payload_from(payload), context);
  return {outcome.verdict, stored_form(outcome.result)};
}

std::string failure(const std::string& message) {
  return stored_form(Result{.status = StatusId::kInternalError, .message = message});
}

}  // namespace judge::server::judge0
