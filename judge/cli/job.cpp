#include "cli/job.hpp"

#include <algorithm>
#include <iterator>

#include "formats/load.hpp"

namespace judge::cli {

Problem open_problem(const Arguments& arguments, Destinations& destinations) {
  Problem problem = formats::load_problem(arguments.operands[0]);
  destinations.protect(problem);
  if (arguments.has("time-limit")) problem.authoring.timing.is_inferred = false;
  return problem;
}

Problem open_problem_with_limits(const Arguments& arguments, Destinations& destinations) {
  Problem problem = open_problem(arguments, destinations);
  problem.judging.limits = limits_from(arguments).applied_to(problem.judging.limits);
  return problem;
}

classroom::Assignment open_assignment(const Arguments& arguments, Destinations& destinations,
                                      classroom::Purpose purpose) {
  classroom::Assignment assignment = classroom::load_assignment(arguments.operands[0], purpose);
  if (!assignment.time_zone.empty()) classroom::set_time_zone(assignment.time_zone);
  if (!assignment.file.empty()) destinations.protect(assignment.file);
  for (classroom::Exercise& exercise : assignment.exercises) {
    if (!exercise.fault.empty()) continue;
    Problem& problem = exercise.problem;
    destinations.protect(problem);
    if (arguments.has("time-limit")) problem.authoring.timing.is_inferred = false;
    problem.judging.limits = limits_from(arguments).applied_to(problem.judging.limits);
  }
  return assignment;
}

std::vector<fs::path> folders_of(const classroom::Assignment& assignment) {
  std::vector<fs::path> folders;
  for (const classroom::Exercise& exercise : assignment.exercises) {
    if (exercise.fault.empty())
      std::ranges::copy(folders_of(exercise.problem), std::back_inserter(folders));
  }
  return folders;
}

}  // namespace judge::cli
