#pragma once

#include "evaluate/prepare.hpp"

namespace judge {

/// Throws an InputError that names the first thing in which `copy` could judge otherwise than
/// `original`: its limits, a test, a program that rules, or the files added to solutions.
void require_alike(const Problem& original, const PreparedProblem& original_tests,
                   const Problem& copy, const PreparedProblem& copy_tests,
                   const Languages& languages);

}  // namespace judge
