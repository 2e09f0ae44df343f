#pragma once

#include "server/api/submission_service.hpp"
#include "server/api/submission_view.hpp"
#include "server/http/message.hpp"

namespace judge::server {

/// The id of the event that carries the result of that run.
[[nodiscard]] std::string result_event_id(const SubmissionRecord& record);

/// Begins the reply, and returns a watcher that continues it with server-sent events.
[[nodiscard]] SubmissionWatcher stream_events(const std::shared_ptr<http::Reply>& reply,
                                              const Application& app, Visibility visibility);

}  // namespace judge::server
