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
  try {
    return value_named<Value>(call.request.parameter(name).value_or(choices[0]), choices);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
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
SubmissionRecord submission_for(const Application& app, const Call& call) {
  std::optional<SubmissionRecord> record = app.service.repository().find(call.operands[0]);
  if (record && record->kind == JobKind::kGrade && record->is_visible_to(call.user))
    return std::move(*record);
  throw HttpError(404, "no-such-submission",
                  fmt::format("you have no submission {}; GET /v1/submissions lists yours",
                              quote(call.operands[0])));
}

std::optional<http::Response> answer_when_ready(
    const Application& app, const Call& call, const SubmissionRecord& record,
    const std::function<http::Response(const SubmissionRecord&)>& answer) {
  if (!wants_to_wait(call)) return answer(record);
  const Timestamp deadline = timestamp_now() + kLongestWaitMs;
  app.service.watch(record.job_id.submission, [reply = call.reply, answer,
                                               deadline](const SubmissionEvent& event) {
    if (event.kind != SubmissionEvent::Kind::kFinished && timestamp_now() < deadline)
      return reply->is_open();
    reply->send(answer(event.record));
    return false;
  });
  return std::nullopt;
}

std::optional<http::Response> take_submission(const Application& app, const Call& call) {
  const Visibility visibility = visibility_for(call);
  park_if_waiting(call);
  const SubmissionService::Receipt receipt =
      app.service.submit(call.user, read_submission_form(call.request, app));
  const int status = receipt.is_repeat ? 200 : 201;
  return answer_when_ready(
      app, call, receipt.record, [&app, visibility, status](const SubmissionRecord& record) {
        http::Response response =
            json_response(submission_view(record, app.service.repository(), visibility), status);
        response.headers["Location"] = "/v1/submissions/" + record.job_id.submission;
        return response;
      });
}

std::optional<http::Response> list_submissions(const Application& app, const Call& call) {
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
  const std::vector<SubmissionRecord> records = app.service.repository().list(filter);
  report::json_parts::Json page{{"submissions", report::json_parts::Json::array()},
                                {"next", nullptr}};
  for (std::size_t i = 0; i < std::min(size, records.size()); ++i)
    page["submissions"].push_back(summary_view(records[i]));
  if (records.size() > size) page["next"] = std::to_string(records[size - 1].serial);
  return json_response(page);
}

std::optional<http::Response> show_submission(const Application& app, const Call& call) {
  park_if_waiting(call);
  return answer_when_ready(
      app, call, submission_for(app, call),
      [&app, visibility = visibility_for(call)](const SubmissionRecord& record) {
        return json_response(submission_view(record, app.service.repository(), visibility));
      });
}

std::optional<http::Response> show_result(const Application& app, const Call& call) {
  park_if_waiting(call);
  return answer_when_ready(
      app, call, submission_for(app, call),
      [&app, visibility = visibility_for(call)](const SubmissionRecord& record) {
        if (record.status == SubmissionStatus::kFinished)
          return json_response(result_view(record, app.service.repository(), visibility));
        return http::error_response(
            409, "not-finished",
            fmt::format("it is still {}; ask again, or add wait=true", name_of(record.status)));
      });
}

std::optional<http::Response> show_source(const Application& app, const Call& call) {
  GradePayload payload =
      grade_payload_from(app.service.repository().payload_of(submission_for(app, call)));
  if (chosen<bool>(call, "decoded", {"false", "true"})) {
    const auto& languages = app.languages.all();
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

std::optional<http::Response> follow_submission(const Application& app, const Call& call) {
  const SubmissionRecord record = submission_for(app, call);
  // A browser connects again after any end but this one.
  if (call.request.header("last-event-id") == result_event_id(record)) return http::Response{204};
  call.park();
  app.service.watch(record.job_id.submission,
                    stream_events(call.reply, app.service.repository(), visibility_for(call)));
  return std::nullopt;
}

std::optional<http::Response> rejudge_submission(const Application& app, const Call& call) {
  const SubmissionRecord record = submission_for(app, call);
  app.service.rejudge({record}, app.problem(record.problem)->revision);
  return json_response(
      submission_view(submission_for(app, call), app.service.repository(), Visibility::kSubmitter),
      202);
}

}  // namespace

void add_submission_routes(Routes& routes, const Application& app) {
  const RouteAdder add{routes, app};
  add("POST", "/v1/submissions", Permission::kSubmitter, take_submission);
  add("GET", "/v1/submissions", Permission::kSubmitter, list_submissions);
  add("GET", "/v1/submissions/{id}", Permission::kSubmitter, show_submission);
  add("GET", "/v1/submissions/{id}/result", Permission::kSubmitter, show_result);
  add("GET", "/v1/submissions/{id}/source", Permission::kSubmitter, show_source);
  add("GET", "/v1/submissions/{id}/events", Permission::kSubmitter, follow_submission);
  add("POST", "/v1/submissions/{id}/rejudge", Permission::kAdmin, rejudge_submission);
}

}  // namespace judge::server
