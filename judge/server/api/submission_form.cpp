#include "server/api/submission_form.hpp"

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "language/sources.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kLongestSourceName = 200;
constexpr std::size_t kLongestIdempotencyKey = 255;

[[noreturn]] void refuse_field(std::string_view name, std::string_view fault) {
  throw HttpError(422, "bad-field", fmt::format("{}: {}", name, fault));
}

/// Those that are not null.
http::Fields submitted_fields(const http::Request& request) {
  const std::vector<std::string> known{"problem",  "source",   "source_base64",
                                       "encoding", "language", "file_name"};
  const Json body = json_body(request);
  http::Fields fields;
  for (const auto& field : body.items()) {
    if (std::ranges::count(known, field.key()) == 0)
      refuse_field(abbreviate(field.key()),
                   "there is no such field; " + suggest(field.key(), known));
    if (field.value().is_null()) continue;
    if (!field.value().is_string()) refuse_field(field.key(), "it must be a string");
    fields[field.key()] = field.value();
  }
  return fields;
}

std::string submitted_source(http::Fields& fields) {
  if (fields.contains("source") == fields.contains("source_base64"))
    refuse_field("source", "give either it or source_base64");
  if (fields.contains("source")) return std::move(fields["source"]);
  std::optional<std::string> bytes = from_base64(fields["source_base64"]);
  if (!bytes) refuse_field("source_base64", "it is not Base64");
  return std::move(*bytes);
}

std::string submitted_encoding(const std::string& name) {
  try {
    if (printable(name) != name) throw InputError("it has a control character");
    return name.empty() ? name : parse_encoding(name);
  } catch (const InputError& error) {
    refuse_field("encoding", error.what());
  }
}

void check_source_name(const std::string& name) {
  if (name.size() > kLongestSourceName || name == "." || name == ".." || printable(name) != name ||
      name.find_first_of("/\\\t\n") != std::string::npos) {
    refuse_field(
        "file_name",
        fmt::format("give a name of up to {} bytes, with no folder and no control character",
                    kLongestSourceName));
  }
}

const language::Language& submitted_language(const std::string& id, const GradePayload& payload,
                                             const language::Languages& languages) {
  try {
    if (!id.empty()) return languages.by_id(id);
  } catch (const InputError& error) {
    refuse_field("language", error.what());
  }
  const language::Language* language =
      language::language_of_text(payload.file_name, payload.source, languages);
  if (language == nullptr) {
    refuse_field("language", "give it, or a file_name with its extension; the ids are " +
                                 join(languages.ids(), ", "));
  }
  return *language;
}

}  // namespace

NewSubmission read_submission_form(const http::Request& request, const Application& app) {
  const std::string key = request.header("idempotency-key");
  if (key.size() > kLongestIdempotencyKey)
    refuse_field("Idempotency-Key", fmt::format("use at most {} bytes", kLongestIdempotencyKey));
  http::Fields fields = submitted_fields(request);
  if (!fields.contains("problem")) refuse_field("problem", "give one of the ids in /v1/problems");
  GradePayload payload{.problem = fields["problem"],
                       .file_name = fields["file_name"],
                       .source = submitted_source(fields),
                       .encoding = submitted_encoding(fields["encoding"]),
                       .server_encoding = default_encoding()};
  const ProblemRepository::Entry problem = app.problem(payload.problem);
  check_source_name(payload.file_name);
  const language::Language& language =
      submitted_language(fields["language"], payload, app.languages);
  if (language.extensions.empty())
    refuse_field("language",
                 language.id + " is for folders, and a submission is one file; choose another");
  payload.language = language.id;
  if (payload.file_name.empty()) payload.file_name = "main" + language.extensions[0];
  return {JobKind::kGrade, problem->id, problem->revision, language.id, to_json_text(payload), key};
}

}  // namespace judge::server
