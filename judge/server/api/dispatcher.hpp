#pragma once

#include <memory>

#include "server/api/settings.hpp"
#include "server/api/submission_service.hpp"
#include "server/storage/blob_store.hpp"

namespace judge::server {

/// Gets the service's jobs judged. All but run() are thread-safe and do not block for long.
class Dispatcher {
 public:
  virtual ~Dispatcher() = default;

  virtual void enqueue(const JobId& job_id) = 0;

  /// Until the descriptor `stop` can be read and the jobs of this process are finished.
  virtual void run(SubmissionService& service, int stop) = 0;

  /// Whether this machine has its tools. With workers elsewhere that is unknown, and taken as true.
  [[nodiscard]] virtual bool is_available(const language::Language& language) = 0;
  /// How many jobs can be judged at once; with workers elsewhere, as far as the queue knows.
  [[nodiscard]] virtual std::size_t capacity() const = 0;
  /// Why no job can be handed out just now; empty if all is well.
  [[nodiscard]] virtual std::string failure() const = 0;
};

/// Judges in this process. Throws JudgeError if there is no sandbox.
[[nodiscard]] std::unique_ptr<Dispatcher> local_dispatcher(const ServiceSettings& settings,
                                                           const language::Languages& languages,
                                                           const BlobStore& blobs);

/// Hands the job ids to NATS, and tells the workers there to come to `url`. Throws JudgeError.
[[nodiscard]] std::unique_ptr<Dispatcher> nats_dispatcher(const ServiceSettings& settings,
                                                          const std::string& url);

}  // namespace judge::server
