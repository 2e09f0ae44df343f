#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"
#include "report/set_summary.hpp"

namespace judge::report {

/// The page of a whole set: its table, whose rows lead to a section each. `bodies` are their HTML.
void write_set_page(const std::string& name, const SetSummary& summary,
                    const std::vector<std::string>& bodies, const ChunkSink& sink);

}  // namespace judge::report
