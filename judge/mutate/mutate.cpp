#include "mutate/mutate.hpp"

#include <algorithm>

#include "formats/load.hpp"
#include "mutate/mutant_scheduler.hpp"
#include "stress/save.hpp"

namespace judge::mutate {
namespace {

/// A survivor gets fewer cases where they cost more. It is a count, so that every run gives the
/// same result.
std::size_t cases_per_survivor(const Problem& problem, Dialect dialect) {
  if (dialect == Dialect::kPython) return problem.judging.function() ? 800 : 240;
  if (dialect == Dialect::kJava) return problem.judging.function() ? 800 : 120;
  return problem.judging.function() ? 4000 : 1000;
}

std::optional<MutantStatus> status_of(Mutant::State state) {
  if (state == Mutant::State::kKilled) return MutantStatus::kKilled;
  if (state == Mutant::State::kHole) return MutantStatus::kHole;
  if (state == Mutant::State::kSurvivor) return MutantStatus::kSurvived;
  if (state == Mutant::State::kInvalid) return MutantStatus::kInvalid;
  return std::nullopt;
}

void add_mutant(MutationReport& report, const Mutant& mutant) {
  const std::optional<MutantStatus> status = status_of(mutant.state);
  if (!status) {
    report.untried += mutant.state == Mutant::State::kDeferred ? 0 : 1;
    return;
  }
  report.resumed += mutant.is_resumed ? 1 : 0;
  report.mutants.push_back(
      {.line = mutant.mutation.line,
       .column = mutant.mutation.column,
       .kind = mutant.mutation.kind,
       .change = mutant.mutation.change,
       .status = *status,
       .test = mutant.killer,
       .verdict = mutant.verdict,
       .proof = mutant.failure ? std::optional(mutant.failure->counterexample()) : std::nullopt,
       .cases = mutant.cases});
}

/// The search varies the tests, so with new ones it goes another way and may find more.
bool reopen_survivors(std::vector<Mutant>& mutants) {
  bool has_any = false;
  for (Mutant& mutant : mutants) {
    mutant.exposed_by.clear();
    mutant.inputs_seen = 0;
    mutant.searches = 0;
    has_any |= mutant.state == Mutant::State::kSurvivor;
  }
  return has_any;
}

}  // namespace

MutationReport mutate(const Problem& problem, const MutateOptions& options,
                      evaluate::Context& context) {
  const MutatedFile file = read_mutated_file(problem, context.languages);
  if (options.saves) {
    stress::require_searchable(problem);
    stress::require_savable(problem);
  }
  MutantCompiler compiler(problem, file, context);
  std::optional<MutantScheduler> scheduler(std::in_place, problem, context, compiler);
  MutationReport report{.about = {.problem = problem.name,
                                  .limits = scheduler->problem().judging.limits,
                                  .has_inferred_limit = problem.authoring.timing.is_inferred,
                                  .warnings = scheduler->problem().warnings,
                                  .sandbox = context.describe_sandbox()},
                        .reference = file.path.filename(),
                        .tests = scheduler->runner().size()};

  const std::size_t cases = cases_per_survivor(problem, file.dialect);
  scheduler->resume(options.time.has_value(), cases);
  auto deadline =
      options.time ? stress::Clock::now() + *options.time : stress::Clock::time_point::max();
  if (options.saves || scheduler->has_work(options.time.has_value()))
    compiler.build_together(scheduler->runner(), deadline);
  // Every run compiles anew, and must not spend all its time on that.
  if (options.time) deadline = std::max(deadline, stress::Clock::now() + *options.time / 2);
  FileTransaction transaction;
  while (true) {
    scheduler->run(deadline, cases);
    if (const auto failure = scheduler->reference_failure())
      report.reference_failure = failure->counterexample();
    const std::vector<std::string> saved =
        options.saves ? scheduler->save(transaction) : std::vector<std::string>();
    report.saved.insert(report.saved.end(), saved.begin(), saved.end());
    if (saved.empty() || options.time || report.reference_failure ||
        !reopen_survivors(compiler.mutants))
      break;
    Problem enlarged = formats::load_problem(problem.origin.path);
    enlarged.judging.limits = report.about.limits;
    enlarged.authoring.timing.is_inferred = false;
    scheduler.emplace(std::move(enlarged), context, compiler);
  }
  transaction.commit();
  for (const Mutant& mutant : compiler.mutants) add_mutant(report, mutant);
  return report;
}

}  // namespace judge::mutate
