#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "server/api/judge0_api.hpp"
#include "server/judge0/language_ids.hpp"
#include "server/judge0/request.hpp"
#include "server/judge0/stored.hpp"

namespace judge::server::judge0 {
namespace {

constexpr int kUsualPage = 20;
constexpr int kLargestPage = 100;
constexpr Bytes kLargestList = 256 * kMiB;

constexpr std::string_view kOne = "this submission";
constexpr std::string_view kSeveral = "one or more submissions";

std::string not_utf8(std::string_view subject) {
  return fmt::format(
      "some attributes for {} cannot be converted to UTF-8, use base64_encoded=true query "
      "parameter",
      subject);
}

void check_batch_size(std::size_t size) {
  if (size == 0) throw InputError("there should be at least one submission in a batch");
  if (size <= kLargestBatch) return;
  throw InputError(fmt::format(
      "number of submissions in a batch should be less than or equal to {}", kLargestBatch));
}

/// The body's and the query's together; the query wins.
Json parameters_of(const http::Request& request) {
  Json parameters = Json::object();
  const auto add = [&](const http::Fields& fields) {
    // Finding a name takes a pass over all of them.
    constexpr std::size_t kMostFields = 200;
    if (fields.size() > kMostFields)
      throw InputError("the form has too many fields; send JSON as application/json");
    for (const auto& [name, value] : fields) parameters[name] = value;
  };
  if (const std::string type = request.media_type(); trim(request.body).empty()) {
    // Clients give a Content-Type with every request.
  } else if (type.ends_with("json")) {
    parameters = json_body(request);
  } else if (type.empty() || type == "application/x-www-form-urlencoded") {
    add(http::parse_query(request.body));
  } else {
    throw HttpError(415, "wrong-media-type",
                    fmt::format("the body is {}; send application/json or "
                                "application/x-www-form-urlencoded",
                                quote(type)));
  }
  add(request.query);
  return parameters;
}

/// One request about submissions. An InputError is answered with 400, in Judge0's shape.
class SubmissionHandler {
 public:
  explicit SubmissionHandler(const Call& call)
      : call_(call), parameters_(parameters_of(call.request)) {}

  Answer create() {
    const FieldSelection wanted = fields();
    const ParsedPayload parsed = read(parameters_);
    if (!parsed.faults.empty()) return json_response(parsed.faults, 422);
    if (text("wait") == "true") call_.park();
    const std::string token =
        app_.service.submit_all(call_.user, {entry_for(parsed.payload)})[0].job_id.submission;
    if (text("wait") != "true") return json_response({{"token", token}}, 201);
    const auto watcher = [wanted, reply = call_.reply,
                          &repository = repository_](const SubmissionEvent& event) {
      if (event.kind != SubmissionEvent::Kind::kFinished) return reply->is_open();
      reply->send(awaited(event.record, wanted, repository));
      return false;
    };
    return app_.service.watch(token, watcher) ? std::nullopt : Answer(not_found());
  }

  Answer create_batch() {
    const Json& batch = parameters_["submissions"];
    check_batch_size(batch.is_array() ? batch.size() : 0);
    Json answers = Json::array();
    std::vector<NewSubmission> entries;
    for (const Json& attributes : batch) {
      const ParsedPayload parsed = read(attributes);
      answers.push_back(parsed.faults);
      if (parsed.faults.empty()) entries.push_back(entry_for(parsed.payload));
    }
    if (entries.empty()) return json_response(answers, 422);
    const std::vector<SubmissionRecord> records = app_.service.submit_all(call_.user, entries);
    auto record = records.begin();
    for (Json& answer : answers) {
      if (answer.empty()) answer["token"] = (record++)->job_id.submission;
    }
    return json_response(answers, 201);
  }

  Answer show() {
    const FieldSelection wanted = fields();
    const std::optional<SubmissionRecord> record = find(call_.operands[0]);
    return record ? json_response(shown(*record, wanted, kOne)) : not_found();
  }

  Answer show_batch() {
    const FieldSelection wanted = fields();
    const std::string header = call_.request.header("tokens");
    std::vector<std::string> tokens = split(trim(header.empty() ? text("tokens") : header), ',');
    while (!tokens.empty() && tokens.back().empty()) tokens.pop_back();
    check_batch_size(tokens.size());
    Json answer{{"submissions", Json::array()}};
    for (const std::string& token : tokens) {
      const std::optional<SubmissionRecord> record = find(token);
      answer["submissions"].push_back(record ? shown(*record, wanted, kSeveral) : Json());
    }
    return json_response(answer);
  }

  Answer list() {
    const FieldSelection wanted = fields();
    const std::size_t page = positive("page", 1);
    const std::size_t size = std::min(positive("per_page", kUsualPage), kLargestPage);
    const SubmissionFilter filter{.kind = JobKind::kJudge0,
                                  .owner = call_.user.role == Role::kAdmin ? "" : call_.user.name,
                                  .offset = (page - 1) * size,
                                  .limit = size};
    Json answer{{"submissions", Json::array()}};
    for (const SubmissionRecord& record : repository_.list(filter))
      answer["submissions"].push_back(shown(record, wanted, kSeveral));
    const std::size_t count = repository_.count(filter);
    const std::size_t pages = std::max<std::size_t>((count + size - 1) / size, 1);
    answer["meta"] = {{"current_page", page},
                      {"next_page", page < pages ? Json(page + 1) : Json()},
                      {"prev_page", page > 1 ? Json(page - 1) : Json()},
                      {"total_pages", pages},
                      {"total_count", count}};
    return json_response(answer);
  }

  Answer remove() {
    // Always Base64: there is no second chance to ask for it.
    const FieldSelection wanted(text("fields"), true);
    const std::optional<SubmissionRecord> record = find(call_.operands[0]);
    if (!record) return not_found();
    if (record->status != SubmissionStatus::kFinished) {
      throw InputError(fmt::format(
          "submission cannot be deleted because its status is {}",
          record->status == SubmissionStatus::kQueued ? "1 (In Queue)" : "2 (Processing)"));
    }
    const Json answer = shown(*record, wanted, kOne);
    return app_.service.remove(record->job_id.submission) ? json_response(answer) : not_found();
  }

 private:
  static http::Response awaited(const SubmissionRecord& record, const FieldSelection& wanted,
                                const SubmissionRepository& repository) {
    try {
      if (const auto answer = present(record, wanted, repository))
        return json_response(*answer, 201);
      return json_response({{"error", not_utf8(kOne)}, {"token", record.job_id.submission}}, 201);
    } catch (const std::exception& error) {
      return response_to(error);
    }
  }

  /// Empty unless it is a string: Judge0 does not take JSON's true for "true" either.
  [[nodiscard]] std::string text(const char* name) const {
    const auto value = parameters_.find(name);
    return value != parameters_.end() && value->is_string() ? value->get<std::string>() : "";
  }

  [[nodiscard]] int positive(const char* name, int usual) const {
    const int value = parameters_.contains(name) ? leading_integer(text(name)) : usual;
    if (value <= 0) throw InputError(fmt::format("invalid {}: {}", name, value));
    return value;
  }

  [[nodiscard]] bool is_base64() const { return text("base64_encoded") == "true"; }
  [[nodiscard]] FieldSelection fields() const { return {text("fields"), is_base64()}; }

  [[nodiscard]] ParsedPayload read(const Json& attributes) const {
    return read_payload(attributes, is_base64(), app_.languages, app_.settings.callback_hosts);
  }

  [[nodiscard]] static NewSubmission entry_for(const Payload& payload) {
    return {.kind = JobKind::kJudge0,
            .language = find_language_id(payload.language_id)->language,
            .payload = stored_form(payload),
            .has_callback = !is_blank(payload.callback_url)};
  }

  [[nodiscard]] std::optional<SubmissionRecord> find(const std::string& token) const {
    const std::optional<SubmissionRecord> record = repository_.find(token);
    const bool is_known =
        record && record->kind == JobKind::kJudge0 && record->is_visible_to(call_.user);
    return is_known ? record : std::nullopt;
  }

  Json shown(const SubmissionRecord& record, const FieldSelection& wanted,
             std::string_view subject) {
    std::optional<Json> answer = present(record, wanted, repository_);
    if (!answer) throw InputError(not_utf8(subject));
    for (const Json& value : *answer) {
      if (value.is_string()) size_shown_ += value.get_ref<const std::string&>().size();
    }
    if (size_shown_ > kLargestList) {
      throw InputError(fmt::format("the answer is over {}; ask for fewer submissions or fields",
                                   format_size(kLargestList)));
    }
    return std::move(*answer);
  }

  const Call& call_;
  const Application& app_ = call_.app;
  const SubmissionRepository& repository_ = app_.service.repository();
  Json parameters_;
  Bytes size_shown_ = 0;
};

template <Answer (SubmissionHandler::*Action)()>
Answer handled_by(const Call& call) {
  try {
    return (SubmissionHandler(call).*Action)();
  } catch (const InputError& error) {
    return json_response({{"error", error.what()}}, 400);
  }
}

}  // namespace

std::optional<Json> present(const SubmissionRecord& record, const FieldSelection& fields,
                            const SubmissionRepository& repository) {
  const auto unless_removed = [](std::string stored) {
    if (stored.empty()) throw HttpError(404, "no-such-submission", "Not Found");
    return stored;
  };
  SubmissionView submission{.token = record.job_id.submission,
                            .created_at = format_timestamp(record.created_at)};
  if (fields.needs_payload())
    submission.payload = payload_from(unless_removed(repository.payload_of(record)));
  if (record.status == SubmissionStatus::kRunning) submission.result.status = StatusId::kProcessing;
  if (record.status == SubmissionStatus::kFinished) {
    submission.finished_at = format_timestamp(record.finished_at);
    if (fields.needs_result())
      submission.result = result_from(unless_removed(repository.result_of(record)));
  }
  return fields.of(submission);
}

http::Response not_found() {
  return json_response({{"status", 404}, {"error", "Not Found"}}, 404);
}

Routes submission_routes() {
  using Handler = SubmissionHandler;
  return {
      {"POST", "/submissions", Permission::kSubmitter, handled_by<&Handler::create>},
      {"GET", "/submissions", Permission::kSubmitter, handled_by<&Handler::list>},
      {"POST", "/submissions/batch", Permission::kSubmitter, handled_by<&Handler::create_batch>},
      {"GET", "/submissions/batch", Permission::kSubmitter, handled_by<&Handler::show_batch>},
      {"GET", "/submissions/{token}", Permission::kSubmitter, handled_by<&Handler::show>},
      {"DELETE", "/submissions/{token}", Permission::kAdmin, handled_by<&Handler::remove>}};
}

}  // namespace judge::server::judge0
