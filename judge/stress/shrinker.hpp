#pragma once

#include "stress/case_runner.hpp"

namespace judge::stress {

/// Takes one simpler input after another on which the program fails in the same way, until there
/// is none, the effort is spent or the deadline has come. The result is confirmed afresh.
[[nodiscard]] Failure shrink_failure(const Problem& problem, const CaseRunner& runner,
                                     const language::Program& program, Failure failure,
                                     const Search& search);

}  // namespace judge::stress
