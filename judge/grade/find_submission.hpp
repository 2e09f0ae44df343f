#pragma once

#include "grade/grader.hpp"

namespace judge::grade {

/// Returns `given` unless that is null, and else detects it. Throws InputError if the file or
/// folder cannot be read, or has no known language.
[[nodiscard]] const language::Language& find_language(const fs::path& path,
                                                      const language::Languages& languages,
                                                      const language::Language* given);

/// A file or folder that the user named. One of the problem's own is built as the problem says.
[[nodiscard]] Submission find_submission(const fs::path& path, const Problem& problem,
                                         const language::Languages& languages,
                                         const language::Language* given);

using Runnable = std::vector<std::pair<const DeclaredSubmission*, Submission>>;

[[nodiscard]] std::vector<Submission> submissions_of(const Runnable& runnable);

/// The declared submissions that `wanted` picks and that can run here. For each other one that it
/// picks, `skip` is called with the reason.
[[nodiscard]] Runnable runnable_submissions(
    const Problem& problem, evaluate::Context& context,
    const std::function<bool(const DeclaredSubmission&)>& wanted,
    const std::function<void(const DeclaredSubmission&, const std::string&)>& skip);

}  // namespace judge::grade
