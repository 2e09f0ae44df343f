#pragma once

#include "evaluate/context.hpp"
#include "server/storage/problem_repository.hpp"

namespace judge::server {

/// Builds a problem's tests, stores it and lists it. Returns the warnings. An upload may
/// name only its own files. Throws InputError or JudgeError, and then lists nothing.
std::vector<std::string> publish_problem(const fs::path& path, ListedProblem listed,
                                         evaluate::Context& context, ProblemRepository& problems);

}  // namespace judge::server
