#pragma once

#include <vector>

#include "model/problem.hpp"
#include "model/report.hpp"

namespace judge {

/// A report for each group, in which no test has been run yet.
[[nodiscard]] std::vector<GroupReport> blank_groups(const Judging& judging);

/// Whether this result lets the groups that need its group be run.
[[nodiscard]] bool passes(const Judging& judging, const TestReport& test);

/// Whether this result leaves the later tests of its group nothing to change.
[[nodiscard]] bool settles_group(const Judging& judging, const Group& group,
                                 const TestReport& test);

/// Where partial credit passes, it is ignored on a test that is worth nothing, and it is the
/// checker's fault in a group that cannot pay in part.
void review_partial_credit(const Judging& judging, const Group& group, const Test& test,
                           TestReport& result);

/// Fills in the verdicts and scores of the groups and the submission from its tests. Unless
/// `keep_all`, a result that running the tests one by one would not have produced is dropped
/// first, so that the report is the same for any number of jobs.
void score(const Judging& judging, bool keep_all, SubmissionReport& submission,
           const CustomGrader& grader = {});

}  // namespace judge
