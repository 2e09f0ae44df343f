#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "language/collect.hpp"
#include "server/api/application.hpp"
#include "server/api/event_stream.hpp"
#include "server/api/submission_form.hpp"

namespace judge {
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

Sight sight_for(const Call& call) {
  const auto sight = chosen<Sight>(call, "view", {"submitter", "full"});
  if (sight == Sight::kFull && call.caller.role != Role::kAdmin)
    throw Refusal(403, "forbidden", "view=full needs a token with the role admin");
  return sight;
}

/// Another's submission is no different from none.
Record submission_for(const Application& app, const Call& call) {
  std::optional<Record> record = app.desk.ledger().find(call.operands[0]);
  if (record && record->kind == JobKind::kGrade && record->is_visible_to(call.caller))
    return std::move(*record);
  throw Refusal(404, "no-such-submission",
                fmt::format("you have no submission {}; GET /v1/submissions lists yours",
                            quote(call.operands[0])));
}

std::optional<http::Response> answer_when_ready(
    const Application& app, const Call& call, const Record& record,
    const std::function<http::Response(const Record&)>& answer) {
  if (!wants_to_wait(call)) return answer(record);
  const Timestamp deadline = timestamp_now() + kLongestWaitMs;
  app.desk.watch(record.ticket.id, [reply = call.reply, answer, deadline](const Event& event) {
    if (event.kind != Event::Kind::kFinished && timestamp_now() < deadline) return reply->is_open();
    reply->send(answer(event.record));
    return false;
  });
  return std::nullopt;
}

std::optional<http::Response> take_submission(const Application& app, const Call& call) {
  const Sight sight = sight_for(call);
  park_if_waiting(call);
  const Desk::Receipt receipt =
      app.desk.submit(call.caller, read_submission_form(call.request, app));
  const int status = receipt.is_repeat ? 200 : 201;
  return answer_when_ready(app, call, receipt.record, [&app, sight, status](const Record& record) {
    http::Response response =
        json_response(submission_view(record, app.desk.ledger(), sight), status);
    response.headers["Location"] = "/v1/submissions/" + record.ticket.id;
    return response;
  });
}

std::optional<http::Response> list_submissions(const Application& app, const Call& call) {
  const http::Request& request = call.request;
  const std::size_t size = page_size(request);
  Filter filter{.owner = request.parameter("owner").value_or(""),
                .problem = request.parameter("problem").value_or(""),
                .limit = size + 1};
  if (request.parameter("status")) filter.status = chosen<Status>(call, "status", kStatusNames);
  if (const auto cursor = request.parameter("cursor"))
    filter.before = whole_number("cursor", *cursor, 1, INT64_MAX);
  if (call.caller.role != Role::kAdmin) {
    if (!filter.owner.empty() && filter.owner != call.caller.name)
      throw Refusal(403, "forbidden", "another's submissions need a token with the role admin");
    filter.owner = call.caller.name;
  }
  const std::vector<Record> records = app.desk.ledger().list(filter);
  json_parts::Json page{{"submissions", json_parts::Json::array()}, {"next", nullptr}};
  for (std::size_t i = 0; i < std::min(size, records.size()); ++i)
    page["submissions"].push_back(summary_view(records[i]));
  if (records.size() > size) page["next"] = std::to_string(records[size - 1].serial);
  return json_response(page);
}

std::optional<http::Response> show_submission(const Application& app, const Call& call) {
  park_if_waiting(call);
  return answer_when_ready(
      app, call, submission_for(app, call), [&app, sight = sight_for(call)](const Record& record) {
        return json_response(submission_view(record, app.desk.ledger(), sight));
      });
}

std::optional<http::Response> show_result(const Application& app, const Call& call) {
  park_if_waiting(call);
  return answer_when_ready(
      app, call, submission_for(app, call), [&app, sight = sight_for(call)](const Record& record) {
        if (record.status == Status::kFinished)
          return json_response(result_view(record, app.desk.ledger(), sight));
        return http::error_response(
            409, "not-finished",
            fmt::format("it is still {}; ask again, or add wait=true", name_of(record.status)));
      });
}

std::optional<http::Response> show_source(const Application& app, const Call& call) {
  GradeOrder order = grade_order_from(app.desk.ledger().order_of(submission_for(app, call)));
  if (chosen<bool>(call, "decoded", {"false", "true"})) {
    const auto& languages = app.languages.all();
    const auto language = std::ranges::find(languages, order.language, &Language::id);
    const std::string& bytes = order.judged_source();
    order.source = decode(bytes, language == languages.end()
                                     ? order.judged_encoding()
                                     : source_encoding(bytes, *language, order.judged_encoding()))
                       .text;
  }
  return http::Response{
      200,
      "text/plain; charset=utf-8",
      std::move(order.source),
      {{"Content-Disposition", "inline; filename*=UTF-8''" + percent_encode(order.file_name)}}};
}

std::optional<http::Response> follow_submission(const Application& app, const Call& call) {
  const Record record = submission_for(app, call);
  // A browser connects again after any end but this one.
  if (call.request.header("last-event-id") == result_event_id(record)) return http::Response{204};
  call.park();
  app.desk.watch(record.ticket.id, stream_events(call.reply, app.desk.ledger(), sight_for(call)));
  return std::nullopt;
}

std::optional<http::Response> rejudge_submission(const Application& app, const Call& call) {
  const Record record = submission_for(app, call);
  app.desk.rejudge({record}, app.problem(record.problem)->revision);
  return json_response(
      submission_view(submission_for(app, call), app.desk.ledger(), Sight::kSubmitter), 202);
}

}  // namespace

void add_submission_routes(Routes& routes, const Application& app) {
  const RouteAdder add{routes, app};
  add("POST", "/v1/submissions", Access::kSubmitter, take_submission);
  add("GET", "/v1/submissions", Access::kSubmitter, list_submissions);
  add("GET", "/v1/submissions/{id}", Access::kSubmitter, show_submission);
  add("GET", "/v1/submissions/{id}/result", Access::kSubmitter, show_result);
  add("GET", "/v1/submissions/{id}/source", Access::kSubmitter, show_source);
  add("GET", "/v1/submissions/{id}/events", Access::kSubmitter, follow_submission);
  add("POST", "/v1/submissions/{id}/rejudge", Access::kAdmin, rejudge_submission);
}

}  // namespace judge
