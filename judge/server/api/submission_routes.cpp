#include <fmt/core.h>

#include "base/escape.hpp"
#include "server/api/application.hpp"
#include "server/api/event_stream.hpp"
#include "server/api/submission_form.hpp"
#include "server/api/waiting.hpp"

namespace judge::server {
namespace {

Visibility asked_visibility(const Call& call) {
  const auto visibility = call.choice<Visibility>("view", {"submitter", "full"});
  if (visibility == Visibility::kFull && call.user.role != Role::kAdmin)
    throw HttpError(403, "forbidden", "view=full needs a token with the role admin");
  return visibility;
}

/// Another's submission is no different from none.
SubmissionRecord submission_for(const Call& call) {
  std::optional<SubmissionRecord> record = call.app.service.repository().find(call.operands[0]);
  if (record && record->kind == JobKind::kGrade && record->is_visible_to(call.user) &&
      !call.hides_problem(record->problem))
    return std::move(*record);
  throw HttpError(404, "no-such-submission",
                  fmt::format("you have no submission {}; GET /v1/submissions lists yours",
                              quote(call.operands[0])));
}

/// `respond` is given the submission's view.
Answer view_when_ready(const Call& call, const SubmissionRecord& record,
                       const std::function<http::Response(const Json&)>& respond) {
  const Visibility visibility = visibility_within_contest(call, record, asked_visibility(call));
  return answer_when_ready(call, record,
                           [respond, visibility, &app = call.app](const SubmissionRecord& latest) {
                             return respond(submission_view(latest, app, visibility));
                           });
}

void require_time_left(const Call& call, const std::string& problem) {
  if (call.app.contest == nullptr || call.user.role == Role::kAdmin) return;
  const auto state = call.contest();
  const Timestamp end = state->end_for(call.user.name);
  if (call.now() < end || !state->plan->place_of(problem)) return;
  throw HttpError(403, "contest-over",
                  fmt::format("your time ended at {}, and this came at {}", format_timestamp(end),
                              format_timestamp(call.now())));
}

Answer take_submission(const Call& call) {
  asked_visibility(call);
  park_if_waiting(call);
  const NewSubmission submission = read_submission_form(call, JobKind::kGrade);
  const SubmissionService::Receipt receipt = call.app.service.submit(
      call.user, submission, [&] { require_time_left(call, submission.problem); });
  const int status = receipt.is_repeat ? 200 : 201;
  return view_when_ready(call, receipt.record, [status](const Json& view) {
    http::Response response = json_response(view, status);
    response.headers["Location"] = "/v1/submissions/" + view.at("id").get<std::string>();
    return response;
  });
}

Answer list_submissions(const Call& call) {
  const http::Request& request = call.request;
  const std::size_t size = page_size(request);
  SubmissionFilter filter{.owner = request.parameter("owner").value_or(""),
                          .problem = request.parameter("problem").value_or(""),
                          .limit = size + 1};
  if (request.parameter("status"))
    filter.status = call.choice<SubmissionStatus>("status", kStatusNames);
  if (const auto cursor = request.parameter("cursor"))
    filter.before = whole_number("cursor", *cursor, 1, INT64_MAX);
  if (call.user.role != Role::kAdmin) {
    if (!filter.owner.empty() && filter.owner != call.user.name)
      throw HttpError(403, "forbidden", "another's submissions need a token with the role admin");
    filter.owner = call.user.name;
  }
  const std::vector<SubmissionRecord> records = call.app.service.repository().list(filter);
  Json page{{"submissions", Json::array()}, {"next", nullptr}};
  for (std::size_t i = 0; i < std::min(size, records.size()); ++i) {
    if (call.hides_problem(records[i].problem)) continue;
    page["submissions"].push_back(summary_view(
        records[i], call.app, visibility_within_contest(call, records[i], Visibility::kSubmitter)));
  }
  if (records.size() > size) page["next"] = std::to_string(records[size - 1].serial);
  return json_response(page);
}

Answer show_submission(const Call& call) {
  park_if_waiting(call);
  return view_when_ready(call, submission_for(call),
                         [](const Json& submission) { return json_response(submission); });
}

http::Response result_response(const Json& submission) {
  const std::string status = submission.at("status");
  if (status == name_of(SubmissionStatus::kFinished)) return json_response(submission.at("result"));
  return http::error_response(409, "not-finished",
                              fmt::format("it is still {}; ask again, or add wait=true", status));
}

Answer show_result(const Call& call) {
  park_if_waiting(call);
  return view_when_ready(call, submission_for(call), result_response);
}

Answer show_source(const Call& call) {
  GradePayload payload =
      grade_payload_from(call.app.service.repository().payload_of(submission_for(call)));
  if (call.flag("decoded")) payload.source = payload.decoded_source(call.app.languages);
  return http::Response{
      200,
      payload.holds_outputs() ? "application/octet-stream" : "text/plain; charset=utf-8",
      std::move(payload.source),
      {{"Content-Disposition", "inline; filename*=UTF-8''" + percent_encode(payload.file_name)}}};
}

Answer follow_submission(const Call& call) {
  const SubmissionRecord record = submission_for(call);
  // A browser connects again after any end but this one.
  if (call.request.header("last-event-id") == result_event_id(record)) return http::Response{204};
  call.park();
  call.app.service.watch(
      record.job_id.submission,
      stream_events(call.reply, call.app,
                    visibility_within_contest(call, record, asked_visibility(call))));
  return std::nullopt;
}

/// As it was in the revision that the submission was last judged on.
Answer send_test_file(const Call& call) {
  const auto outline = call.app.revisions.outline_of(submission_for(call).revision);
  const auto test = outline->tests.find(call.operands[1]);
  std::optional<fs::path> path;
  if (test != outline->tests.end() && is_one_of(call.operands[2], "input answer"))
    path =
        call.app.blobs.find(call.operands[2] == "input" ? test->second.input : test->second.answer);
  if (!path) {
    throw HttpError(404, "no-such-test",
                    fmt::format("there is no {} of a test {}; write a slash in its name as %2F",
                                quote(call.operands[2]), quote(call.operands[1])));
  }
  return http::Response{.content_type = "text/plain; charset=utf-8", .file = *path};
}

Answer rejudge_submission(const Call& call) {
  SubmissionRecord record = submission_for(call);
  record.revision = call.problem(record.problem)->revision;
  call.app.service.rejudge({record}, call.user, record.problem);
  return json_response(submission_view(submission_for(call), call.app, Visibility::kSubmitter),
                       202);
}

}  // namespace

Routes submission_routes() {
  return {{"POST", "/v1/submissions", Permission::kSubmitter, take_submission},
          {"GET", "/v1/submissions", Permission::kSubmitter, list_submissions},
          {"GET", "/v1/submissions/{id}", Permission::kSubmitter, show_submission},
          {"GET", "/v1/submissions/{id}/result", Permission::kSubmitter, show_result},
          {"GET", "/v1/submissions/{id}/source", Permission::kSubmitter, show_source},
          {"GET", "/v1/submissions/{id}/events", Permission::kSubmitter, follow_submission},
          {"GET", "/v1/submissions/{id}/tests/{name}/{file}", Permission::kAdmin, send_test_file},
          {"POST", "/v1/submissions/{id}/rejudge", Permission::kAdmin, rejudge_submission}};
}

}  // namespace judge::server
