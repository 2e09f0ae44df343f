#pragma once

#include <chrono>
#include <optional>

#include "server/api/application.hpp"
#include "server/judge0/fields.hpp"

namespace judge::server::judge0 {

inline constexpr std::size_t kLargestBatch = 20;
inline constexpr int kCallbackTries = 3;
inline constexpr std::chrono::seconds kCallbackTimeout{5};

[[nodiscard]] Routes submission_routes();

/// What Judge0 tells of itself: languages, statuses, limits and workers.
[[nodiscard]] Routes info_routes(const Application& app);

/// From now on, finished submissions are sent to their callback_url. So are those that were
/// waiting or under way when a server last ended.
void start_callbacks(const Application& app);

/// A record as Judge0's clients see it. Nothing if a text is not UTF-8 and would have to be.
/// Throws an HttpError with 404 if it has been removed meanwhile.
[[nodiscard]] std::optional<Json> present(const SubmissionRecord& record,
                                          const FieldSelection& fields,
                                          const SubmissionRepository& repository);

[[nodiscard]] http::Response not_found();

}  // namespace judge::server::judge0
