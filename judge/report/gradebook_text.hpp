#pragma once

#include <string>

#include "model/gradebook.hpp"
#include "report/table.hpp"

namespace judge::report {

/// A class for the terminal: a line for each student, and the summary below.
[[nodiscard]] std::string format_gradebook(const Gradebook& book, const Painter& paint,
                                           bool verbose);

/// What --reuse saved and changed, and the similar pairs. Empty if there is nothing to say.
[[nodiscard]] std::string format_afterword(const Gradebook& book, const Painter& paint,
                                           bool verbose);

}  // namespace judge::report
