#pragma once

// What each command prints for a person.

#include <string>

#include "model/findings.hpp"
#include "model/generation.hpp"
#include "model/gradebook.hpp"
#include "model/health.hpp"
#include "model/mutation_report.hpp"
#include "model/set_result.hpp"
#include "model/stress_report.hpp"

namespace judge::report {

/// Its length does not grow with the number of tests, unless `verbose` asks for a row for each, and
/// for the compiler's warnings.
[[nodiscard]] std::string format_report(const Report& report, bool verbose);

/// A line for each student of a class, and the summary below.
[[nodiscard]] std::string format_gradebook(const Gradebook& book, bool verbose);

/// What --reuse saved and changed, and the similar pairs. Empty if there is nothing to say.
[[nodiscard]] std::string format_afterword(const Gradebook& book, bool verbose);

/// Unless `verbose`, it shows five findings of a kind.
[[nodiscard]] std::string format_verification(const Verification& verification, bool verbose);

/// The same findings alone, after an empty line. Nothing if there are none.
[[nodiscard]] std::string format_findings(const Verification& verification, bool verbose);

/// With `verbose`, every mutant is listed.
[[nodiscard]] std::string format_mutation(const MutationReport& report, bool verbose);

[[nodiscard]] std::string format_stress(const StressReport& report);
[[nodiscard]] std::string format_generation(const Generation& result);
[[nodiscard]] std::string format_health(const Health& health);

/// One table, and below it what needs a look in each problem, or with `verbose` its whole report.
[[nodiscard]] std::string format_set(const SetResult<Verification>& set, bool verbose);
[[nodiscard]] std::string format_set(const SetResult<MutationReport>& set, bool verbose);
[[nodiscard]] std::string format_set(const SetResult<Generation>& set);

}  // namespace judge::report
