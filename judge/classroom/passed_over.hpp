#pragma once

#include <string>
#include <vector>

#include "model/gradebook.hpp"

namespace judge::classroom {

/// What a student handed in beside the program that is graded.
class PassedOver {
 public:
  /// Ignores what is plainly no work, such as a README or a compiler's output. A file `is_unread`
  /// if it was handed in for this problem and could not be looked at as a source.
  void add(const std::string& name, bool is_unread);

  /// Those that may well be the real work: notebooks, other languages, damaged archives.
  [[nodiscard]] const std::vector<std::string>& programs() const { return programs_; }

  /// Why a person must decide, if `graded` earns nothing; empty if nobody must.
  [[nodiscard]] std::string doubt(const SubmissionReport& graded, const std::string& name) const;

  /// Empty if the result leaves no room to wonder about the files.
  [[nodiscard]] std::string note(const SubmissionReport& graded) const;

 private:
  std::vector<std::string> all_;
  std::vector<std::string> programs_;
};

}  // namespace judge::classroom
