#pragma once

#include <optional>

#include <nlohmann/json_fwd.hpp>

#include "server/api/route.hpp"
#include "server/judge0/fields.hpp"
#include "server/storage/submission_repository.hpp"

namespace judge::server::judge0 {

/// A record as Judge0's clients see it. Nothing if a text is not UTF-8 and would have to be.
/// Throws an HttpError with 404 if it has been removed meanwhile.
[[nodiscard]] std::optional<nlohmann::ordered_json> present(const SubmissionRecord& record,
                                                            const FieldSelection& fields,
                                                            const SubmissionRepository& repository);

[[nodiscard]] http::Response not_found();

}  // namespace judge::server::judge0
