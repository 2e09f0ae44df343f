#pragma once

#include <string>
#include <vector>

#include "base/file_writer.hpp"
#include "evaluate/prepare.hpp"
#include "evaluate/test_builder.hpp"
#include "stress/case.hpp"

namespace judge::stress {

struct SavedTest {
  std::string name;  // GROUP/NAME
  fs::path file;     // that was written; empty if the problem already had this input
};

/// Throws an InputError with the fix if tests cannot be added. Call it before a long search.
void require_savable(const Problem& problem);

/// Adds each solved case that the problem lacks as a test named STEM-1, STEM-2 and so on, and
/// returns one entry for each case. The maximum score stays the same, and judge.lock is kept up to
/// date if there is one. `problem` and `tests` are out of date afterwards, so save everything in
/// one call.
std::vector<SavedTest> save_tests(const Problem& problem, const evaluate::TestBuilder& builder,
                                  const evaluate::PreparedProblem& prepared,
                                  const std::vector<Case>& cases, const std::string& stem,
                                  FileTransaction& transaction);

}  // namespace judge::stress
