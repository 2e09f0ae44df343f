#include "server/queue/result_document.hpp"

#include "base/text.hpp"
#include "server/queue/documents.hpp"

namespace judge::server {
namespace {

void add_service_fields(Json& json, const Group& group, const TestReport& test) {
  json["sample"] = group.sample;
  if (!test.evidence) return;
  json["output"] = printable(test.evidence->output.text);
  json["error_output"] = printable(test.evidence->error_tail);
}

std::string wrap(const std::string& problem, Json sandbox, Json limits, Json submission) {
  return compact_json({{"version", report::json_parts::kVersion},
                       {"problem", problem},
                       {"sandbox", std::move(sandbox)},
                       {"limits", std::move(limits)},
                       {"submissions", Json::array({std::move(submission)})}});
}

}  // namespace

std::string test_document(const Group& group, const TestReport& test) {
  Json json = report::json_parts::to_json(test);
  add_service_fields(json, group, test);
  return compact_json(json);
}

std::string result_document(const Judging& judging, const Report& report) {
  const SubmissionReport& submission = report.submissions.at(0);
  Json json = report::json_parts::to_json(submission);
  auto next = json["tests"].begin();
  for (std::size_t i = 0; i < submission.groups.size(); ++i) {
    for (const TestReport& test : submission.groups[i].tests)
      add_service_fields(*next++, judging.groups[i], test);
  }
  return wrap(report.problem, report::json_parts::to_json(report.sandbox),
              report::json_parts::to_json(report.limits), std::move(json));
}

std::string failure_document(const GradePayload& payload, const std::string& message) {
  return wrap(payload.problem, nullptr, nullptr,
              report::json_parts::to_json(SubmissionReport{.path = payload.file_name,
                                                           .language = payload.language,
                                                           .verdict = Verdict::kJE,
                                                           .message = message}));
}

}  // namespace judge::server
