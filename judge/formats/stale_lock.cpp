#include "formats/stale_lock.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/lock_file.hpp"

namespace judge::formats {

void warn_of_stale_lock(Problem& problem, const evaluate::PreparedProblem& prepared) {
  try {
    const auto recorded = problem.authoring.published_hashes ? problem.authoring.published_hashes
                                                             : read_lock(lock_path(problem));
    const auto changes = recorded ? compare_locks(*recorded, evaluate::lock_of(prepared))
                                  : std::vector<LockDifference>();
    if (changes.empty()) return;
    problem.warnings.push_back(fmt::format(
        "the data differs from {} in {} ({}: {}){}", lock_path(problem).string(),
        count_of(changes.size(), "test"), changes[0].test, changes[0].change,
        problem.authoring.published_hashes ? "" : "; if that is meant, run \"judge generate\""));
  } catch (const InputError& error) {
    problem.warnings.emplace_back(error.what());
  }
}

}  // namespace judge::formats
