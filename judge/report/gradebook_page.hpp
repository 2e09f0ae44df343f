#pragma once

#include "base/fd.hpp"
#include "model/findings.hpp"
#include "model/gradebook.hpp"

// The teacher's and the setter's page: one file, which holds its data as JSON and the scripts of
// judge/web/report that show it.

namespace judge::report {

void write_gradebook_page(const Gradebook& book, const ChunkSink& sink);

/// The checks and findings, above the matrix of the declared submissions.
void write_verification_page(const Verification& verification, const ChunkSink& sink);

}  // namespace judge::report
