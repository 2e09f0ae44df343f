#include "server/queue/job.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "language/collect.hpp"
#include "language/outputs.hpp"
#include "model/grading.hpp"
#include "server/judge0/stored.hpp"
#include "server/queue/documents.hpp"
#include "server/queue/result_document.hpp"
#include "server/queue/trial.hpp"

namespace judge::server {
namespace {

/// A score with no bound is written as null.
double read_score(const Json& value) {
  return value.is_null() ? kUnbounded : value.get<double>();
}

}  // namespace

JobKind job_kind_named(std::string_view name) {
  for (const JobKind kind : {JobKind::kGrade, JobKind::kJudge0, JobKind::kTrial}) {
    if (name == name_of(kind)) return kind;
  }
  throw InputError(fmt::format(
      "{} is an unknown kind of job; a newer judge wrote it, so upgrade this one", quote(name)));
}

bool GradePayload::holds_outputs() const {
  return language == language::outputs_language().id;
}

std::string GradePayload::decoded_source(const language::Languages& languages) const {
  if (holds_outputs()) return source;
  const auto found = std::ranges::find(languages.all(), language, &language::Language::id);
  const std::string& bytes = judged_source();
  return decode(bytes, found == languages.all().end()
                           ? judged_encoding()
                           : language::source_encoding(bytes, *found, judged_encoding()))
      .text;
}

bool GradePayload::was_sent_as(const GradePayload& other) const {
  return std::tie(problem, language, file_name, source, encoding) ==
         std::tie(other.problem, other.language, other.file_name, other.source, other.encoding);
}

std::string to_json_text(const GradePayload& payload) {
  Json fields{{"problem", payload.problem},
              {"language", payload.language},
              {"file_name", payload.file_name},
              {"source", to_base64(payload.source)}};
  if (!payload.encoding.empty()) fields["encoding"] = payload.encoding;
  if (!payload.server_encoding.empty()) fields["server_encoding"] = payload.server_encoding;
  if (payload.text) fields["text"] = *payload.text;
  if (payload.input) fields["input"] = *payload.input;
  if (payload.keeps_samples) fields["keeps_samples"] = true;
  return write_document(fields);
}

GradePayload grade_payload_from(const std::string& json) {
  const auto read = [](const Json& fields) {
    GradePayload payload{
        fields.at("problem"),         fields.at("language"),
        fields.at("file_name"),       from_base64(fields.at("source").get<std::string>()).value(),
        fields.value("encoding", ""), fields.value("server_encoding", "")};
    if (fields.contains("text")) payload.text = fields.at("text").get<std::string>();
    if (fields.contains("input")) payload.input = fields.at("input").get<std::string>();
    payload.keeps_samples = fields.value("keeps_samples", false);
    return payload;
  };
  return read_document("order", json, read);
}

std::string to_json_text(const Job& job) {
  return write_document({{"id", job.id.submission},
                         {"run", job.id.run},
                         {"kind", name_of(job.kind)},
                         {"order", job.payload},
                         {"revision", job.revision},
                         {"is_repeat", job.is_repeat}});
}

Job job_from(const std::string& json) {
  return read_document("job", json, [](const Json& job) {
    // Its revision would name a document that this release cannot read.
    if (job.at("version") < kDocumentVersion)
      throw InputError("an older judge wrote it; upgrade the server");
    return Job{{job.at("id"), job.at("run")},
               job_kind_named(job.at("kind").get<std::string>()),
               job.at("order"),
               job.at("revision"),
               job.value("is_repeat", false)};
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
  return read_document("result", json, [](const Json& result) {
    std::ignore = parse_json(result.at("document").get_ref<const std::string&>());
    return JobResult{verdict_from_code(result.at("verdict").get<std::string>()).value(),
                     read_score(result.at("score")), read_score(result.at("max_score")),
                     result.at("seconds"), result.at("document")};
  });
}

JobResult failure_of(const Job& job, const std::string& message) {
  if (job.kind == JobKind::kJudge0) {
    const judge0::Result failed{.status = judge0::StatusId::kInternalError, .message = message};
    return {.document = stored_form(failed)};
  }
  if (job.kind == JobKind::kTrial) return failed_trial(message);
  return {.document = failure_document(grade_payload_from(job.payload), message)};
}

}  // namespace judge::server
