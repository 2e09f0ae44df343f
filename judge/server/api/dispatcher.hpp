#pragma once

#include <condition_variable>
#include <memory>

#include "server/api/settings.hpp"
#include "server/api/submission_service.hpp"
#include "server/queue/fair_queue.hpp"
#include "server/storage/blob_store.hpp"
#include "server/storage/revisions.hpp"

namespace judge::server {

/// Gets the service's jobs judged, in the order of a FairQueue. All but run() are thread-safe and
/// do not block for long.
class Dispatcher : public JobSink {
 public:
  Dispatcher(const language::Languages& languages, Revisions& revisions, Log log)
      : log_(std::move(log)), languages_(languages), revisions_(revisions) {}

  void enqueue(const SubmissionRecord& record) override;
  void settle(const JobId& job_id) override;

  /// Until the descriptor `stop` can be read and the jobs of this process are finished.
  virtual void run(SubmissionService& service, int stop) = 0;

  /// Whether its tools are there. While no worker is, that is unknown, and taken as true.
  [[nodiscard]] virtual bool is_available(const language::Language& language) = 0;
  /// How many jobs can be judged at once.
  [[nodiscard]] virtual std::size_t capacity() const = 0;
  /// Why no job can be handed out just now; empty if all is well.
  [[nodiscard]] virtual std::string failure() const = 0;

  /// The id of a language that the job needs and that nobody offers; else empty.
  [[nodiscard]] std::string awaited_language(const JobId& job_id) const;
  /// How many jobs wait so, by that language.
  [[nodiscard]] std::map<std::string, std::size_t> awaited_languages() const;

 protected:
  [[nodiscard]] virtual LanguageSet needs_of(const SubmissionRecord& record) const;
  /// One of them that keeps such a job from being judged; else empty. It must not block.
  [[nodiscard]] virtual std::string missing_among(const LanguageSet& needs) const = 0;

  template <typename Use>
  auto with_queue(const Use& use) {
    const std::scoped_lock lock(mutex_);
    return use(queue_);
  }

  /// Returns at once if a job has come or ended since the last call.
  void await_change(std::chrono::milliseconds timeout);
  /// Tells the operator of each language that jobs have begun to wait for. For one thread at a
  /// time.
  void log_awaited_languages(const std::function<std::string(const std::string&)>& cure);

  Log log_;

 private:
  const language::Languages& languages_;
  Revisions& revisions_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  bool has_changed_ = false;
  FairQueue queue_;
  LanguageSet logged_;
};

/// Judges in this process. Throws JudgeError if there is no sandbox.
[[nodiscard]] std::unique_ptr<Dispatcher> local_dispatcher(const ServiceSettings& settings,
                                                           const language::Languages& languages,
                                                           const BlobStore& blobs,
                                                           Revisions& revisions);

/// Hands the job ids to NATS, and tells the workers there to come to `url`. Throws JudgeError.
[[nodiscard]] std::unique_ptr<Dispatcher> nats_dispatcher(const ServiceSettings& settings,
                                                          const language::Languages& languages,
                                                          const std::string& url,
                                                          Revisions& revisions);

}  // namespace judge::server
