#pragma once

#include "server/api/application.hpp"

namespace judge::server {

/// Checks what a client sends as a submission, or as a trial. Throws an HttpError.
[[nodiscard]] NewSubmission read_submission_form(const Call& call, JobKind kind);

}  // namespace judge::server
