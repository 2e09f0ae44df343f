#include <fmt/core.h>

#include "report/documents.hpp"
#include "report/feedback_archive.hpp"
#include "server/api/body_fields.hpp"
#include "server/api/contest_actions.hpp"
#include "server/api/contest_view.hpp"
#include "server/contest/contest_gradebook.hpp"
#include "server/contest/graded_sources.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::seconds kLongestExtraTime = std::chrono::days(30);

Answer show_contest(const Call& call) {
  Json view = contest_view(*call.contest(), call.user, call.now());
  for (Json& problem : view["problems"]) {
    if (const auto listed = call.app.problems.find(problem["id"]))
      problem["edition"] = listed->edition;
  }
  return json_response(view);
}

Answer show_scoreboard(const Call& call) {
  const auto state = call.contest();
  require_scoreboard(call, *state);
  const bool is_public = call.choice<bool>("view", {"own", "public"});
  return json_text_response(scoreboard_view(*state, is_public ? User() : call.user, call.now()));
}

Answer list_clarifications(const Call& call) {
  const auto state = call.contest();
  const std::set<std::int64_t> answered = answered_questions(*state);
  Json list = Json::array();
  for (const auto& [id, clarification] : state->records->clarifications) {
    if (state->shows_to(call.user, clarification, call.now()))
      list.push_back(
          clarification_view(*state, call.user, call.now(), clarification, answered.contains(id)));
  }
  return json_response({{"clarifications", std::move(list)}});
}

Answer take_clarification(const Call& call) {
  const BodyFields fields(call.request, {"text", "problem", "reply_to", "to", "to_all"});
  const Contest::Posted posted =
      post_clarification(call, {fields.text("text"), fields.text("problem"),
                                fields.text("reply_to"), fields.text("to"), fields.flag("to_all")});
  const auto state = call.contest();
  return json_response(clarification_view(*state, call.user, call.now(),
                                          state->records->clarifications.at(posted.id),
                                          answered_questions(*state).contains(posted.id)),
                       posted.is_repeat ? 200 : 201);
}

Answer give_extra_time(const Call& call) {
  const std::string owner = require_contestant(*call.contest(), call.operands[0]).name;
  const std::int64_t seconds =
      BodyFields(call.request, {"seconds"}).integer("seconds", 0, kLongestExtraTime.count());
  call.app.contest->set_extra_time(owner, seconds);
  call.app.settings.log(
      fmt::format("{} gave {} {} s of extra time", call.user.name, owner, seconds));
  return json_response({{"owner", owner},
                        {"extra_seconds", seconds},
                        {"end", format_timestamp(call.contest()->end_for(owner))}});
}

Answer thaw_contest(const Call& call) {
  const auto state = call.contest();
  if (call.now() < state->records->last_end) {
    throw HttpError(409, "contest-not-over",
                    fmt::format("somebody may submit until {}; thaw it then",
                                format_timestamp(state->records->last_end)));
  }
  if (!state->thawed_at(call.now())) {
    call.app.contest->thaw_at(call.now());
    call.app.settings.log(call.user.name + " thawed the contest");
  }
  return show_contest(call);
}

http::Response make_report(const Call& call, const ContestState& state, const std::string& name) {
  const SubmissionRepository& repository = call.app.service.repository();
  const auto gradebook = [&] { return contest_gradebook(state, repository, call.app.languages); };
  const auto written_as = [&](report::Format format, const std::string& type) {
    http::Response response{200, type + "; charset=utf-8"};
    report::write_as(format, gradebook(), [&](std::string_view text) { response.body += text; });
    return response;
  };
  if (name == "gradebook.html") return written_as(report::Format::kHtml, "text/html");
  if (name == "gradebook.csv") return written_as(report::Format::kCsv, "text/csv");
  if (name == "gradebook.json") return written_as(report::Format::kJson, "application/json");
  if (name == "feedback.zip")
    return {200, "application/zip", report::feedback_archive(gradebook())};
  if (name == "submissions.zip") {
    return zip_response(call.app, [&](const fs::path& folder) {
      write_graded_sources(state, repository, call.app.languages, folder);
    });
  }
  throw HttpError(404, "no-such-report",
                  "the reports are gradebook.html, gradebook.csv, gradebook.json, feedback.zip and "
                  "submissions.zip");
}

Answer download_report(const Call& call) {
  const auto state = call.contest();
  http::Response response = make_report(call, *state, call.operands[0]);
  response.headers["Content-Disposition"] =
      fmt::format("attachment; filename=\"{}-{}\"", state->plan->id, call.operands[0]);
  return response;
}

}  // namespace

Routes contest_routes() {
  return {{"GET", "/v1/contest", Permission::kSubmitter, show_contest},
          {"GET", "/v1/contest/scoreboard", Permission::kSubmitter, show_scoreboard},
          {"GET", "/v1/contest/clarifications", Permission::kSubmitter, list_clarifications},
          {"POST", "/v1/contest/clarifications", Permission::kSubmitter, take_clarification},
          {"PUT", "/v1/contest/extra-time/{owner}", Permission::kAdmin, give_extra_time},
          {"POST", "/v1/contest/thaw", Permission::kAdmin, thaw_contest},
          {"GET", "/v1/contest/reports/{name}", Permission::kAdmin, download_report}};
}

}  // namespace judge::server
