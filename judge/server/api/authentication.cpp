#include "server/api/authentication.hpp"

#include <unistd.h>

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge::server {
namespace {

/// Owns what is submitted while there are no tokens.
constexpr auto kLocalUser = "local";

std::string secret_in(const http::Request& request) {
  const std::string header = request.header("authorization");
  constexpr std::string_view kScheme = "bearer ";
  if (lower_case(header).starts_with(kScheme))
    return std::string(trim(header.substr(kScheme.size())));
  const std::string judge0 = request.header("x-auth-token");
  return judge0.empty() ? request.parameter("X-Auth-Token").value_or("") : judge0;
}

/// Else a site could point its own name at loopback, and be of the same origin.
void refuse_other_names(const http::Request& request) {
  const std::string host = request.header("host");
  if (host.empty() || http::parse_address(host, 0).is_loopback()) return;
  throw HttpError(403, "other-host",
                  "without tokens this server answers only to localhost; use that name, or make a "
                  "token with \"judge token add\"");
}

}  // namespace

/// A browser says where a request comes from, and no page can make it lie.
void refuse_other_origins(const http::Request& request, const Route* route) {
  const std::string site = request.header("sec-fetch-site");
  const std::string origin = lower_case(request.header("origin"));
  const std::string host = lower_case(request.header("host"));
  const bool is_own =
      site.empty() ? origin.empty() || origin == "http://" + host || origin == "https://" + host
                   : site == "same-origin" || site == "none";
  const bool follows_link = request.method == "GET" && route != nullptr &&
                            route->permission == Permission::kPublic &&
                            request.header("sec-fetch-dest") == "document";
  if (!is_own && !follows_link) {
    throw HttpError(
        403, "other-origin",
        "a page of another origin may not call this server; call it from your own server");
  }
}

Identity authenticate(const http::Request& request, Permission permission, const Application& app) {
  if (app.tokens.are_required() || !app.settings.listen.is_loopback()) {
    const std::string secret = secret_in(request);
    return {app.tokens.user_with(secret),
            secret.empty() ? "this needs a token; send \"Authorization: Bearer TOKEN\""
                           : "this token is unknown or revoked; ask the operator for another"};
  }
  refuse_other_names(request);
  if (request.peer_uid == geteuid())
    return {User{kLocalUser, permission == Permission::kWorker ? Role::kWorker : Role::kAdmin}};
  return {std::nullopt,
          "without tokens only the user who started this server is let in; ask them for a token, "
          "which \"judge token add\" makes"};
}

void authorise(const Identity& identity, Permission permission) {
  const std::optional<User>& user = identity.user;
  if (permission == Permission::kPublic) return;
  if (!user) throw HttpError(401, "no-token", identity.why_unknown);
  const Role needed = permission == Permission::kWorker  ? Role::kWorker
                      : permission == Permission::kAdmin ? Role::kAdmin
                                                         : Role::kSubmitter;
  if (permission == Permission::kAnyToken || user->role == needed ||
      (needed == Role::kSubmitter && user->role == Role::kAdmin)) {
    return;
  }
  throw HttpError(403, "forbidden",
                  fmt::format("this needs a token with the role {}, and yours has {}",
                              name_of(needed), name_of(user->role)));
}

}  // namespace judge::server
