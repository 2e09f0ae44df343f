#pragma once

#include "report/json_parts.hpp"
#include "server/storage/submission_repository.hpp"

// Every result leaves the server through here.

namespace judge::server {

enum class Visibility {
  kSubmitter,  // of a hidden test, only what is listed as safe: its message quotes its data
  kFull,
};

[[nodiscard]] report::json_parts::Json test_view(report::json_parts::Json test,
                                                 Visibility visibility);

/// Null unless it is finished.
[[nodiscard]] report::json_parts::Json result_view(const SubmissionRecord& record,
                                                   const SubmissionRepository& repository,
                                                   Visibility visibility);

[[nodiscard]] report::json_parts::Json summary_view(const SubmissionRecord& record);
[[nodiscard]] report::json_parts::Json submission_view(const SubmissionRecord& record,
                                                       const SubmissionRepository& repository,
                                                       Visibility visibility);

}  // namespace judge::server
