#pragma once

// The steps that the commands on a problem have in common.

#include <utility>
#include <vector>

#include "base/environment.hpp"
#include "classroom/assignment.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "model/problem.hpp"
#include "report/progress_line.hpp"

namespace judge::cli {

/// Loads the first operand, and keeps all that the command writes off its files.
[[nodiscard]] Problem open_problem(const Arguments& arguments, Destinations& destinations);

/// The same, with the options' limits in place of the problem's own, for all of its programs.
[[nodiscard]] Problem open_problem_with_limits(const Arguments& arguments,
                                               Destinations& destinations);

/// The same for an assignment, or a problem as an assignment of one. Sets the time zone.
[[nodiscard]] classroom::Assignment open_assignment(
    const Arguments& arguments, Destinations& destinations,
    classroom::Purpose purpose = classroom::Purpose::kPublish);

/// The folders that hold its problems' data and programs.
[[nodiscard]] std::vector<fs::path> folders_of(const classroom::Assignment& assignment);

/// Calls `job` with a context that shows its progress and hides these folders from programs. The
/// progress line is gone when it returns.
template <typename Job>
auto run_job(const Arguments& arguments, const language::Languages& languages,
             std::vector<fs::path> hidden, const Job& job) {
  report::ProgressLine progress;
  evaluate::Context context(languages, context_options(arguments, std::move(hidden), progress));
  return job(context);
}

/// The same for a job that reads only a problem.
template <typename Job>
auto run_job(const Arguments& arguments, const Problem& problem, const Job& job) {
  return run_job(arguments, language::Languages(config_folder()), folders_of(problem), job);
}

}  // namespace judge::cli
