#pragma once

#include <set>
#include <string>
#include <vector>

#include "classroom/unpacker.hpp"

namespace judge::classroom {

/// A student's source or header, and what it says of other files.
struct Candidate {
  const SubmittedFile* file = nullptr;
  const language::Language* language = nullptr;  // null for a header
  std::string text;
  bool is_wanted = true;  // by the problem's patterns
  bool has_main = false;
  bool has_entry = false;          // the problem's function, if it asks for one, or else a main()
  std::set<std::string> mentions;  // the stems of the files that it includes or imports
  std::set<std::string> definitions;  // its top classes or functions
  std::set<std::string> words;        // all others in it

  [[nodiscard]] fs::path name() const { return file->plain_name; }
  [[nodiscard]] std::string stem() const { return name().stem(); }

  /// Whether any file of its language could be run, so that only imports tell which is meant.
  [[nodiscard]] bool is_script() const;
};

/// Fills in the members from `has_main` on.
void scan_candidate(Candidate& candidate, const Problem& problem);

/// The files that `main` needs, itself first, in the order found.
[[nodiscard]] std::vector<const Candidate*> gather_program(const Candidate& main,
                                                           const std::vector<Candidate>& all);

}  // namespace judge::classroom
