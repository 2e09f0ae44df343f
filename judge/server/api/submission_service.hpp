#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "server/api/metrics.hpp"
#include "server/storage/submission_repository.hpp"

namespace judge::server {

/// What happens to a submission, as its watchers hear it.
struct SubmissionEvent {
  enum class Kind {
    kQueued,
    kRunning,  // again if it is handed to another worker, which voids the tests so far
    kTest,
    kFinished,  // the last one
    kTick,      // every few seconds, so that a watcher can notice that its client has gone
  };

  Kind kind;
  SubmissionRecord record;
  std::string test;  // its JSON, with nothing hidden
};

/// Returns whether it wants more. It must not block, and of the SubmissionService it may use only
/// repository().
using SubmissionWatcher = std::function<bool(const SubmissionEvent&)>;

/// Is told of each unfinished run, once it is on disk. It must not block.
class JobSink {
 public:
  virtual ~JobSink() = default;

  virtual void enqueue(const SubmissionRecord& record) = 0;
  /// That run is over, or was replaced.
  virtual void settle(const JobId& job_id) = 0;
};

/// The one way by which submissions come in, are handed out and get their result. Thread-safe.
class SubmissionService {
 public:
  /// Of unfinished submissions.
  struct Limits {
    std::size_t all;
    std::size_t of_one_submitter;
  };

  struct Receipt {
    SubmissionRecord record;
    bool is_repeat = false;  // its key was known
  };

  struct Load {
    std::size_t queued = 0;
    std::size_t running = 0;
  };

  SubmissionService(Database& database, Metrics& metrics, Limits limits, JobSink& sink);

  [[nodiscard]] const SubmissionRepository& repository() const { return repository_; }
  [[nodiscard]] Load load() const;

  /// Throws an HttpError: 503 if the queue is full, 422 if the key was used for something else.
  /// Unless it is a repeat, `check` may refuse it by throwing; no other comes in meanwhile.
  Receipt submit(const User& user, const NewSubmission& submission,
                 const std::function<void()>& check);
  /// All or none. Their keys play no part. Throws an HttpError with 503 if the queue is full.
  std::vector<SubmissionRecord> submit_all(const User& user,
                                           const std::vector<NewSubmission>& submissions);
  /// Each on the revision that its record names. It is not bound by the queue's limit.
  SubmissionRepository::Requeued rejudge(const std::vector<SubmissionRecord>& records,
                                         const User& author, const std::string& problem);
  /// Only if it is finished.
  bool remove(const std::string& id);

  /// Tells the watcher at once what has happened so far. If the submission is finished, that is
  /// kFinished alone. Returns false if there is no such submission.
  bool watch(const std::string& id, SubmissionWatcher watcher);
  /// Is called once for each result, when that is on disk. It must not block. Set it up first.
  void on_finished(std::function<void(const SubmissionRecord&)> listener);
  void tick();

  /// Nothing if that run is over. One that was begun kMostDeliveries times ends as JE.
  std::optional<Job> claim(const JobId& job_id);
  void report_tests(const JobId& job_id, const std::vector<std::string>& tests);
  /// Only the first result of a run counts. Says whether this was it.
  bool finish(const JobId& job_id, const JobResult& result);

 private:
  struct Unfinished {
    SubmissionRecord record;
    std::vector<std::string> tests;
    std::vector<SubmissionWatcher> watchers;

    void announce(SubmissionEvent::Kind kind, const std::string& test = {});
  };

  std::optional<SubmissionRepository::Claim> begin(const JobId& job_id);
  void queue(const SubmissionRecord& record);
  std::vector<SubmissionRecord> accept(const User& user,
                                       const std::vector<NewSubmission>& submissions);

  SubmissionRepository repository_;
  Metrics& metrics_;
  Limits limits_;
  JobSink& sink_;
  std::vector<std::function<void(const SubmissionRecord&)>> listeners_;

  std::mutex change_mutex_;   // held across a write, so that unfinished_ follows the database
  mutable std::mutex mutex_;  // never held while the disk is awaited
  std::map<std::string, Unfinished> unfinished_;  // every unfinished submission, by id
};

}  // namespace judge::server
