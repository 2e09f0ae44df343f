#pragma once

#include "evaluate/prepare.hpp"
#include "server/storage/problem_repository.hpp"
#include "statement/statement.hpp"

namespace judge::server {

/// Fills in the summary and the description: all that a submitter may know of a problem.
void describe_problem(ListedProblem& listed, const Problem& problem,
                      const evaluate::PreparedProblem& prepared,
                      const statement::Statement& statement, const evaluate::Context& context);

}  // namespace judge::server
