#pragma once

#include <string>
#include <vector>

#include "evaluate/prepare.hpp"
#include "formats/draft.hpp"
#include "formats/format.hpp"

namespace judge::formats {

/// A problem with all its data made, on its way into a package that needs nothing else.
struct Export {
  const Problem& problem;
  const evaluate::PreparedProblem& prepared;
  evaluate::Context& context;
  const Draft& draft;
  std::vector<std::string> warnings;

  struct Copy {
    fs::path path;      // in the draft
    std::string entry;  // the main file, if it is a folder
  };

  /// Copies a program into `folder`, with everything that it includes: as one file if it is one.
  [[nodiscard]] Copy copy_program(const ProgramSource& source, const fs::path& folder) const;

  /// Writes NAME.in and NAME.ans.
  void copy_test(const evaluate::TestCase& data, const fs::path& name) const;
};

/// Builds the tests, and writes the whole package into `draft`. Returns the warnings.
[[nodiscard]] std::vector<std::string> export_problem(Problem& problem, const Format& format,
                                                      const std::string& version,
                                                      const Draft& draft,
                                                      evaluate::Context& context);

}  // namespace judge::formats
