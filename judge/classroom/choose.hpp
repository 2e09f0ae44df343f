#pragma once

#include <string>
#include <vector>

#include "classroom/assignment.hpp"
#include "classroom/passed_over.hpp"
#include "classroom/shelf.hpp"

namespace judge {

/// The program among a student's files, or why there is none.
struct Choice {
  Work work;           // with whole sources, named from the deepest folder that holds them all
  std::string reason;  // for any other standing than kGraded
  const Language* language = nullptr;
  std::string shown_path;
  std::vector<std::string> notes;  // on the sources, for a program that is not accepted
  PassedOver passed_over;          // of the files that the task wants
  std::vector<HandedFile> others;  // that it neither wants nor needs
};

/// Whether it fits one of the task's patterns.
[[nodiscard]] bool is_meant_for(const Task& task, const HandedFile& file);

/// Picks one only where a person would not hesitate. With a `language`, others do not count.
[[nodiscard]] Choice choose_program(std::vector<HandedFile> files, const Task& task,
                                    const Languages& languages, const Language* language);

}  // namespace judge
