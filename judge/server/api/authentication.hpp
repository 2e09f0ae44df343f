#pragma once

#include <optional>

#include "server/api/application.hpp"

// Who sent a request, and whether they may. Each function throws an HttpError if they may not.
namespace judge::server {

struct Identity {
  std::optional<User> user;
  const char* why_unknown;  // what a client without one is told
};

/// `route` is null if none fits the request.
void refuse_other_origins(const http::Request& request, const Route* route);
/// By its token. A server without tokens knows only the user who started it, and gives them the
/// role that the route needs.
[[nodiscard]] Identity authenticate(const http::Request& request, Permission permission,
                                    const Application& app);
void authorise(const Identity& identity, Permission permission);

}  // namespace judge::server
