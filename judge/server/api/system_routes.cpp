#include "base/embedded_files.hpp"
#include "report/json_parts.hpp"
#include "server/api/application.hpp"

namespace judge::server {
namespace {

std::optional<http::Response> show_health(const Application& app, const Call& /*call*/) {
  const SubmissionService::Load load = app.service.load();
  const std::string failure = app.dispatcher.failure();
  report::json_parts::Json health{{"status", failure.empty() ? "ok" : "degraded"},
                                  {"version", app.settings.version},
                                  {"queued", load.queued},
                                  {"running", load.running}};
  if (!failure.empty()) health["trouble"] = failure;
  return json_response(health, failure.empty() ? 200 : 503);
}

std::optional<http::Response> show_metrics(const Application& app, const Call& /*call*/) {
  const SubmissionService::Load load = app.service.load();
  return http::Response{
      200, "text/plain; version=0.0.4; charset=utf-8",
      app.metrics.text({load.queued, load.running, app.dispatcher.failure().empty()})};
}

std::optional<http::Response> show_openapi(const Application& /*app*/, const Call& /*call*/) {
  return json_text_response(std::string(embedded_file("server/api/openapi.json").value()));
}

std::optional<http::Response> show_user(const Application& app, const Call& call) {
  return json_response({{"name", call.user.name},
                        {"role", name_of(call.user.role)},
                        {"has_token", app.tokens.are_required()}});
}

std::optional<http::Response> list_known_languages(const Application& app, const Call& /*call*/) {
  report::json_parts::Json list = report::json_parts::Json::array();
  for (const language::Language& language : app.languages.all()) {
    if (language.extensions.empty()) continue;  // it is for folders
    list.push_back({{"id", language.id},
                    {"name", language.name},
                    {"family", language.family},
                    {"extensions", language.extensions},
                    {"available", app.dispatcher.is_available(language)}});
  }
  return json_response({{"languages", std::move(list)}});
}

}  // namespace

void add_system_routes(Routes& routes, const Application& app) {
  const RouteAdder add{routes, app};
  add("GET", "/health", Permission::kPublic, show_health);
  add("GET", "/metrics", Permission::kAnyToken, show_metrics);
  add("GET", "/openapi.json", Permission::kPublic, show_openapi);
  add("GET", "/v1/me", Permission::kAnyToken, show_user);
  add("GET", "/v1/languages", Permission::kSubmitter, list_known_languages);
}

}  // namespace judge::server
