#pragma once

#include <memory>
#include <mutex>

#include "evaluate/context.hpp"
#include "server/queue/job.hpp"
#include "server/queue/log.hpp"
#include "server/queue/problem_document.hpp"

namespace judge::server {

/// The job goes back to the queue, and no result is made up for it.
class JobAbandoned : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "the job was given back"; }
};

/// Judges jobs, on no more cores together than its options have jobs. Thread-safe.
///
/// A Context is made for the length of one command: it remembers every program, and trims the
/// cache only at its end. So the runner works in sessions, each with a context of its own.
class JobRunner {
 public:
  /// Throws JudgeError if there is no sandbox.
  JobRunner(const language::Languages& languages, evaluate::ContextOptions options,
            BlobReader files, const Log& log);

  /// A fault of the judge is a result too. Throws only Interrupted and JobAbandoned.
  [[nodiscard]] JobResult run(const Job& job, bool borrows_cores, const TestListener& on_test);

  /// Whether the cache's disk has room, after emptying the cache if need be. Without it every job
  /// would fail at once, and this runner would turn the whole queue into JE.
  [[nodiscard]] bool make_room();
  [[nodiscard]] bool lacks_room() const { return !no_room_.reason().empty(); }

  /// Ends a session that is due to end, so that an idle runner keeps nothing in the cache for ever.
  void end_idle_session();

 private:
  struct Session;

  /// A session other than `stale`.
  std::shared_ptr<Session> join_session(const std::shared_ptr<Session>& stale);
  JobResult run_in(Session& session, const Job& job, bool borrows_cores,
                   const TestListener& on_test);

  const language::Languages& languages_;
  evaluate::ContextOptions options_;
  execute::WorkerPool pool_;
  BlobReader files_;
  Outage no_room_;
  std::mutex mutex_;
  std::shared_ptr<Session> session_;
};

}  // namespace judge::server
