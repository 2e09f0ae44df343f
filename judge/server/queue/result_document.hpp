#pragma once

#include <string>

#include "model/problem.hpp"
#include "model/report.hpp"
#include "server/queue/job.hpp"

// The result of a job of the kind kGrade: what `judge grade --json` prints, and for each test
// whether it is a sample. It has everything; the server takes out what is hidden.
// Under "details" is what only a gradebook needs, which no client gets.

namespace judge::server {

[[nodiscard]] std::string test_document(const Group& group, const TestReport& test);

/// Of a report with one submission.
[[nodiscard]] std::string result_document(const Judging& judging, const Report& report);

/// Reads it back for a gradebook, in the shape of `blank`: a result on another revision may lack
/// some of those groups and tests, and have others.
[[nodiscard]] Report report_in(const std::string& document, SubmissionReport blank);

[[nodiscard]] std::string failure_document(const GradePayload& payload, const std::string& message);

}  // namespace judge::server
