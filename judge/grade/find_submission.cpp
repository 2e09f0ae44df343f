#include "grade/find_submission.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "language/collect.hpp"
#include "language/outputs.hpp"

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
  if (given == nullptr && language::holds_outputs(problem.judging, path, languages)) {
    if (!is_folder(path)) std::ignore = open_user_file(path);
    return {source, &language::outputs_language()};
  }
  if (given != nullptr) return {source, &find_language(path, languages, given)};
  if (!source.language.empty()) return {source, &languages.by_id(source.language)};
  return {source, &language::preferred_language(find_language(path, languages, nullptr),
                                                problem.judging.preferred_languages, languages)};
}

std::vector<Submission> submissions_of(const Runnable& runnable) {
  std::vector<Submission> submissions;
  std::ranges::transform(runnable, std::back_inserter(submissions), &Runnable::value_type::second);
  return submissions;
}

Runnable runnable_submissions(
    const Problem& problem, evaluate::Context& context,
    const std::function<bool(const DeclaredSubmission&)>& wanted,
    const std::function<void(const DeclaredSubmission&, const std::string&)>& skip) {
  Runnable runnable;
  for (const DeclaredSubmission& declared : problem.authoring.submissions) {
    if (!wanted(declared)) continue;
    if (declared.source.language.empty() &&
        language::holds_outputs(problem.judging, declared.source.path, context.languages)) {
      runnable.push_back({&declared, {declared.source, &language::outputs_language()}});
      continue;
    }
    try {
      const language::Language& language =
          language::language_of(declared.source, context.languages);
      context.compiler.require_installed(language);
      runnable.push_back({&declared, {declared.source, &language}});
    } catch (const InputError&) {
      skip(declared, "its language is not known; add it to languages.yaml");
    } catch (const JudgeError& error) {
      skip(declared, error.what());
    }
  }
  return runnable;
}

}  // namespace judge::grade
