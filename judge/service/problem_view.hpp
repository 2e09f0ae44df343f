#pragma once

#include "grade/test_set.hpp"
#include "service/catalogue.hpp"
#include "service/statement.hpp"

namespace judge {

/// Fills in the summary and the description: all that a submitter may know of a problem.
void describe_problem(ListedProblem& listed, const Problem& problem, const TestSet& tests,
                      const Statement& statement, const Workshop& workshop);

}  // namespace judge
