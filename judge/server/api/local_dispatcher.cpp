

#include "base/interrupt.hpp"
#include "base/once_map.hpp"
#include "server/api/dispatcher.hpp"
#include "server/queue/job_loop.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::milliseconds kLongestIdleWait{100};
constexpr int kDatabaseRetryMs = 1000;

class LocalDispatcher : public Dispatcher, private JobSource {
 public:
  LocalDispatcher(const ServiceSettings& settings, const language::Languages& languages,
                  const BlobStore& blobs)
      : slots_(settings.context.jobs),
        log_(settings.log),
        outage_(settings.log, "the database takes results again"),
        runner_(
            languages, settings.context,
            [&blobs](const std::string& hash, const fs::path&) { return blobs.open(hash); },
            settings.log) {}

  void run(SubmissionService& service, int stop) override {
    service_ = &service;
    stop_ = stop;
    work_until(stop, *this, runner_, slots_, log_);
  }

  bool is_available(const language::Language& language) override {
    return availability_.get(language.id, [&] {
      try {
        toolchains_.find(language);
        return true;
      } catch (const JudgeError&) {
        return false;
      }
    });
  }

  [[nodiscard]] std::size_t capacity() const override { return slots_; }

  [[nodiscard]] std::string failure() const override {
    if (runner_.lacks_room()) return "the cache's disk is full";
    return outage_.reason().empty() ? "" : "the database cannot be written";
  }

 private:
  class LocalDelivery : public Delivery {
   public:
    LocalDelivery(SubmissionRepository::Claim claim, LocalDispatcher& owner)
        : Delivery(std::move(claim.job), claim.starts > 1), owner_(owner) {}

    ~LocalDelivery() override {
      if (!is_finished_) owner_.enqueue(job.id);
    }

    void report_test(std::string test) override {
      owner_.service_->report_tests(job.id, {std::move(test)});
    }

    void finish(const JobResult& result) override {
      owner_.retry([&] { owner_.service_->finish(job.id, result); });
      is_finished_ = true;
    }

   private:
    LocalDispatcher& owner_;
    bool is_finished_ = false;
  };

  std::unique_ptr<Delivery> next() override {
    const std::vector<JobId> taken = dequeue(1, kLongestIdleWait);
    if (taken.empty()) return nullptr;
    const JobId& job_id = taken[0];
    std::optional<SubmissionRepository::Claim> claim;
    retry([&] { claim = service_->claim(job_id); });
    if (!claim) return nullptr;
    if (claim->starts <= kMostDeliveries)
      return std::make_unique<LocalDelivery>(std::move(*claim), *this);
    retry([&] { service_->fail_or_requeue(job_id); });
    return nullptr;
  }

  /// A full disk holds the queue up, and loses nothing.
  void retry(const std::function<void()>& write) {
    while (true) {
      try {
        write();
        return outage_.end();
      } catch (const JudgeError& error) {
        outage_.begin(error.what());
      }
      if (wait_readable(stop_, kDatabaseRetryMs)) throw JobAbandoned();
    }
  }

  unsigned slots_;
  Log log_;
  Outage outage_;
  JobRunner runner_;
  language::Toolchains toolchains_;
  OnceMap<bool> availability_;
  SubmissionService* service_ = nullptr;
  int stop_ = -1;
};

}  // namespace

std::unique_ptr<Dispatcher> local_dispatcher(const ServiceSettings& settings,
                                             const language::Languages& languages,
                                             const BlobStore& blobs) {
  return std::make_unique<LocalDispatcher>(settings, languages, blobs);
}

}  // namespace judge::server
