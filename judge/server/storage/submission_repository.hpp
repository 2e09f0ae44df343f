#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/storage/database.hpp"
#include "server/storage/record.hpp"

namespace judge::server {

/// The submissions and their results in the database. Thread-safe. Only the SubmissionService
/// changes those that are unfinished.
class SubmissionRepository {
 public:
  struct Claim {
    Job job;
    unsigned starts;  // counting this one
  };

  struct Requeued {
    std::int64_t rejudging = 0;
    std::vector<SubmissionRecord> records;
  };

  explicit SubmissionRepository(Database& database) : database_(database) {}

  [[nodiscard]] std::optional<SubmissionRecord> find(const std::string& id) const;
  [[nodiscard]] std::optional<SubmissionRecord> find_by_key(const std::string& owner,
                                                            const std::string& key) const;
  /// Empty if it has been removed.
  [[nodiscard]] std::string payload_of(const SubmissionRecord& record) const;
  /// The document of that run. Empty unless it is finished.
  [[nodiscard]] std::string result_of(const SubmissionRecord& record) const;

  /// The newest first.
  [[nodiscard]] std::vector<SubmissionRecord> list(const SubmissionFilter& filter) const;
  /// Whatever its offset and limit are.
  [[nodiscard]] std::size_t count(const SubmissionFilter& filter) const;

  /// In the order in which they were queued.
  [[nodiscard]] std::vector<SubmissionRecord> unfinished() const;
  /// Those that are finished, and whose callback has not been settled.
  [[nodiscard]] std::vector<SubmissionRecord> with_due_callback() const;

  /// All of them or none, and on disk when it returns.
  std::vector<SubmissionRecord> add(const std::string& owner,
                                    const std::vector<NewSubmission>& submissions);

  /// Marks it as running. Nothing if that run is over or unknown.
  std::optional<Claim> claim(const JobId& job_id);
  /// Stores the result unless that run has one already or is unknown, and says when it did.
  std::optional<Timestamp> finish(const JobId& job_id, const JobResult& result);
  /// Starts another run of each, on the revision that its record names, unless it is being judged
  /// on that already. `author` and `problem` describe the rejudging; `problem` may be empty.
  Requeued requeue(const std::vector<SubmissionRecord>& records, const std::string& author,
                   const std::string& problem);
  /// For a server that starts, and has no workers elsewhere that could still be at work.
  void mark_all_as_queued();
  /// Only if it is finished.
  bool remove(const std::string& id);
  void remove_trials_before(Timestamp time);
  /// It was sent, or will not be.
  void settle_callback(const SubmissionRecord& record);

 private:
  Database& database_;
};

}  // namespace judge::server
