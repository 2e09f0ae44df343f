
#include <unistd.h>

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "server/api/judge0_api.hpp"
#include "server/api/rate_limiter.hpp"

namespace judge::server {
namespace {

constexpr Bytes kLargestResult = 256 * kMiB;
/// Empty steps do not count, so a slash at the end changes nothing.
std::vector<std::string> steps_of(const std::string& path) {
  std::vector<std::string> steps = split(path, '/');
  std::erase(steps, "");
  for (std::string& step : steps) step = percent_decode(step);
  return steps;
}

http::Response no_route(const http::Request& request, const std::vector<std::string>& methods) {
  if (methods.empty()) {
    return http::error_response(
        404, "no-such-route",
        fmt::format("there is nothing at {}; /openapi.json lists the routes", quote(request.path)));
  }
  http::Response response =
      http::error_response(405, "wrong-method", fmt::format("use {} here", join(methods, " or ")));
  response.headers["Allow"] = join(methods, ", ");
  return response;
}

/// Owns what is submitted while there are no tokens.
constexpr auto kLocalUser = "local";

bool is_for_contest_api(const http::Request& request) {
  return request.path == "/api" || request.path.starts_with("/api/");
}

/// Its specification has a shape of its own for errors, and 400 for a bad field.
http::Response as_contest_api_error(http::Response response) {
  if (response.status == 422) response.status = 400;
  if (response.status == 401) response.headers["WWW-Authenticate"] = R"(Basic realm="judge")";
  response.body = compact_json({{"code", response.status},
                                {"message", Json::parse(response.body).at("error")}}) +
                  '\n';
  return response;
}

std::string secret_in(const http::Request& request) {
  const std::string header = request.header("authorization");
  constexpr std::string_view kScheme = "bearer ";
  if (lower_case(header).starts_with(kScheme))
    return std::string(trim(header.substr(kScheme.size())));
  // The Contest API's clients send a name and a password. The token alone says who it is.
  if (constexpr std::string_view kBasic = "basic ";
      lower_case(header).starts_with(kBasic) && is_for_contest_api(request)) {
    const std::string pair =
        from_base64(trim(std::string_view(header).substr(kBasic.size()))).value_or("");
    return pair.substr(pair.rfind(':') + 1);
  }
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

/// A browser says where a request comes from, and no page can make it lie. `route` is null if none
/// fits the request.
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

struct Identity {
  std::optional<User> user;
  const char* why_unknown;  // what a client without one is told
};

/// By its token. A server without tokens knows only the user who started it, and gives them the
/// role that the route needs.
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

/// The first route that fits a request, or else the methods of those that fit its path.
struct Match {
  const Route* route = nullptr;
  std::vector<std::string> operands;
  std::vector<std::string> other_methods;
};

/// For one thread.
class Router {
 public:
  explicit Router(const Application& app) : app_(app), rates_(app.settings.rate_limit) {
    for (const Routes& part :
         {submission_routes(), worker_routes(), problem_routes(), system_routes(), trial_routes(),
          rejudging_routes(), contest_routes(), icpc_routes(), judge0::submission_routes(),
          judge0::info_routes(app), page_routes()})
      routes_.insert(routes_.end(), part.begin(), part.end());
    for (const Route& route : routes_) paths_.push_back(steps_of(route.path));
  }

  http::Admission admit(const http::Request& request) {
    try {
      return check(request);
    } catch (const std::exception& error) {
      return {.refusal = failure(request, error)};
    }
  }

 private:
  [[nodiscard]] http::Admission check(const http::Request& request) {
    Match found = match(request);
    refuse_other_origins(request, found.route);
    const Permission permission =
        found.route != nullptr ? found.route->permission : Permission::kPublic;
    const Identity identity = authenticate(request, permission, app_);
    const std::optional<User>& user = identity.user;
    const bool is_worker = user && user->role == Role::kWorker;
    if (!is_worker && !rates_.allows(user ? "name " + user->name : "address " + request.peer,
                                     RateLimiter::Clock::now())) {
      throw HttpError(429, "too-many-requests",
                      fmt::format("you are over the limit of {} a second; slow down",
                                  count_of(app_.settings.rate_limit, "request")));
    }
    if (found.route == nullptr) return {.refusal = no_route(request, found.other_methods)};
    authorise(identity, permission);
    return admission_for(
        *found.route,
        {.app = app_, .user = user.value_or(User()), .operands = std::move(found.operands)});
  }

  [[nodiscard]] Match match(const http::Request& request) const {
    const std::vector<std::string> steps = steps_of(request.path);
    const auto fits = [](const std::string& wanted, const std::string& step) {
      return wanted.starts_with('{') || wanted == step;
    };
    Match found;
    for (std::size_t i = 0; i < routes_.size() && found.route == nullptr; ++i) {
      if (!std::ranges::equal(paths_[i], steps, fits)) continue;
      if (routes_[i].method != request.method) {
        found.other_methods.push_back(routes_[i].method);
        continue;
      }
      found.route = &routes_[i];
      for (std::size_t step = 0; step < steps.size(); ++step) {
        if (paths_[i][step].starts_with('{')) found.operands.push_back(steps[step]);
      }
    }
    return found;
  }

  [[nodiscard]] http::Admission admission_for(const Route& route, Call call) const {
    http::Admission admission{.body_limit = app_.settings.body_limit};
    if (route.permission == Permission::kPublic) admission.body_limit = 0;
    if (route.body == BodyKind::kResult) admission.body_limit = kLargestResult;
    if (route.body == BodyKind::kUpload) {
      call.spool = std::make_shared<const TemporaryFolder>(app_.scratch);
      const auto file =
          std::make_shared<const Fd>(create_file(call.spool->path() / Call::kUploadName, 0600));
      admission.body_limit = app_.settings.upload_limit;
      admission.sink = [file](std::string_view chunk) { write_all(*file, chunk, "the upload"); };
    }
    admission.handle = [this, &route, call](http::Request request,
                                            std::shared_ptr<http::Reply> reply) mutable {
      call.request = std::move(request);
      call.reply = std::move(reply);
      try {
        if (auto response = route.handle(call)) call.reply->send(std::move(*response));
      } catch (const std::exception& error) {
        call.reply->send(failure(call.request, error));
      }
    };
    return admission;
  }

  [[nodiscard]] http::Response failure(const http::Request& request,
                                       const std::exception& error) const {
    http::Response response = response_to(error);
    if (response.status == 500) {
      app_.settings.log(fmt::format("judge error: {} {}: {}", abbreviate(request.method),
                                    abbreviate(request.path, 200), error.what()));
    }
    return is_for_contest_api(request) ? as_contest_api_error(std::move(response)) : response;
  }

  const Application& app_;
  RateLimiter rates_;
  Routes routes_;
  std::vector<std::vector<std::string>> paths_;  // of the routes, in steps
};

void before_sending(Metrics& metrics, http::Response& response) {
  metrics.count_response(response.status);
  // A route that has set one of these knows better.
  response.headers.insert(
      {{"Cache-Control", "no-store"},
       {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"X-Frame-Options", "DENY"}});
}

}  // namespace

http::Server::Hooks router_for(const Application& app) {
  return {std::bind_front(&Router::admit, std::make_shared<Router>(app)),
          std::bind_front(before_sending, std::ref(app.metrics))};
}

}  // namespace judge::server
