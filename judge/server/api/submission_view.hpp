#pragma once

#include "server/api/application.hpp"

// Every result leaves the server through here.

namespace judge::server {

enum class Visibility {
  kSubmitter,  // of a hidden test, only what is listed as safe: its message quotes its data
  kFull,
  kWithheld,  // nothing that depends on a hidden test
};

/// What the caller gets of that submission, having asked for `wanted`.
[[nodiscard]] Visibility visibility_within_contest(const Call& call, const SubmissionRecord& record,
                                                   Visibility wanted);

[[nodiscard]] Json test_view(Json test, Visibility visibility);

[[nodiscard]] Json summary_view(const SubmissionRecord& record, const Application& app,
                                Visibility visibility);
/// The summary and the result, which is null unless it is finished.
[[nodiscard]] Json submission_view(const SubmissionRecord& record, const Application& app,
                                   Visibility visibility);

[[nodiscard]] Json trial_view(const SubmissionRecord& record, const Application& app);

}  // namespace judge::server
