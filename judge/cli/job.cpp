#include "cli/job.hpp"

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

}  // namespace judge::cli
