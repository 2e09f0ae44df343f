#pragma once

#include "grade/grader.hpp"

namespace judge {

/// Returns `given` unless that is null, and else detects it. Throws InputError if the file or
/// folder cannot be read, or has no known language.
[[nodiscard]] const Language& find_language(const fs::path& path, const Languages& languages,
                                            const Language* given);

/// A file or folder that the user named. One of the problem's own is built as the problem says.
[[nodiscard]] Submission find_submission(const fs::path& path, const Problem& problem,
                                         const Languages& languages, const Language* given);

}  // namespace judge
