#include "mutate/mutate.hpp"

#include "hunt/save.hpp"
#include "load/load.hpp"
#include "mutate/campaign.hpp"

namespace judge {
namespace {

/// Fewer where a case costs more. It is a count, so that every run gives the same result.
std::size_t cases_per_survivor(const Problem& problem, Dialect dialect) {
  if (dialect == Dialect::kPython) return problem.function ? 800 : 240;
  return problem.function ? 4000 : 1000;
}

Counterexample counterexample_of(const hunt::Failure& failure) {
  return {failure.test.input, failure.test.answer, failure.output, failure.verdict,
          failure.message};
}

std::optional<MutantStatus> status_of(Mutant::State state) {
  if (state == Mutant::State::kKilled) return MutantStatus::kKilled;
  if (state == Mutant::State::kHole) return MutantStatus::kHole;
  if (state == Mutant::State::kSurvivor) return MutantStatus::kSurvived;
  if (state == Mutant::State::kInvalid) return MutantStatus::kInvalid;
  return std::nullopt;
}

void add_mutant(MutationReport& report, const Mutation& mutation, const Mutant& mutant) {
  const std::optional<MutantStatus> status = status_of(mutant.state);
  if (!status) {
    report.untried += mutant.state == Mutant::State::kReserve ? 0 : 1;
    return;
  }
  report.mutants.push_back(
      {.line = mutation.line,
       .column = mutation.column,
       .kind = mutation.kind,
       .change = mutation.change,
       .status = *status,
       .test = mutant.killer,
       .verdict = mutant.verdict,
       .proof = mutant.failure ? std::optional(counterexample_of(*mutant.failure)) : std::nullopt,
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

MutationReport mutate(const Problem& problem, const MutateOptions& options, Workshop& workshop) {
  const MutatedFile file = read_mutated_file(problem, workshop.languages);
  if (options.saves) {
    hunt::require_huntable(problem);
    hunt::require_savable(problem);
  }
  const std::vector<Mutation> mutations =
      find_mutations(file.text, file.dialect, problem.function.has_value());
  std::vector<Mutant> mutants;
  mutants.reserve(mutations.size());
  for (const Mutation& mutation : mutations) {
    mutants.push_back(
        {mutants.size(), mutation.is_milder ? Mutant::State::kReserve : Mutant::State::kWaiting});
  }
  MutantForge forge(problem, file, mutations, workshop);
  std::optional<Campaign> campaign(std::in_place, problem, workshop, forge, mutations, mutants);
  MutationReport report{.about = {.problem = problem.name,
                                  .limits = campaign->problem().limits,
                                  .has_inferred_limit = problem.timing.is_inferred,
                                  .warnings = campaign->problem().warnings,
                                  .sandbox = workshop.describe_sandbox()},
                        .reference = file.path.filename(),
                        .tests = campaign->test_count()};

  const auto deadline =
      options.time ? hunt::Clock::now() + *options.time : hunt::Clock::time_point::max();
  campaign->build_shared_binaries(deadline);
  FileTransaction transaction;
  while (true) {
    campaign->run(deadline, cases_per_survivor(problem, file.dialect));
    if (const auto failure = campaign->reference_failure())
      report.reference_failure = counterexample_of(*failure);
    const std::vector<std::string> saved =
        options.saves ? campaign->save(transaction) : std::vector<std::string>();
    report.saved.insert(report.saved.end(), saved.begin(), saved.end());
    if (saved.empty() || options.time || report.reference_failure || !reopen_survivors(mutants))
      break;
    Problem enlarged = load_problem(problem.path);
    enlarged.limits = report.about.limits;
    enlarged.timing.is_inferred = false;
    campaign.emplace(std::move(enlarged), workshop, forge, mutations, mutants);
  }
  transaction.commit();
  for (const Mutant& mutant : mutants) add_mutant(report, mutations[mutant.index], mutant);
  return report;
}

}  // namespace judge
