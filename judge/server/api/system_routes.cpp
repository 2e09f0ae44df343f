#include "base/embedded_files.hpp"
#include "server/api/application.hpp"

namespace judge::server {
namespace {

Answer show_health(const Call& call) {
  const SubmissionService::Load load = call.app.service.load();
  const std::string failure = call.app.dispatcher.failure();
  Json health{{"status", failure.empty() ? "ok" : "degraded"},
              {"version", call.app.settings.version},
              {"queued", load.queued},
              {"running", load.running}};
  if (!failure.empty()) health["trouble"] = failure;
  if (const auto awaited = call.app.dispatcher.awaited_languages(); !awaited.empty())
    health["waiting_for"] = awaited;
  return json_response(health, failure.empty() ? 200 : 503);
}

Answer show_metrics(const Call& call) {
  const SubmissionService::Load load = call.app.service.load();
  Metrics::Gauges gauges{load.queued, load.running, 0, call.app.dispatcher.failure().empty()};
  for (const auto& awaited : call.app.dispatcher.awaited_languages())
    gauges.without_language += awaited.second;
  // The counts of verdicts and the times of judging would tell what a freeze or an exam hides.
  const bool is_contestant = call.app.contest != nullptr && call.user.role == Role::kSubmitter;
  return http::Response{
      200, "text/plain; version=0.0.4; charset=utf-8",
      Metrics::text_of(gauges) + (is_contestant ? "" : call.app.metrics.counters_text())};
}

Answer show_openapi(const Call& /*call*/) {
  return json_text_response(std::string(embedded_file("server/api/openapi.json").value()));
}

Answer show_user(const Call& call) {
  return json_response({{"name", call.user.name},
                        {"role", name_of(call.user.role)},
                        {"has_token", call.app.tokens.are_required()},
                        {"display_name", call.app.tokens.full_name_of(call.user.name)},
                        {"has_contest", call.app.contest != nullptr},
                        {"draft_key", call.app.tokens.lasting_key_of(call.user.name)}});
}

Answer list_known_languages(const Call& call) {
  Json list = Json::array();
  for (const language::Language& language : call.app.languages.all()) {
    if (language.extensions.empty()) continue;  // it is for folders
    list.push_back({{"id", language.id},
                    {"name", language.name},
                    {"family", language.family},
                    {"extensions", language.extensions},
                    {"available", call.app.dispatcher.is_available(language)}});
  }
  return json_response({{"languages", std::move(list)}});
}

}  // namespace

Routes system_routes() {
  return {{"GET", "/health", Permission::kPublic, show_health},
          {"GET", "/metrics", Permission::kAnyToken, show_metrics},
          {"GET", "/openapi.json", Permission::kPublic, show_openapi},
          {"GET", "/v1/me", Permission::kAnyToken, show_user},
          {"GET", "/v1/languages", Permission::kSubmitter, list_known_languages}};
}

}  // namespace judge::server
