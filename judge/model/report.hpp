#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/limits.hpp"
#include "model/verdict.hpp"

namespace judge {

/// The start of a text, or a part from its middle. The bytes are as they were written.
struct Excerpt {
  std::string text;
  std::size_t first_line = 1;
  Bytes whole_size = 0;
  bool is_cut = false;  // more follows
};

/// What a person needs to understand one failure.
struct Evidence {
  Excerpt input;
  Excerpt answer;
  Excerpt output;
  std::string error_tail;
};

struct TestReport {
  std::string name;
  Verdict verdict = Verdict::kSkip;
  double credit = 0;  // from 0 to 1
  Duration cpu{};
  Duration wall{};
  Bytes memory = 0;
  std::string message;
  std::string transcript;
  std::optional<double> score;  // from a checker that scores with no bound
};

struct GroupReport {
  std::string name;
  Verdict verdict = Verdict::kSkip;
  double score = 0;
  double max_score = 0;
  bool is_blocked = false;  // by a group that it needs
  std::string message;      // why it was skipped
  std::vector<TestReport> tests;
};

struct SubmissionReport {
  std::string path;
  std::string language;
  Verdict verdict = Verdict::kSkip;
  double score = 0;
  double max_score = 0;
  std::string compile_log;
  std::string message;  // why it could not be run
  std::vector<GroupReport> groups;
  std::optional<Evidence> evidence;  // for the test that decides the verdict
};

struct SandboxReport {
  std::string isolation;
  std::string memory;
};

struct Report {
  std::string problem;
  Limits limits;
  bool pass_fail = false;
  bool is_interactive = false;
  bool is_minimised = false;
  bool has_inferred_limit = false;
  std::vector<std::string> warnings;
  SandboxReport sandbox;
  std::vector<SubmissionReport> submissions;
};

/// The test that decides the verdict: the first that the judge failed on, else the first that
/// the submission failed. Null if there is none.
[[nodiscard]] const TestReport* deciding_test(const SubmissionReport& submission);

}  // namespace judge
