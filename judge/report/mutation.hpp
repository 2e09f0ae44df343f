#pragma once

#include <string>

#include "model/mutation_report.hpp"
#include "report/table.hpp"

namespace judge::report {

/// With `verbose`, every mutant is listed.
[[nodiscard]] std::string format_mutation(const MutationReport& report, const Painter& paint,
                                          bool verbose);

[[nodiscard]] std::string mutation_json(const MutationReport& report);

[[nodiscard]] std::string mutation_page(const MutationReport& report);

/// "killed", "hole", ….
[[nodiscard]] std::string_view name_of(MutantStatus status);

}  // namespace judge::report
