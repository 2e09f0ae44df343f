#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "server/queue/job.hpp"
#include "server/queue/log.hpp"
#include "server/queue/worker_offer.hpp"

namespace judge::server {

/// NATS is out of reach, or refused.
class QueueError : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

/// The work queue in NATS JetStream. Thread-safe. Its methods throw QueueError.
///
/// A message is only a subject, judge.jobs.POOL.ID.RUN, so NATS sees no source and no data. The
/// stream holds one message for each subject, which makes publishing a job id again harmless. Each
/// pool of workers has a consumer, which redelivers what is not acknowledged.
class WorkQueue {
 public:
  /// What the server tells its workers through a consumer that gets no job.
  struct Settings {
    std::string server_url;
    std::chrono::milliseconds ack_wait;
  };

  /// A delivered job id. Its methods cannot fail: at worst the job id is delivered again.
  class Message {
   public:
    virtual ~Message() = default;

    virtual void acknowledge() = 0;
    virtual void extend() = 0;
    virtual void release() = 0;

    JobId job_id;
  };

  /// Tries for ten seconds. Once connected, it reconnects for ever. `token` may be empty.
  WorkQueue(const std::string& url, const std::string& token, const Log& log);
  WorkQueue(const WorkQueue&) = delete;
  WorkQueue& operator=(const WorkQueue&) = delete;
  ~WorkQueue();

  /// Nothing until a server has declared the queue.
  [[nodiscard]] std::optional<Settings> settings() const;
  [[nodiscard]] std::uint64_t reconnections() const;

  void declare(const Settings& settings);
  void declare_pool(const std::string& pool, std::chrono::milliseconds ack_wait);
  void publish(const std::string& pool, const JobId& job_id);

  /// An offer is stored nowhere, so it must be sent again and again.
  void send_offer(const WorkerOffer& offer);
  /// Those that have come since the last call. For one thread at a time.
  [[nodiscard]] std::vector<WorkerOffer> receive_offers();

  /// Null if none comes in time. For one thread at a time, and always the same pool.
  [[nodiscard]] std::unique_ptr<Message> fetch(const std::string& pool,
                                               std::chrono::milliseconds timeout);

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
