#pragma once

// Runs a command on every problem of an assignment.

#include <algorithm>
#include <climits>
#include <cstddef>

#include "base/error.hpp"
#include "cli/job.hpp"
#include "model/set_result.hpp"

namespace judge::cli {

/// Calls `job` with each exercise and the one context, on up to `width` problems at a time. One
/// problem's error does not stop the others.
template <typename Result, typename Job>
SetResult<Result> run_on_set(const Arguments& arguments, classroom::Assignment& assignment,
                             const Job& job, unsigned width = UINT_MAX) {
  SetResult<Result> set{assignment.name};
  for (const classroom::Exercise& exercise : assignment.exercises)
    set.problems.push_back(
        {.label = exercise.label, .name = exercise.name, .error = exercise.fault});
  const auto run_one = [&](std::size_t index, evaluate::Context& context) {
    auto& entry = set.problems[index];
    try {
      if (entry.error.empty()) entry.result = job(assignment.exercises[index], context);
    } catch (const InputError& error) {
      entry.error = error.what();
    } catch (const JudgeError& error) {
      entry.error = error.what();
      entry.is_judge_error = true;
    }
  };
  run_job(arguments, language::Languages(config_folder()), folders_of(assignment),
          [&](evaluate::Context& context) {
            context.pool.for_each(
                set.problems.size(), [&](std::size_t index) { run_one(index, context); }, width);
          });
  return set;
}

/// The gravest that the command would have had on one problem.
template <typename Result>
ExitCode exit_code_of(const SetResult<Result>& set) {
  ExitCode code = kSuccess;
  for (const auto& entry : set.problems) {
    const ExitCode without_result = entry.is_judge_error ? kJudgeError : kBadInput;
    code = std::max(code, !entry.result           ? without_result
                          : entry.result->fails() ? kFault
                                                  : kSuccess);
  }
  return code;
}

}  // namespace judge::cli
