#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "server/queue/job.hpp"
#include "server/queue/log.hpp"

namespace judge::server {

/// NATS is out of reach, or refused.
class QueueError : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

/// The work queue in NATS JetStream. Thread-safe. Its methods throw QueueError.
///
/// A message is only a subject, judge.jobs.ID.RUN, so NATS sees no source and no data. The stream
/// holds one message for each subject, which makes publishing a job id again harmless. JetStream
/// redelivers what is not acknowledged, and after kMostDeliveries writes an advisory, which a
/// second stream keeps until the server has ended that job.
class WorkQueue {
 public:
  /// What the server tells its workers through the consumer's settings.
  struct Settings {
    std::string server_url;
    std::chrono::milliseconds ack_wait;
  };

  struct State {
    Settings settings;
    std::size_t busy_or_waiting;  // jobs in workers' hands, and workers that ask for one
  };

  /// A delivered job id. Its methods cannot fail: at worst the job id is delivered again.
  class Message {
   public:
    virtual ~Message() = default;

    virtual void acknowledge() = 0;
    virtual void extend() = 0;
    virtual void release() = 0;

    JobId job_id;
    bool is_repeat = false;
  };

  /// Tries for ten seconds. Once connected, it reconnects for ever. `token` may be empty.
  WorkQueue(const std::string& url, const std::string& token, const Log& log);
  WorkQueue(const WorkQueue&) = delete;
  WorkQueue& operator=(const WorkQueue&) = delete;
  ~WorkQueue();

  /// Nothing until a server has declared the queue.
  [[nodiscard]] std::optional<State> state() const;
  [[nodiscard]] std::uint64_t reconnections() const;

  void declare(const Settings& settings);
  void publish(const JobId& job_id);
  /// Calls `end` for each job id that JetStream has given up on, and then removes it.
  void sweep_exhausted(const std::function<void(const JobId&)>& end);

  /// Null if none comes in time. For one thread at a time.
  [[nodiscard]] std::unique_ptr<Message> fetch(std::chrono::milliseconds timeout);

 private:
  struct Handles;

  /// Of a connection that is up.
  [[nodiscard]] std::shared_ptr<Handles> connected() const;

  std::string url_;
  std::string token_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<Handles> handles_;
};

}  // namespace judge::server
