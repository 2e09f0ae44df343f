#pragma once

#include "language/language.hpp"
#include "server/contest/contest_state.hpp"
#include "server/storage/submission_repository.hpp"

namespace judge::server {

/// Writes the graded submissions as STUDENT/PROBLEM/FILE, which `judge grade --class` reads.
void write_graded_sources(const ContestState& state, const SubmissionRepository& repository,
                          const language::Languages& languages, const fs::path& folder);

}  // namespace judge::server
