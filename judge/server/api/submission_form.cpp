#include "server/api/submission_form.hpp"

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "language/outputs.hpp"
#include "language/sources.hpp"
#include "server/api/body_fields.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kLongestSourceName = 200;
constexpr Bytes kLongestOwnInput = kMiB;

std::string submitted_source(const BodyFields& fields) {
  std::optional<std::string> text = fields.find_text("source");
  const std::optional<std::string> encoded = fields.find_text("source_base64");
  if (text && !encoded) return std::move(*text);
  if (text || !encoded) refuse_field("source", "give either it or source_base64");
  std::optional<std::string> bytes = from_base64(*encoded);
  if (!bytes) refuse_field("source_base64", "it is not Base64");
  return std::move(*bytes);
}

/// Another program of the problem would read an own input, and could be made to tell its secrets.
void check_trial(const std::optional<std::string>& input, const ListedProblem& problem) {
  const Json description = Json::parse(problem.description);
  if (description.contains("has_secret_grader"))
    throw HttpError(422, "no-own-input", "this problem's grader is secret, so only submit to it");
  if (!input) {
    if (description.at("samples").empty())
      throw HttpError(422, "no-samples", "this problem has no samples; give an input of your own");
  } else if (!is_one_of(description.at("kind").get<std::string>(), "batch function output-only")) {
    throw HttpError(422, "no-own-input", "a problem of this kind can be run only on its samples");
  } else if (input->size() > kLongestOwnInput) {
    refuse_field("input", "it can have at most " + format_size(kLongestOwnInput));
  }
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
                                             const ListedProblem& problem,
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
  return language::preferred_language(
      *language, Json::parse(problem.summary).value("preferred_languages", Json::object()),
      languages);
}

bool sends_outputs(const std::string& id, const GradePayload& payload, const ListedProblem& problem,
                   const language::Languages& languages) {
  const bool says_so = id == language::outputs_language().id;
  if (!says_so && (!id.empty() || languages.by_extension(payload.file_name) != nullptr))
    return false;
  if (Json::parse(problem.summary).at("kind") != "output-only") return false;
  if (payload.file_name.empty())
    refuse_field("file_name", "give it, since it tells which test an output is for");
  return true;
}

}  // namespace

NewSubmission read_submission_form(const Call& call, JobKind kind) {
  const std::string key = kind == JobKind::kGrade ? idempotency_key(call.request) : "";
  std::vector<std::string> known{"problem",  "source",   "source_base64",
                                 "encoding", "language", "file_name"};
  if (kind == JobKind::kTrial) known.emplace_back("input");
  const BodyFields fields(call.request, known);
  if (!fields.find_text("problem")) refuse_field("problem", "give one of the ids in /v1/problems");
  GradePayload payload{.problem = fields.text("problem"),
                       .file_name = fields.text("file_name"),
                       .source = submitted_source(fields),
                       .encoding = submitted_encoding(fields.text("encoding")),
                       .server_encoding = default_encoding(),
                       .input = fields.find_text("input")};
  const std::string language_id = fields.text("language");
  const ProblemRepository::Entry problem = call.problem(payload.problem);
  if (kind == JobKind::kTrial) check_trial(payload.input, *problem);
  payload.keeps_samples = problem->is_in_contest;
  check_source_name(payload.file_name);
  if (kind == JobKind::kGrade &&
      sends_outputs(language_id, payload, *problem, call.app.languages)) {
    payload.language = language::outputs_language().id;
  } else {
    const language::Language& language =
        submitted_language(language_id, payload, *problem, call.app.languages);
    if (language.extensions.empty())
      refuse_field("language",
                   language.id + " is for folders, and a submission is one file; choose another");
    payload.language = language.id;
    if (payload.file_name.empty()) payload.file_name = "main" + language.extensions[0];
  }
  return {kind, problem->id, problem->revision, payload.language, to_json_text(payload),
          key,  false,       call.now()};
}

}  // namespace judge::server
