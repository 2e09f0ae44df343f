#include <array>

#include "base/text.hpp"
#include "report/json_parts.hpp"
#include "report/mutation.hpp"

namespace judge::report {
namespace {

using json_parts::Json;

constexpr std::array kMutantStatusNames{"killed", "hole", "survived", "invalid"};

Json mutant_json(const MutantReport& mutant) {
  Json json{{"line", mutant.line},
            {"column", mutant.column},
            {"kind", mutant.kind},
            {"change", printable(mutant.change)},
            {"status", name_of(mutant.status)}};
  if (mutant.status == MutantStatus::kKilled)
    json.update({{"test", mutant.test}, {"verdict", code_of(mutant.verdict)}});
  if (mutant.status == MutantStatus::kSurvived) json["cases"] = mutant.cases;
  if (mutant.proof) json.update(json_parts::to_json(*mutant.proof));
  return json;
}

}  // namespace

std::string_view name_of(MutantStatus status) {
  return kMutantStatusNames.at(static_cast<std::size_t>(status));
}

std::string mutation_json(const MutationReport& report) {
  Json counts;
  for (std::size_t i = 0; i < kMutantStatusNames.size(); ++i)
    counts[kMutantStatusNames.at(i)] = report.count(static_cast<MutantStatus>(i));
  counts["untried"] = report.untried;
  Json mutants = Json::array();
  for (const MutantReport& mutant : report.mutants) mutants.push_back(mutant_json(mutant));
  const std::optional<double> score = report.score();
  const Json document{
      {"version", json_parts::kVersion},
      {"problem", report.about.problem},
      {"sandbox", json_parts::to_json(report.about.sandbox)},
      {"warnings", report.about.warnings},
      {"reference", printable(report.reference)},
      {"score", score ? Json(*score) : Json()},
      {"counts", counts},
      {"saved", report.saved},
      {"reference_failure",
       report.reference_failure ? json_parts::to_json(*report.reference_failure) : Json()},
      {"mutants", mutants}};
  return json_parts::dump(document);
}

}  // namespace judge::report
