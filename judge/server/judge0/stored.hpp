#pragma once

#include <string>

#include "server/judge0/payload.hpp"
#include "server/judge0/result.hpp"

// Payloads and results as the database holds them: JSON with a version, and each text as Base64
// but a result's message, which the server's log quotes.

namespace judge::server::judge0 {

[[nodiscard]] std::string stored_form(const Payload& payload);
[[nodiscard]] std::string stored_form(const Result& result);

/// Both throw JudgeError for a document that is damaged, or from a later release.
[[nodiscard]] Payload payload_from(const std::string& stored);
[[nodiscard]] Result result_from(const std::string& stored);

}  // namespace judge::server::judge0
