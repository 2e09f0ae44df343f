// The ICPC's Contest API, version 2023-06.

#include <fmt/core.h>

#include "server/api/body_fields.hpp"
#include "server/api/contest_actions.hpp"
#include "server/api/icpc_feeds.hpp"
#include "server/api/icpc_objects.hpp"

namespace judge::server {
namespace {

std::shared_ptr<const ContestState> named_contest(const Call& call) {
  auto state = call.contest();
  if (state->plan->id == call.operands[0]) return state;
  throw HttpError(
      404, "no-contest",
      fmt::format("there is no contest {}; GET /api/contests lists them", quote(call.operands[0])));
}

IcpcObjects objects_for(const Call& call) {
  return {call.app, named_contest(call), call.user, call.now()};
}

[[noreturn]] void refuse_object(const std::string& id) {
  throw HttpError(404, "no-such-object", fmt::format("there is no {} here", quote(id)));
}

Answer describe_icpc_api(const Call& call) {
  return json_response({{"version", "2023-06"},
                        {"version_url", "https://ccs-specs.icpc.io/2023-06/contest_api"},
                        {"provider", {{"name", "judge"}, {"version", call.app.settings.version}}}});
}

Answer list_icpc_contests(const Call& call) {
  Json list = Json::array();
  if (call.app.contest != nullptr)
    list.push_back(IcpcObjects(call.app, call.contest(), call.user, call.now()).contest());
  return json_response(list);
}

/// A parameter such as team_id keeps the objects that have that value; an empty one stands for
/// null.
Answer list_icpc_objects(const std::string& type, const Call& call) {
  Json list = Json::array();
  for (Json& object : objects_for(call).collection(type)) {
    const bool fits = std::ranges::all_of(call.request.query, [&](const auto& parameter) {
      return !parameter.first.ends_with("_id") ||
             object.value(parameter.first, Json()) == text_or_null(parameter.second);
    });
    if (fits) list.push_back(std::move(object));
  }
  return json_response(list);
}

Answer show_icpc_object(const std::string& type, const Call& call) {
  for (const Json& object : objects_for(call).collection(type)) {
    if (object.at("id") == call.operands[1]) return json_response(object);
  }
  refuse_object(call.operands[1]);
}

Answer show_icpc_scoreboard(const Call& call) {
  const auto state = named_contest(call);
  require_scoreboard(call, *state);
  if (call.request.parameter("group_id")) throw InputError("group_id: this contest has no groups");
  return json_text_response(IcpcObjects(call.app, state, call.user, call.now()).scoreboard());
}

Answer send_icpc_files(const Call& call) {
  const auto state = named_contest(call);
  for (const ContestState::Counted& each : state->counted()) {
    const SubmissionRecord& record = each.entry->record;
    if (record.job_id.submission != call.operands[1] || !record.is_visible_to(call.user)) continue;
    const GradePayload payload =
        grade_payload_from(call.app.service.repository().payload_of(record));
    return zip_response(call.app, [&](const fs::path& folder) {
      write_all(create_file(folder / payload.file_name, 0644), payload.source, "a source");
    });
  }
  refuse_object(call.operands[1]);
}

Answer open_event_feed(const Call& call) {
  std::ignore = named_contest(call);
  if (call.request.parameter("since_token"))
    throw InputError("since_token: this feed has no tokens; read it from its start");
  call.app.feeds.open(call, !call.choice<bool>("stream", {"true", "false"}));
  return std::nullopt;
}

Answer take_icpc_clarification(const Call& call) {
  const auto state = named_contest(call);
  const BodyFields fields(call.request,
                          {"text", "problem_id", "reply_to_id", "from_team_id", "to_team_id"});
  const Contestant* own = state->contestant(call.user.name);
  if (const auto from = fields.find_text("from_team_id");
      from && (own == nullptr || *from != own->team_id))
    throw HttpError(403, "forbidden", "from_team_id: only a team itself can ask");
  NewClarification given{fields.text("text"), fields.text("problem_id"),
                         fields.text("reply_to_id")};
  if (const auto to = fields.find_text("to_team_id")) {
    const auto team = std::ranges::find(state->records->contestants, *to, &Contestant::team_id);
    if (team == state->records->contestants.end() || call.user.role != Role::kAdmin)
      refuse_object(*to);
    given.addressee = team->name;
  }
  given.is_for_all = call.user.role == Role::kAdmin && given.addressee.empty();
  const std::int64_t id = post_clarification(call, given).id;
  http::Response response = json_response(
      objects_for(call).clarification(call.contest()->records->clarifications.at(id)), 201);
  response.headers["Location"] =
      fmt::format("/api/contests/{}/clarifications/{}", state->plan->id, id);
  return response;
}

Answer schedule_thaw(const Call& call) {
  const auto state = named_contest(call);
  const BodyFields fields(call.request, {"id", "scoreboard_thaw_time"});
  if (fields.text("id") != state->plan->id) refuse_field("id", "it must be the contest's");
  const Timestamp wanted = timestamp_of(with_place("scoreboard_thaw_time", [&] {
    return classroom::require_clock_time(fields.text("scoreboard_thaw_time")).exact_instant();
  }));
  const Timestamp time = std::max(wanted, call.now());
  if (state->thawed_at(call.now()))
    throw HttpError(403, "forbidden", "the contest is thawed already");
  if (time < state->records->last_end)
    throw HttpError(403, "contest-not-over",
                    "somebody may submit until " + format_timestamp(state->records->last_end));
  call.app.contest->thaw_at(time);
  call.app.settings.log(
      fmt::format("{} set the thaw for {}", call.user.name, format_timestamp(time)));
  return time == wanted ? http::Response{204} : json_response(objects_for(call).contest());
}

}  // namespace

Routes icpc_routes() {
  const std::string root = "/api/contests/{contest}";
  const auto single = [&](const char* path, Json (IcpcObjects::*make)() const) {
    return Route{"GET", root + path, Permission::kSubmitter,
                 [make](const Call& call) { return json_response((objects_for(call).*make)()); }};
  };
  Routes routes{
      {"GET", "/api", Permission::kSubmitter, describe_icpc_api},
      {"GET", "/api/contests", Permission::kSubmitter, list_icpc_contests},
      single("", &IcpcObjects::contest),
      single("/state", &IcpcObjects::state),
      single("/access", &IcpcObjects::access),
      single("/account", &IcpcObjects::account),
      {"PATCH", root, Permission::kAdmin, schedule_thaw},
      {"GET", root + "/scoreboard", Permission::kSubmitter, show_icpc_scoreboard},
      {"GET", root + "/event-feed", Permission::kSubmitter, open_event_feed},
      {"GET", root + "/submissions/{id}/files", Permission::kSubmitter, send_icpc_files},
      {"POST", root + "/clarifications", Permission::kSubmitter, take_icpc_clarification}};
  for (const std::string& type : IcpcObjects::collections()) {
    routes.push_back({"GET", fmt::format("{}/{}", root, type), Permission::kSubmitter,
                      std::bind_front(list_icpc_objects, type)});
    routes.push_back({"GET", fmt::format("{}/{}/{{id}}", root, type), Permission::kSubmitter,
                      std::bind_front(show_icpc_object, type)});
  }
  return routes;
}

}  // namespace judge::server
