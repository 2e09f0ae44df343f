#pragma once

#include <vector>

#include "cli/command.hpp"
#include "grade/grader.hpp"
#include "grade/workshop.hpp"
#include "model/problem.hpp"
#include "report/progress_line.hpp"

namespace judge {

/// The options of a command that runs programs, after its `own`.
[[nodiscard]] std::vector<Option> with_common_options(std::vector<Option> own);

/// --language, --time-limit and --memory-limit, after `own`.
[[nodiscard]] std::vector<Option> with_submission_options(std::vector<Option> own);

/// The last two of those.
[[nodiscard]] std::vector<Option> with_limit_options(std::vector<Option> own);

[[nodiscard]] WorkshopOptions workshop_options(const Arguments& arguments,
                                               std::vector<fs::path> hidden,
                                               ProgressLine& progress);

/// `limits` with the changes that the options ask for.
[[nodiscard]] Limits limits_from(const Arguments& arguments, Limits limits);

/// The language of a submission that must exist.
[[nodiscard]] const Language& language_from(const Arguments& arguments, const fs::path& submission,
                                            const Languages& languages);

/// A file or folder to judge. One of the problem's own is built as the problem says.
[[nodiscard]] Submission submission_from(const Arguments& arguments, const fs::path& path,
                                         const Problem& problem, const Languages& languages);

}  // namespace judge
