#pragma once

// The table of a whole set, which the terminal and the page both show.

#include <string>
#include <vector>

#include "model/findings.hpp"
#include "model/mutation_report.hpp"
#include "model/set_result.hpp"
#include "report/table.hpp"

namespace judge::report {

struct SetSummary {
  std::vector<std::string> titles;
  std::string alignment;
  std::vector<Row> rows;  // one for each problem: its label, its name, its status and the rest
  std::string total;
};

[[nodiscard]] SetSummary summary_of(const SetResult<Verification>& set);
[[nodiscard]] SetSummary summary_of(const SetResult<MutationReport>& set);

/// "1.2 s", or "over 3 s" for one that was stopped.
[[nodiscard]] std::string format_pace(const Pace& pace);

}  // namespace judge::report
