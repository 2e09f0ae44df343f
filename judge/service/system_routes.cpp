#include "base/configs.hpp"
#include "report/json_parts.hpp"
#include "service/context.hpp"

namespace judge {
namespace {

std::optional<http::Response> show_health(const Context& context, const Call& /*call*/) {
  const Desk::Load load = context.desk.load();
  const std::string trouble = context.queue_trouble();
  json_parts::Json health{{"status", trouble.empty() ? "ok" : "degraded"},
                          {"version", context.settings.version},
                          {"queued", load.queued},
                          {"running", load.running}};
  if (!trouble.empty()) health["trouble"] = trouble;
  return json_response(health, trouble.empty() ? 200 : 503);
}

std::optional<http::Response> show_metrics(const Context& context, const Call& /*call*/) {
  const Desk::Load load = context.desk.load();
  return http::Response{
      200, "text/plain; version=0.0.4; charset=utf-8",
      context.metrics.text({load.queued, load.running, context.queue_trouble().empty()})};
}

std::optional<http::Response> show_openapi(const Context& /*context*/, const Call& /*call*/) {
  return json_text_response(std::string(built_in_config("service/openapi.json").value()));
}

std::optional<http::Response> show_caller(const Context& context, const Call& call) {
  return json_response({{"name", call.caller.name},
                        {"role", name_of(call.caller.role)},
                        {"has_token", context.tokens.are_required()}});
}

std::optional<http::Response> list_known_languages(const Context& context, const Call& /*call*/) {
  json_parts::Json list = json_parts::Json::array();
  for (const Language& language : context.languages.all()) {
    if (language.extensions.empty()) continue;  // it is for folders
    list.push_back({{"id", language.id},
                    {"name", language.name},
                    {"family", language.family},
                    {"extensions", language.extensions},
                    {"available", context.is_available(language)}});
  }
  return json_response({{"languages", std::move(list)}});
}

}  // namespace

void add_system_routes(Routes& routes, const Context& context) {
  const RouteAdder add{routes, context};
  add("GET", "/health", Access::kPublic, show_health);
  add("GET", "/metrics", Access::kAnyToken, show_metrics);
  add("GET", "/openapi.json", Access::kPublic, show_openapi);
  add("GET", "/v1/me", Access::kAnyToken, show_caller);
  add("GET", "/v1/languages", Access::kSubmitter, list_known_languages);
}

}  // namespace judge
