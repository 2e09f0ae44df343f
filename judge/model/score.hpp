#pragma once

#include <vector>

#include "model/problem.hpp"
#include "model/report.hpp"

namespace judge {

/// A report for each group, in which no test has been run yet.
[[nodiscard]] std::vector<GroupReport> blank_groups(const Problem& problem);

/// Whether this result leaves the later tests of its group nothing to change.
[[nodiscard]] bool settles_group(const Group& group, const TestReport& test);

/// Fills in the verdicts and scores of the groups and the submission from its tests. Unless
/// `keep_all`, a result that running the tests one by one would not have produced is dropped
/// first, so that the report is the same for any number of jobs.
void score(const Problem& problem, bool keep_all, SubmissionReport& submission,
           const CustomGrader& grader = {});

}  // namespace judge
