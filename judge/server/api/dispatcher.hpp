#pragma once

#include <condition_variable>
#include <deque>
#include <memory>

#include "server/api/settings.hpp"
#include "server/api/submission_service.hpp"
#include "server/storage/blob_store.hpp"

namespace judge::server {

/// Gets the service's jobs judged. All but run() are thread-safe and do not block for long.
class Dispatcher {
 public:
  virtual ~Dispatcher() = default;

  void enqueue(const JobId& job_id) {
    const std::scoped_lock lock(mutex_);
    job_ids_.push_back(job_id);
    has_job_.notify_one();
  }

  /// Until the descriptor `stop` can be read and the jobs of this process are finished.
  virtual void run(SubmissionService& service, int stop) = 0;

  /// Whether this machine has its tools. With workers elsewhere that is unknown, and taken as true.
  [[nodiscard]] virtual bool is_available(const language::Language& language) = 0;
  /// How many jobs can be judged at once; with workers elsewhere, as far as the queue knows.
  [[nodiscard]] virtual std::size_t capacity() const = 0;
  /// Why no job can be handed out just now; empty if all is well.
  [[nodiscard]] virtual std::string failure() const = 0;

 protected:
  /// The oldest job ids, at most `most`. None if none comes within `timeout`.
  std::vector<JobId> dequeue(std::size_t most, std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    has_job_.wait_for(lock, timeout, [this] { return !job_ids_.empty(); });
    std::vector<JobId> taken;
    for (; taken.size() < most && !job_ids_.empty(); job_ids_.pop_front())
      taken.push_back(std::move(job_ids_.front()));
    return taken;
  }

 private:
  std::mutex mutex_;
  std::condition_variable has_job_;
  std::deque<JobId> job_ids_;
};

/// Judges in this process. Throws JudgeError if there is no sandbox.
[[nodiscard]] std::unique_ptr<Dispatcher> local_dispatcher(const ServiceSettings& settings,
                                                           const language::Languages& languages,
                                                           const BlobStore& blobs);

/// Hands the job ids to NATS, and tells the workers there to come to `url`. Throws JudgeError.
[[nodiscard]] std::unique_ptr<Dispatcher> nats_dispatcher(const ServiceSettings& settings,
                                                          const std::string& url);

}  // namespace judge::server
