#pragma once

#include <string>

#include "model/findings.hpp"
#include "model/gradebook.hpp"
#include "model/mutation_report.hpp"

// Tables that Excel opens as they are: UTF-8 with a BOM, CRLF, and no text that starts a formula.

namespace judge::report {

/// A row for each student, with a column for each group, or for each problem of an assignment.
[[nodiscard]] std::string gradebook_csv(const Gradebook& book);

/// A row for each finding.
[[nodiscard]] std::string verification_csv(const Verification& verification);

/// A row for each mutant.
[[nodiscard]] std::string mutation_csv(const MutationReport& report);

}  // namespace judge::report
