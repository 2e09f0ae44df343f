#pragma once

#include <string>
#include <vector>

#include "classroom/assignment.hpp"
#include "classroom/unpacker.hpp"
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

/// The program among a student's files, or why there is none.
struct ChosenProgram {
  Work work;           // with whole sources, named from the deepest folder that holds them all
  std::string reason;  // for any other status than kGraded
  const language::Language* language = nullptr;
  std::string shown_path;
  std::vector<std::string> notes;     // on the sources, for a program that is not accepted
  PassedOver passed_over;             // of the files that the exercise wants
  std::vector<SubmittedFile> others;  // that it neither wants nor needs
};

/// Whether it fits one of the exercise's patterns.
[[nodiscard]] bool is_meant_for(const Exercise& exercise, const SubmittedFile& file);

/// Picks one only where a person would not hesitate. With a `language`, others do not count.
[[nodiscard]] ChosenProgram choose_program(std::vector<SubmittedFile> files,
                                           const Exercise& exercise,
                                           const language::Languages& languages,
                                           const language::Language* language);

}  // namespace judge::classroom
