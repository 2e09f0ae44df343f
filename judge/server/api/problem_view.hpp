#pragma once

#include "evaluate/prepare.hpp"
#include "server/storage/problem_repository.hpp"
#include "statement/statement.hpp"

namespace judge {

/// Fills in the summary and the description: all that a submitter may know of a problem.
void describe_problem(ListedProblem& listed, const Problem& problem,
                      const PreparedProblem& prepared, const Statement& statement,
                      const Context& context);

}  // namespace judge
