#pragma once

#include <functional>

#include "server/api/route.hpp"

// The parameter `wait`.

namespace judge::server {

/// Call it before anything is stored. Throws an HttpError if too many wait already.
void park_if_waiting(const Call& call);

/// At once, unless the call waits: then when the submission is finished, or after a minute.
/// `respond` may outlive the call.
[[nodiscard]] Answer answer_when_ready(
    const Call& call, const SubmissionRecord& record,
    const std::function<http::Response(const SubmissionRecord&)>& respond);

}  // namespace judge::server
