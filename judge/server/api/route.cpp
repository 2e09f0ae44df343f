#include "server/api/route.hpp"

#include "server/api/application.hpp"

namespace judge::server {

void Call::park() const {
  if (reply->park()) return;
  throw HttpError(
      503, "overloaded",
      "too many clients are waiting for results; try again shortly, or ask without waiting");
}

std::shared_ptr<const ContestState> Call::contest() const {
  if (app.contest != nullptr) return app.contest->state();
  throw HttpError(404, "no-contest",
                  "this server runs no contest; \"judge serve --contest FILE\" does");
}

bool Call::hides_problem(const std::string& id) const {
  if (app.contest == nullptr) return false;
  const auto state = contest();
  if (state->shows_problems_to(user, now())) return false;
  if (state->plan->place_of(id)) return true;
  const auto listed = app.problems.find(id);
  return listed && (listed->is_in_contest ||
                    !app.problems.original_of(*listed, state->plan->problem_ids).empty());
}

std::shared_ptr<const ListedProblem> Call::problem(const std::string& id) const {
  if (auto entry = app.problems.find(id); entry && !hides_problem(id)) return entry;
  throw HttpError(404, "no-such-problem",
                  fmt::format("there is no problem {}; GET /v1/problems lists them", quote(id)));
}

Json time_or_null(std::optional<Timestamp> time) {
  return time ? Json(format_timestamp(*time)) : Json();
}

http::Response json_text_response(const std::string& text, int status) {
  return {status, "application/json; charset=utf-8", text + '\n'};
}

http::Response json_response(const Json& document, int status) {
  return json_text_response(compact_json(document), status);
}

Json json_body(const http::Request& request) {
  try {
    return parse_json(request.body);
  } catch (const InputError& error) {
    throw HttpError(400, "bad-json", fmt::format("cannot read the body: {}", error.what()));
  }
}

std::int64_t whole_number(const std::string& what, std::string_view text, std::int64_t least,
                          std::int64_t most) {
  return with_place(what, [&] { return parse_whole_number(text, least, most); });
}

std::size_t page_size(const http::Request& request) {
  return whole_number("limit", request.parameter("limit").value_or("50"), 1, 500);
}

http::Response response_to(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const HttpError*>(&error)) {
    if (refusal->field.empty())
      return http::error_response(refusal->status, refusal->code, error.what());
    return json_response(
        {{"error", error.what()}, {"code", refusal->code}, {"field", refusal->field}},
        refusal->status);
  }
  if (dynamic_cast<const InputError*>(&error) != nullptr)
    return http::error_response(400, "bad-request", error.what());
  return http::error_response(500, "judge-error", "the server failed; its log says why");
}

}  // namespace judge::server
