#pragma once

// What a contest has hidden must not come to light because its file is edited or another is served.

#include <string>
#include <utility>
#include <vector>

#include "server/contest/plan.hpp"
#include "server/storage/database.hpp"
#include "server/storage/record.hpp"

namespace judge::server {

/// For the server that runs the plan. A freeze that has begun is put back to when it did, unless
/// the plan gives it another length or starts after it.
void store_rules(Database& database, ContestPlan& plan, Timestamp now);

/// Whether it was sent to a contest that hid its results, and that has not been thawed.
[[nodiscard]] bool awaits_thaw(Database& database, const SubmissionRecord& record, Timestamp now);

/// The id and the start of each contest that hides its results and is over.
[[nodiscard]] std::vector<std::pair<std::string, Timestamp>> unthawed_exams(Database& database,
                                                                            Timestamp now);

}  // namespace judge::server
