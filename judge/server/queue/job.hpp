#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "language/language.hpp"
#include "model/verdict.hpp"

namespace judge::server {

enum class JobKind { kGrade, kJudge0, kTrial };

/// As the database, the workers and the metrics spell it.
[[nodiscard]] constexpr std::string_view name_of(JobKind kind) {
  return kind == JobKind::kGrade ? "grade" : kind == JobKind::kJudge0 ? "judge0" : "trial";
}

/// Throws InputError for a kind that this release does not know.
[[nodiscard]] JobKind job_kind_named(std::string_view name);

/// How often a job is handed out before it ends as JE.
inline constexpr unsigned kMostDeliveries = 5;

/// One judging of one submission, which has exactly one result.
struct JobId {
  std::string submission;
  unsigned run = 1;  // each rejudging adds one

  bool operator==(const JobId&) const = default;
  bool operator<(const JobId& other) const {
    return std::tie(submission, run) < std::tie(other.submission, other.run);
  }
};

struct Job {
  JobId id;
  JobKind kind = JobKind::kGrade;
  std::string payload;     // JSON: the source, and what else the kind needs
  std::string revision;    // the hash of the problem's document, if it has a problem
  bool is_repeat = false;  // it was begun before
};

struct JobResult {
  Verdict verdict = Verdict::kJE;
  double score = 0;
  double max_score = 0;
  double seconds = 0;    // that the worker spent on it
  std::string document;  // JSON, with nothing hidden
};

/// Takes the JSON of each test that has ended, in their order.
using TestListener = std::function<void(std::string)>;

/// What the payload of a job of the kind kGrade or kTrial says.
struct GradePayload {
  std::string problem;  // its name, for a result that was made without it
  std::string language;
  std::string file_name;
  std::string source;                // as it was sent
  std::string encoding;              // that the client named; may be empty
  std::string server_encoding;       // the server's --encoding when it came; may be empty
  std::optional<std::string> text;   // what the first release made of a source that is not UTF-8
  std::optional<std::string> input;  // of a trial that is not on the samples
  bool keeps_samples =
      false;  // for a contest's feedback: all are run, and stored with their output

  [[nodiscard]] const std::string& judged_source() const { return text ? *text : source; }
  [[nodiscard]] const std::string& judged_encoding() const {
    return encoding.empty() ? server_encoding : encoding;
  }
  /// Whether `source` is one output or an archive of them, and no program.
  [[nodiscard]] bool holds_outputs() const;

  /// The source in UTF-8, as it is judged.
  [[nodiscard]] std::string decoded_source(const language::Languages& languages) const;
  /// Whether clients sent the same, whatever a server has added.
  [[nodiscard]] bool was_sent_as(const GradePayload& other) const;
};

[[nodiscard]] std::string to_json_text(const GradePayload& payload);
[[nodiscard]] GradePayload grade_payload_from(const std::string& json);

// How a server and its workers write these to each other. Reading throws InputError.
[[nodiscard]] std::string to_json_text(const Job& job);
[[nodiscard]] Job job_from(const std::string& json);
[[nodiscard]] std::string to_json_text(const JobResult& result);
[[nodiscard]] JobResult job_result_from(const std::string& json);

/// The result of a job that the judge failed on.
[[nodiscard]] JobResult failure_of(const Job& job, const std::string& message);

}  // namespace judge::server
