#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "server/api/metrics.hpp"
#include "server/storage/ledger.hpp"

namespace judge {

/// What happens to a submission, as its watchers hear it.
struct Event {
  enum class Kind {
    kQueued,
    kRunning,  // again if it is handed to another worker, which voids the tests so far
    kTest,
    kFinished,  // the last one
    kTick,      // every few seconds, so that a watcher can notice that its client has gone
  };

  Kind kind;
  Record record;
  std::string test;  // its JSON, with nothing hidden
};

/// Returns whether it wants more. It must not block, and of the Desk it may use only ledger().
using Watcher = std::function<bool(const Event&)>;

/// The one way by which submissions come in, are handed out and get their result. Thread-safe.
class Desk {
 public:
  using Enqueue = std::function<void(const Ticket&)>;

  struct Receipt {
    Record record;
    bool is_repeat = false;  // its key was known
  };

  struct Load {
    std::size_t queued = 0;
    std::size_t running = 0;
  };

  /// `enqueue` is told of the unfinished runs, and of each new one once it is on disk. It must not
  /// block.
  Desk(Database& database, Metrics& metrics, std::size_t queue_limit, Enqueue enqueue);

  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  [[nodiscard]] Load load() const;

  /// Throws a Refusal: 503 if the queue is full, 422 if the key was used for something else.
  Receipt submit(const Caller& caller, const NewSubmission& submission);
  /// All or none. Their keys play no part. Throws a Refusal with 503 if the queue is full.
  std::vector<Record> submit_all(const Caller& caller,
                                 const std::vector<NewSubmission>& submissions);
  /// Returns how many runs it started. It is not bound by the queue's limit.
  std::size_t rejudge(const std::vector<Record>& records, const std::string& revision);
  /// Only if it is finished.
  bool remove(const std::string& id);

  /// Tells the watcher at once what has happened so far. If the submission is finished, that is
  /// kFinished alone. Returns false if there is no such submission.
  bool watch(const std::string& id, Watcher watcher);
  /// Is called once for each result, when that is on disk. It must not block. Set it up first.
  void on_finished(std::function<void(const Record&)> listener);
  void tick();

  std::optional<Ledger::Claim> claim(const Ticket& ticket);
  void report_tests(const Ticket& ticket, const std::vector<std::string>& tests);
  /// Only the first result of a run counts. Says whether this was it.
  bool finish(const Ticket& ticket, const JobResult& result);
  /// Ends it as JE if it was begun kMostDeliveries times, and else queues it again: a delivery to a
  /// worker that could not reach the server says nothing against the job.
  void end_if_deadly(const Ticket& ticket);

 private:
  struct Live {
    Record record;
    std::vector<std::string> tests;
    std::vector<Watcher> watchers;

    void announce(Event::Kind kind, const std::string& test = {});
  };

  void queue(const Record& record);
  std::vector<Record> accept(const Caller& caller, const std::vector<NewSubmission>& submissions);

  Ledger ledger_;
  Metrics& metrics_;
  std::size_t queue_limit_;
  Enqueue enqueue_;
  std::vector<std::function<void(const Record&)>> listeners_;

  std::mutex change_mutex_;           // held across a write, so that live_ follows the database
  mutable std::mutex mutex_;          // never held while the disk is awaited
  std::map<std::string, Live> live_;  // every unfinished submission, by id
};

}  // namespace judge
