#include "grade/find_submission.hpp"

#include <tuple>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "language/collect.hpp"

namespace judge::grade {

const language::Language& find_language(const fs::path& path, const language::Languages& languages,
                                        const language::Language* given) {
  if (!is_folder(path)) std::ignore = open_user_file(path);
  try {
    return given != nullptr ? *given : language::detect_language(path, languages);
  } catch (const InputError& unknown) {
    throw InputError(fmt::format("{} with --language", unknown.what()));
  }
}

Submission find_submission(const fs::path& path, const Problem& problem,
                           const language::Languages& languages, const language::Language* given) {
  ProgramSource source{.author = Author::kContestant};
  std::error_code missing;
  for (const DeclaredSubmission& declared : problem.authoring.submissions) {
    if (fs::equivalent(declared.source.path, path, missing)) source = declared.source;
  }
  source.path = path;
  source.is_reference = false;
  const bool is_stated = !source.language.empty() && given == nullptr;
  return {source,
          is_stated ? &languages.by_id(source.language) : &find_language(path, languages, given)};
}

}  // namespace judge::grade
