#include "server/api/submission_view.hpp"

#include <fmt/core.h>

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

Json result_view(const SubmissionRecord& record, const SubmissionRepository& repository,
                 Visibility visibility) {
  const std::string document = repository.result_of(record);
  if (document.empty()) return nullptr;
  Json result = Json::parse(document);
  if (visibility == Visibility::kFull) return result;
  for (Json& submission : result.at("submissions")) {
    for (Json& test : submission.at("tests")) test = test_view(std::move(test), visibility);
    submission["message"] = safe_message(submission);
  }
  return result;
}

}  // namespace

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

Json summary_view(const SubmissionRecord& record) {
  const auto once_finished = [&](Json value) {
    return record.status == SubmissionStatus::kFinished ? std::move(value) : Json();
  };
  return {{"id", record.job_id.submission},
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
}

Json submission_view(const SubmissionRecord& record, const SubmissionRepository& repository,
                     Visibility visibility) {
  Json json = summary_view(record);
  json["result"] = result_view(record, repository, visibility);
  return json;
}

}  // namespace judge::server
