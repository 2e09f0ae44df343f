#include "server/api/judge0_records.hpp"

#include <nlohmann/json.hpp>

#include "server/judge0/stored.hpp"

namespace judge::server::judge0 {

std::optional<nlohmann::ordered_json> present(const SubmissionRecord& record,
                                              const FieldSelection& fields,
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

}  // namespace judge::server::judge0
