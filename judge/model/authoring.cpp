#include "model/authoring.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"

namespace judge {

bool can_validate(const Problem& problem) {
  return problem.authoring.description || !problem.authoring.validators.empty();
}

void declare_reference(Problem& problem) {
  if (!problem.authoring.reference) return;
  std::error_code ignored;
  const auto is_reference = [&](const DeclaredSubmission& declared) {
    return std::filesystem::equivalent(declared.source.path, problem.authoring.reference->path,
                                       ignored);
  };
  if (std::ranges::any_of(problem.authoring.submissions, is_reference)) return;
  problem.authoring.submissions.insert(
      problem.authoring.submissions.begin(),
      {printable(problem.authoring.reference->path.filename().string()),
       *problem.authoring.reference,
       {expect_verdict({Verdict::kAC})}});
}

}  // namespace judge
