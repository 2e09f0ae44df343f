#pragma once

#include "server/api/application.hpp"

namespace judge::server {

/// Reads and checks the request to submit. Throws an HttpError.
[[nodiscard]] NewSubmission read_submission_form(const http::Request& request,
                                                 const Application& app);

}  // namespace judge::server
