#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "language/collect.hpp"
#include "server/api/application.hpp"
#include "server/api/event_stream.hpp"
#include "server/api/submission_form.hpp"

namespace judge::server {
namespace {

constexpr Timestamp kLongestWaitMs = 60'000;

/// The place of the parameter's value among `choices`; 0 if it is not given.
template <typename Value>
Value chosen(const Call& call, const std::string& name, const std::vector<std::string>& choices) {
  const std::string value = call.request.parameter(name).value_or(choices[0]);
  return with_place(name, [&] { return value_named<Value>(value, choices); });
}

bool wants_to_wait(const Call& call) {
  return chosen<bool>(call, "wait", {"false", "true"});
}

void park_if_waiting(const Call& call) {
  if (wants_to_wait(call)) call.park();
}

Visibility visibility_for(const Call& call) {
  const auto visibility = chosen<Visibility>(call, "view", {"submitter", "full"});
  if (visibility == Visibility::kFull && call.user.role != Role::kAdmin)
    throw HttpError(403, "forbidden", "view=full needs a token with the role admin");
  return visibility;
}

/// Another's submission is no different from none.
SubmissionRecord submission_for(const Call& call) {
  std::optional<SubmissionRecord> record = call.app.service.repository().find(call.operands[0]);
  if (record && record->kind == JobKind::kGrade && record->is_visible_to(call.user))
    return std::move(*record);
  throw HttpError(404, "no-such-submission",
                  fmt::format("you have no submission {}; GET /v1/submissions lists yours",
                              quote(call.operands[0])));
}

/// `respond` is given the submission's view.
Answer answer_when_ready(const Call& call, const SubmissionRecord& record, Visibility visibility,
                         const std::function<http::Response(const Json&)>& respond) {
  const auto answer = [respond, visibility, &app = call.app](const SubmissionRecord& latest) {
    return respond(submission_view(latest, app.service.repository(), visibility));
  };
  if (!wants_to_wait(call)) return answer(record);
  const Timestamp deadline = timestamp_now() + kLongestWaitMs;
  call.app.service.watch(record.job_id.submission, [reply = call.reply, answer,
                                                    deadline](const SubmissionEvent& event) {
    if (event.kind != SubmissionEvent::Kind::kFinished && timestamp_now() < deadline)
      return reply->is_open();
    reply->send(answer(event.record));
    return false;
  });
  return std::nullopt;
}

Answer take_submission(const Call& call) {
  const Visibility visibility = visibility_for(call);
  park_if_waiting(call);
  const SubmissionService::Receipt receipt =
      call.app.service.submit(call.user, read_submission_form(call.request, call.app));
  const int status = receipt.is_repeat ? 200 : 201;
  return answer_when_ready(call, receipt.record, visibility, [status](const Json& submission) {
    http::Response response = json_response(submission, status);
    response.headers["Location"] = "/v1/submissions/" + submission.at("id").get<std::string>();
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
    filter.status = chosen<SubmissionStatus>(call, "status", kStatusNames);
  if (const auto cursor = request.parameter("cursor"))
    filter.before = whole_number("cursor", *cursor, 1, INT64_MAX);
  if (call.user.role != Role::kAdmin) {
    if (!filter.owner.empty() && filter.owner != call.user.name)
      throw HttpError(403, "forbidden", "another's submissions need a token with the role admin");
    filter.owner = call.user.name;
  }
  const std::vector<SubmissionRecord> records = call.app.service.repository().list(filter);
  Json page{{"submissions", Json::array()}, {"next", nullptr}};
  for (std::size_t i = 0; i < std::min(size, records.size()); ++i)
    page["submissions"].push_back(summary_view(records[i]));
  if (records.size() > size) page["next"] = std::to_string(records[size - 1].serial);
  return json_response(page);
}

Answer show_submission(const Call& call) {
  park_if_waiting(call);
  return answer_when_ready(call, submission_for(call), visibility_for(call),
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
  return answer_when_ready(call, submission_for(call), visibility_for(call), result_response);
}

Answer show_source(const Call& call) {
  GradePayload payload =
      grade_payload_from(call.app.service.repository().payload_of(submission_for(call)));
  if (chosen<bool>(call, "decoded", {"false", "true"})) {
    const auto& languages = call.app.languages.all();
    const auto language = std::ranges::find(languages, payload.language, &language::Language::id);
    const std::string& bytes = payload.judged_source();
    payload.source =
        decode(bytes, language == languages.end()
                          ? payload.judged_encoding()
                          : language::source_encoding(bytes, *language, payload.judged_encoding()))
            .text;
  }
  return http::Response{
      200,
      "text/plain; charset=utf-8",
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
      stream_events(call.reply, call.app.service.repository(), visibility_for(call)));
  return std::nullopt;
}

Answer rejudge_submission(const Call& call) {
  const SubmissionRecord record = submission_for(call);
  call.app.service.rejudge({record}, call.app.problem(record.problem)->revision);
  return json_response(
      submission_view(submission_for(call), call.app.service.repository(), Visibility::kSubmitter),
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
          {"POST", "/v1/submissions/{id}/rejudge", Permission::kAdmin, rejudge_submission}};
}

}  // namespace judge::server
