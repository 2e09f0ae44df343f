#include "server/api/submission_view.hpp"

#include <fmt/core.h>

#include "server/contest/stored_rules.hpp"

namespace judge::server {
namespace {

constexpr auto kJudgeFailed =
    "the judge failed, by no fault of yours, so this must be judged again";

Verdict verdict_in(const Json& object) {
  return verdict_from_code(object.at("verdict").get<std::string>()).value_or(Verdict::kJE);
}

/// From tests that have lost what is hidden.
std::string safe_message(const Json& submission) {
  const Json& tests = submission.at("tests");
  if (verdict_in(submission) == Verdict::kJE) {
    // Such as a compiler that is not installed. A problem that failed to load has no tests here.
    const bool has_met_no_data = !tests.empty() && std::ranges::all_of(tests, [](const auto& test) {
      return verdict_in(test) == Verdict::kSkip;
    });
    return has_met_no_data ? submission.at("message").get<std::string>() : kJudgeFailed;
  }
  for (const Json& test : tests) {
    const Verdict verdict = verdict_in(test);
    if (verdict == Verdict::kAC || verdict == Verdict::kSkip) continue;
    const std::string message = test.at("message");
    return fmt::format("{}: {}", test.at("name").get<std::string>(),
                       message.empty() ? meaning_of(verdict) : message);
  }
  return "";
}

/// The samples come from their own list, since a hidden test can decide whether the score needs
/// one.
void withhold(Json& submission) {
  const bool has_compiled = verdict_in(submission) != Verdict::kCE;
  submission["tests"] = submission.value(Json::json_pointer("/details/samples"), Json::array());
  submission["groups"] = Json::array();
  if (!has_compiled) return submission["tests"].clear();
  for (Json& test : submission["tests"]) test = test_view(std::move(test), Visibility::kSubmitter);
  submission["verdict"] = code_of(Verdict::kSkip);
  submission["message"] = safe_message(submission);
  // An accepted submission has no notes, and one that the judge failed on may have no full score.
  submission["notes"] = Json::array();
  submission["verdict"] = submission["score"] = submission["max_score"] = nullptr;
}

Json result_view(const SubmissionRecord& record, const SubmissionRepository& repository,
                 Visibility visibility) {
  const std::string document = repository.result_of(record);
  if (document.empty()) return nullptr;
  Json result = Json::parse(document);
  for (Json& submission : result.at("submissions")) {
    if (visibility == Visibility::kWithheld) withhold(submission);
    submission.erase("details");
    if (visibility != Visibility::kSubmitter) continue;
    for (Json& test : submission.at("tests")) test = test_view(std::move(test), visibility);
    submission["message"] = safe_message(submission);
  }
  return result;
}

void add_awaited_language(const SubmissionRecord& record, const Application& app, Json& json) {
  if (record.status == SubmissionStatus::kFinished) return;
  if (const std::string language = app.dispatcher.awaited_language(record.job_id);
      !language.empty())
    json["waits_for"] = language;
}

}  // namespace

Visibility visibility_within_contest(const Call& call, const SubmissionRecord& record,
                                     Visibility wanted) {
  if (call.user.role == Role::kAdmin) return wanted;
  if (call.app.contest != nullptr) {
    const auto state = call.contest();
    if (state->plan->place_of(record.problem)) {
      if (state->withholds_results(call.now())) return Visibility::kWithheld;
      if (record.created_at >= state->plan->start) return wanted;
    }
  }
  return awaits_thaw(call.app.database, record, call.now()) ? Visibility::kWithheld : wanted;
}

Json test_view(Json test, Visibility visibility) {
  if (visibility == Visibility::kFull ||
      (test.value("sample", false) && verdict_in(test) != Verdict::kJE))
    return test;
  Json safe;
  for (const char* key :
       {"name", "verdict", "cpu_ms", "wall_ms", "memory_kib", "credit", "score", "sample"}) {
    if (const auto found = test.find(key); found != test.end()) safe[key] = std::move(*found);
  }
  safe["message"] = "";
  return safe;
}

Json summary_view(const SubmissionRecord& record, const Application& app, Visibility visibility) {
  const auto once_finished = [&](Json value) {
    return record.status == SubmissionStatus::kFinished ? std::move(value) : Json();
  };
  Json json{{"id", record.job_id.submission},
            {"problem", record.problem},
            {"revision", record.revision},
            {"owner", record.owner},
            {"language", record.language},
            {"status", name_of(record.status)},
            {"run", record.job_id.run},
            {"created_at", format_timestamp(record.created_at)},
            {"finished_at", once_finished(format_timestamp(record.finished_at))},
            {"verdict", once_finished(code_of(record.verdict))},
            {"score", once_finished(report::json_parts::number(record.score))},
            {"max_score", once_finished(report::json_parts::number(record.max_score))}};
  add_awaited_language(record, app, json);
  if (visibility != Visibility::kWithheld) return json;
  json["is_withheld"] = true;
  if (record.verdict != Verdict::kCE) json["verdict"] = json["score"] = json["max_score"] = nullptr;
  return json;
}

Json submission_view(const SubmissionRecord& record, const Application& app,
                     Visibility visibility) {
  Json json = summary_view(record, app, visibility);
  json["result"] = result_view(record, app.service.repository(), visibility);
  return json;
}

Json trial_view(const SubmissionRecord& record, const Application& app) {
  const std::string document = app.service.repository().result_of(record);
  Json json{{"id", record.job_id.submission},
            {"problem", record.problem},
            {"language", record.language},
            {"status", name_of(record.status)},
            {"created_at", format_timestamp(record.created_at)},
            {"result", document.empty() ? Json() : Json::parse(document)}};
  if (!document.empty() && record.verdict == Verdict::kJE)
    json["result"]["message"] = "the judge failed, by no fault of yours; try again";
  add_awaited_language(record, app, json);
  return json;
}

}  // namespace judge::server
