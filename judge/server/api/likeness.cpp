#include "server/api/likeness.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/serialise.hpp"

namespace judge {
namespace {

using Traits = std::map<std::string, std::string>;  // by what they are of

/// A copy may have other file names.
std::string trait_of(const ProgramSource& source, const Languages& languages) {
  const Language& language = language_of(source, languages);
  const Sources sources = read_sources(source, language);
  std::vector<std::string> hashes;
  for (const auto& file : sources.files) hashes.push_back(sha256_hex(file.second));
  std::ranges::sort(hashes);
  return fmt::format("{} {} {}", language.id, sha256_hex(sources.files.at(sources.main_file)),
                     fmt::join(hashes, " "));
}

Traits traits_of(const Problem& problem, const PreparedProblem& prepared,
                 const Languages& languages) {
  const RunLimits limits = run_limits(problem.judging.limits);
  Traits traits{{"the limits", fmt::format("{} {} {} {} {} {} {}", limits.cpu.count(),
                                           limits.wall.count(), limits.memory, limits.stack,
                                           limits.output, limits.files, limits.threads)}};
  if (problem.judging.checker)
    traits["the checker"] = trait_of(problem.judging.checker->source, languages);
  if (problem.judging.interactor())
    traits["the interactor"] = trait_of(problem.judging.interactor()->source, languages);
  if (problem.judging.grader) traits["the grader"] = trait_of(*problem.judging.grader, languages);
  for (const Inclusion& inclusion : problem.judging.included) {
    for (const auto& [name, text] : inclusion.files)
      traits["the included file " + name] += sha256_hex(inclusion.prelude + text);
  }
  for (std::size_t group = 0; group < prepared.tests.size(); ++group) {
    for (std::size_t i = 0; i < prepared.tests[group].size(); ++i) {
      traits["the test " + problem.judging.groups[group].tests[i].name] +=
          fmt::format("{} {} {}", group, i, digest_of(prepared.tests[group][i]));
    }
  }
  return traits;
}

}  // namespace

void require_alike(const Problem& original, const PreparedProblem& original_tests,
                   const Problem& copy, const PreparedProblem& copy_tests,
                   const Languages& languages) {
  Traits differences;
  std::ranges::set_symmetric_difference(traits_of(original, original_tests, languages),
                                        traits_of(copy, copy_tests, languages),
                                        std::inserter(differences, differences.end()));
  if (!differences.empty()) throw InputError(differences.begin()->first + " would differ");
}

}  // namespace judge
