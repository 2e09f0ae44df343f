#include <algorithm>

#include "base/error.hpp"
#include "grade/grader.hpp"

namespace judge::grade {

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
