#pragma once

#include <vector>

#include "model/problem.hpp"
#include "model/report.hpp"

namespace judge {

/// Makes the tree decide the problem's score. Each group must stand in it once.
void set_grading(Judging& judging, Grading grading);

/// What a part scores if every test passes; kUnbounded if only a program could tell. With
/// `is_scored`, a checker that may give scores does.
[[nodiscard]] double best_score(const Judging& judging, const Grading& part,
                                bool is_scored = false);

/// Grades the results and fills in the groups' scores. Unless `keep_all`, it drops the results
/// that come after a stop. Throws JudgeError.
Mark apply_grading(const Grading& grading, bool keep_all, std::vector<GroupReport>& groups,
                   const CustomGrader& grader);

}  // namespace judge
