#pragma once

#include <string>
#include <vector>

#include "classroom/assignment.hpp"
#include "classroom/passed_over.hpp"
#include "classroom/unpacker.hpp"

namespace judge::classroom {

/// The program among a student's files, or why there is none.
struct ChosenProgram {
  Work work;           // with whole sources, named from the deepest folder that holds them all
  std::string reason;  // for any other standing than kGraded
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
