#include "worker/job.hpp"

#include <fmt/core.h>

#include "base/base64.hpp"
#include "judge0/execute.hpp"
#include "model/grading.hpp"
#include "worker/documents.hpp"
#include "worker/result_document.hpp"

namespace judge {
namespace {

/// A score with no bound is written as null.
double read_score(const json_parts::Json& value) {
  return value.is_null() ? kUnbounded : value.get<double>();
}

}  // namespace

std::string to_json_text(const GradeOrder& order) {
  return write_document({{"problem", order.problem},
                         {"language", order.language},
                         {"file_name", order.file_name},
                         {"source", to_base64(order.source)}});
}

GradeOrder grade_order_from(const std::string& json) {
  return read_document("order", json, [](const json_parts::Json& order) {
    return GradeOrder{order.at("problem"), order.at("language"), order.at("file_name"),
                      from_base64(order.at("source").get<std::string>()).value()};
  });
}

std::string to_json_text(const Job& job) {
  return write_document({{"id", job.ticket.id},
                         {"run", job.ticket.run},
                         {"kind", name_of(job.kind)},
                         {"order", job.order},
                         {"revision", job.revision}});
}

Job job_from(const std::string& json) {
  return read_document("job", json, [](const json_parts::Json& job) {
    return Job{{job.at("id"), job.at("run")},
               job_kind_named(job.at("kind").get<std::string>()),
               job.at("order"),
               job.at("revision")};
  });
}

std::string to_json_text(const JobResult& result) {
  return write_document({{"verdict", code_of(result.verdict)},
                         {"score", result.score},
                         {"max_score", result.max_score},
                         {"seconds", result.seconds},
                         {"document", result.document}});
}

JobResult job_result_from(const std::string& json) {
  return read_document("result", json, [](const json_parts::Json& result) {
    std::ignore = parse_json(result.at("document").get_ref<const std::string&>());
    return JobResult{verdict_from_code(result.at("verdict").get<std::string>()).value(),
                     read_score(result.at("score")), read_score(result.at("max_score")),
                     result.at("seconds"), result.at("document")};
  });
}

JobResult failure_of(const Job& job, const std::string& message) {
  if (job.kind == JobKind::kJudge0) return {.document = judge0::failure(message)};
  return {.document = failure_document(grade_order_from(job.order), message)};
}

}  // namespace judge
