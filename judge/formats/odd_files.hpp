#pragma once

#include <string>

#include "base/error.hpp"
#include "model/problem.hpp"

namespace judge {

/// Calls `read` for a part of a package that grading does not need, such as an example solution.
/// If that is faulty, it is left out with a warning.
template <typename Read>
void unless_odd(Problem& problem, const Read& read) {
  try {
    read();
  } catch (const InputError& error) {
    problem.warnings.push_back(std::string(error.what()) + " (this program is left out)");
  }
}

}  // namespace judge
