#pragma once

#include <optional>
#include <string>

#include "evaluate/evaluator.hpp"
#include "grade/grader.hpp"
#include "server/queue/job.hpp"

// A trial runs a program on the samples or on its author's own input. It meets no hidden test and
// earns nothing.

namespace judge::server {

/// As many as a problem's description shows.
inline constexpr std::size_t kMostSamplesShown = 20;

/// Without `input`, on the samples, until one takes too long. Call it on one of the pool's cores.
[[nodiscard]] JobResult run_trial(const grade::Submission& submission,
                                  const std::optional<std::string>& input,
                                  const evaluate::PreparedProblem& problem,
                                  const evaluate::Evaluator& evaluator, evaluate::Context& context);

[[nodiscard]] JobResult failed_trial(const std::string& message);

}  // namespace judge::server
