#pragma once

#include <string>

#include "server/api/application.hpp"

// A contest as the routes under /v1/contest show it.

namespace judge::server {

[[nodiscard]] Json contest_view(const ContestState& state, const User& user, Timestamp now);

/// As JSON text. The caller must be allowed to see it.
[[nodiscard]] std::string scoreboard_view(const ContestState& state, const User& user,
                                          Timestamp now);

[[nodiscard]] Json clarification_view(const ContestState& state, const User& user, Timestamp now,
                                      const Clarification& clarification, bool is_answered);

}  // namespace judge::server
