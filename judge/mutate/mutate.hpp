#pragma once

// Measures a test set by the small bugs that it would let through.
//
// The rules propose mutations of the reference. MutantCompiler builds them, and MutantRunner runs
// each on the tests. For those that pass, HoleFinder searches for an input that shows them wrong.
// MutantScheduler shares out the time among these steps, and Checkpoint keeps their results for the
// next run.

#include <optional>

#include "evaluate/context.hpp"
#include "model/mutation_report.hpp"
#include "model/problem.hpp"

namespace judge::mutate {

struct MutateOptions {
  std::optional<Duration> time;  // from when the tests are built
  bool saves = false;
};

/// Throws InputError if there is no reference in C, C++, Java or Python that passes every test.
[[nodiscard]] MutationReport mutate(const Problem& problem, const MutateOptions& options,
                                    evaluate::Context& context);

}  // namespace judge::mutate
