#include "server/api/judge0_records.hpp"

#include <nlohmann/json.hpp>

#include "server/judge0/stored.hpp"

namespace judge::judge0 {

std::optional<nlohmann::ordered_json> present(const Record& record, const Fields& fields,
                                              const Ledger& ledger) {
  const auto unless_removed = [](std::string stored) {
    if (stored.empty()) throw Refusal(404, "no-such-submission", "Not Found");
    return stored;
  };
  Submission submission{.token = record.ticket.id,
                        .created_at = format_timestamp(record.created_at)};
  if (fields.needs_order()) submission.order = order_from(unless_removed(ledger.order_of(record)));
  if (record.status == Status::kRunning) submission.result.status = StatusId::kProcessing;
  if (record.status == Status::kFinished) {
    submission.finished_at = format_timestamp(record.finished_at);
    if (fields.needs_result())
      submission.result = result_from(unless_removed(ledger.result_of(record)));
  }
  return fields.of(submission);
}

http::Response not_found() {
  return json_response({{"status", 404}, {"error", "Not Found"}}, 404);
}

}  // namespace judge::judge0
