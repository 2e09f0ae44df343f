#pragma once

#include "server/queue/documents.hpp"
#include "server/storage/submission_repository.hpp"

// Every result leaves the server through here.

namespace judge::server {

enum class Visibility {
  kSubmitter,  // of a hidden test, only what is listed as safe: its message quotes its data
  kFull,
};

[[nodiscard]] Json test_view(Json test, Visibility visibility);

[[nodiscard]] Json summary_view(const SubmissionRecord& record);
/// The summary and the result, which is null unless it is finished.
[[nodiscard]] Json submission_view(const SubmissionRecord& record,
                                   const SubmissionRepository& repository, Visibility visibility);

}  // namespace judge::server
