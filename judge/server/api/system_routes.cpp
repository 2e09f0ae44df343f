#include "base/embedded_files.hpp"
#include "report/json_parts.hpp"
#include "server/api/application.hpp"

namespace judge {
namespace {

std::optional<http::Response> show_health(const Application& app, const Call& /*call*/) {
  const Desk::Load load = app.desk.load();
  const std::string trouble = app.dispatcher.trouble();
  json_parts::Json health{{"status", trouble.empty() ? "ok" : "degraded"},
                          {"version", app.settings.version},
                          {"queued", load.queued},
                          {"running", load.running}};
  if (!trouble.empty()) health["trouble"] = trouble;
  return json_response(health, trouble.empty() ? 200 : 503);
}

std::optional<http::Response> show_metrics(const Application& app, const Call& /*call*/) {
  const Desk::Load load = app.desk.load();
  return http::Response{
      200, "text/plain; version=0.0.4; charset=utf-8",
      app.metrics.text({load.queued, load.running, app.dispatcher.trouble().empty()})};
}

std::optional<http::Response> show_openapi(const Application& /*app*/, const Call& /*call*/) {
  return json_text_response(std::string(embedded_file("server/api/openapi.json").value()));
}

std::optional<http::Response> show_caller(const Application& app, const Call& call) {
  return json_response({{"name", call.caller.name},
                        {"role", name_of(call.caller.role)},
                        {"has_token", app.tokens.are_required()}});
}

std::optional<http::Response> list_known_languages(const Application& app, const Call& /*call*/) {
  json_parts::Json list = json_parts::Json::array();
  for (const Language& language : app.languages.all()) {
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
  add("GET", "/health", Access::kPublic, show_health);
  add("GET", "/metrics", Access::kAnyToken, show_metrics);
  add("GET", "/openapi.json", Access::kPublic, show_openapi);
  add("GET", "/v1/me", Access::kAnyToken, show_caller);
  add("GET", "/v1/languages", Access::kSubmitter, list_known_languages);
}

}  // namespace judge
