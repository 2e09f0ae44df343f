#pragma once

#include <string>
#include <vector>

#include "evaluate/context.hpp"
#include "model/findings.hpp"
#include "model/problem.hpp"

namespace judge::verify {

/// Checks the problem's own inputs.
[[nodiscard]] Verification validate_tests(Problem problem, evaluate::Context& context);

/// Checks files as if they were tests of the group, or of the problem as a whole if that is empty.
[[nodiscard]] Verification validate_files(Problem problem, const std::vector<fs::path>& files,
                                          const std::string& group, evaluate::Context& context);

/// The setter's whole check. Every run is stored, so only what has changed is done again.
[[nodiscard]] Verification verify(Problem problem, evaluate::Context& context);

}  // namespace judge::verify
