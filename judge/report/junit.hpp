#pragma once

#include "base/fd.hpp"
#include "model/findings.hpp"
#include "model/gradebook.hpp"
#include "model/mutation_report.hpp"

// JUnit XML. A contestant's or a problem's fault is a failure, and the judge's own an error.

namespace judge::report {

/// A suite for each student and problem, with a case for each test.
void write_gradebook_junit(const Gradebook& book, const ChunkSink& sink);

/// A case for each finding and for each check that has none. Warnings fail only if `is_strict`.
void write_verification_junit(const Verification& verification, bool is_strict,
                              const ChunkSink& sink);

/// A case for each mutant, in which a hole is a failure.
void write_mutation_junit(const MutationReport& report, const ChunkSink& sink);

}  // namespace judge::report
