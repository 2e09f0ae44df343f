#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "server/queue/job.hpp"

namespace judge::server {

enum class Role { kSubmitter, kAdmin, kWorker };

struct User {
  std::string name;
  Role role = Role::kSubmitter;
};

enum class SubmissionStatus { kQueued, kRunning, kFinished };

// As the API and the database spell them, in the order of the enumerations.
inline const std::vector<std::string> kRoleNames{"submitter", "admin", "worker"};
inline const std::vector<std::string> kStatusNames{"queued", "running", "finished"};

[[nodiscard]] inline const std::string& name_of(Role role) {
  return kRoleNames[static_cast<std::size_t>(role)];
}

[[nodiscard]] inline const std::string& name_of(SubmissionStatus status) {
  return kStatusNames[static_cast<std::size_t>(status)];
}

/// The value whose name is at that place in `names`. Throws InputError, which names no place.
template <typename Enumeration>
[[nodiscard]] Enumeration value_named(const std::string& name,
                                      const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw InputError("unknown value " + quote(name) + "; " + suggest(name, names));
  return static_cast<Enumeration>(found - names.begin());
}

/// Milliseconds since 1970.
using Timestamp = std::int64_t;

[[nodiscard]] Timestamp timestamp_of(std::chrono::system_clock::time_point time);
[[nodiscard]] Timestamp timestamp_now();

/// 2026-01-31T12:00:00.000Z.
[[nodiscard]] std::string format_timestamp(Timestamp time);

/// A random UUID of version 4.
[[nodiscard]] std::string random_id();

/// "judge_" and 192 random bits in hexadecimal.
[[nodiscard]] std::string random_token();

struct NewSubmission {
  JobKind kind = JobKind::kGrade;
  std::string problem;
  std::string revision;
  std::string language;
  std::string payload;
  std::string key;  // for idempotency, which only kGrade has; may be empty
  bool has_callback = false;
  Timestamp received_at = timestamp_now();
};

/// A stored submission at its latest run. Its payload and its result are fetched apart.
struct SubmissionRecord {
  std::int64_t serial = 0;  // in the order of arrival
  JobId job_id;
  std::string owner;
  JobKind kind = JobKind::kGrade;
  std::string problem;
  std::string revision;
  std::string language;
  SubmissionStatus status = SubmissionStatus::kQueued;
  unsigned starts = 0;
  bool has_earlier_result = false;  // not so if each earlier run was replaced before its end
  Timestamp created_at = 0;
  // Once it is finished:
  Timestamp finished_at = 0;
  Verdict verdict = Verdict::kSkip;
  double score = 0;
  double max_score = 0;

  [[nodiscard]] bool is_visible_to(const User& user) const {
    return user.role == Role::kAdmin || user.name == owner;
  }
};

/// Which submissions to list. Empty texts match all.
struct SubmissionFilter {
  JobKind kind = JobKind::kGrade;
  std::string owner;
  std::string problem;
  std::optional<SubmissionStatus> status;
  std::int64_t before = INT64_MAX;  // a serial
  std::size_t offset = 0;
  std::size_t limit = 20;
};

}  // namespace judge::server
