#pragma once

#include "classroom/grade_students.hpp"
#include "cli/command.hpp"
#include "cli/handouts.hpp"

// The two ways in which `judge grade` fills a gradebook.

namespace judge {

/// For the files and folders among the operands, on one problem.
[[nodiscard]] Gradebook grade_operands(const Arguments& arguments, Assignment& assignment,
                                       const GradebookOptions& options, const Languages& languages,
                                       const Handouts& handouts);

/// For --class, or with each operand as all that one student handed in.
[[nodiscard]] Gradebook grade_class(const Arguments& arguments, Assignment& assignment,
                                    const GradebookOptions& options, const Languages& languages,
                                    const Handouts& handouts);

}  // namespace judge
