#pragma once

#include <vector>

#include "classroom/roster.hpp"
#include "model/gradebook.hpp"
#include "server/contest/contest_state.hpp"
#include "server/storage/submission_repository.hpp"

namespace judge::server {

/// For each contestant and problem, the submission that is graded; null if there is none.
///
/// That is the best, and the latest of equals, or under "attempt: latest" the latest. One without a
/// verdict goes before all but a full score, so that no grade looks settled while it could rise.
[[nodiscard]] std::vector<std::vector<const ContestEntry*>> graded_entries(
    const ContestState& state);

/// From the stored results: nothing is run, so it says what the students were told. With a
/// `roster`, its students come first and in its order. Throws InputError.
[[nodiscard]] Gradebook contest_gradebook(const ContestState& state,
                                          const SubmissionRepository& repository,
                                          const language::Languages& languages,
                                          const classroom::Roster* roster = nullptr);

}  // namespace judge::server
