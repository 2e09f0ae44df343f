#include "server/api/router.hpp"

#include <fmt/core.h>

#include "base/escape.hpp"
#include "server/api/authentication.hpp"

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

}  // namespace

Router::Router(Routes routes, const Application& app, fs::path scratch)
    : routes_(std::move(routes)),
      app_(app),
      scratch_(std::move(scratch)),
      rates_(app.settings.rate_limit) {
  for (const Route& route : routes_) paths_.push_back(steps_of(route.path));
}

http::Admission Router::admit(const http::Request& request) {
  try {
    return check(request);
  } catch (const std::exception& error) {
    return {.refusal = failure(request, error)};
  }
}

http::Admission Router::check(const http::Request& request) {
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
  return admission_for(*found.route,
                       {.user = user.value_or(User()), .operands = std::move(found.operands)});
}

Router::Match Router::match(const http::Request& request) const {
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

http::Admission Router::admission_for(const Route& route, Call call) const {
  http::Admission admission{.body_limit = app_.settings.body_limit};
  if (route.permission == Permission::kPublic) admission.body_limit = 0;
  if (route.body == BodyKind::kResult) admission.body_limit = kLargestResult;
  if (route.body == BodyKind::kUpload) {
    call.spool = std::make_shared<const TemporaryFolder>(scratch_);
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

http::Response Router::failure(const http::Request& request, const std::exception& error) const {
  http::Response response = response_to(error);
  if (response.status == 500) {
    app_.settings.log(fmt::format("judge error: {} {}: {}", abbreviate(request.method),
                                  abbreviate(request.path, 200), error.what()));
  }
  return response;
}

void Router::before_sending(http::Response& response) const {
  app_.metrics.count_response(response.status);
  // A route that has set one of these knows better.
  response.headers.insert(
      {{"Cache-Control", "no-store"},
       {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"X-Frame-Options", "DENY"}});
}

}  // namespace judge::server
