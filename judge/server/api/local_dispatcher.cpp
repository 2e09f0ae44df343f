#include "base/interrupt.hpp"
#include "server/api/dispatcher.hpp"
#include "server/queue/installed_languages.hpp"
#include "server/queue/job_loop.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::milliseconds kLongestIdleWait{100};
constexpr int kDatabaseRetryMs = 1000;

class LocalDispatcher : public Dispatcher, private JobSource {
 public:
  LocalDispatcher(const ServiceSettings& settings, const language::Languages& languages,
                  const BlobStore& blobs, Revisions& revisions)
      : Dispatcher(languages, revisions, settings.log),
        slots_(settings.context.jobs),
        installed_(languages),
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
    return installed_.fault_of(language.id).empty();
  }

  [[nodiscard]] std::size_t capacity() const override { return slots_; }

  [[nodiscard]] std::string failure() const override {
    if (runner_.lacks_room()) return "the cache's disk is full";
    return outage_.reason().empty() ? "" : "the database cannot be written";
  }

 private:
  class LocalDelivery : public Delivery {
   public:
    LocalDelivery(Job taken, LocalDispatcher& owner) : Delivery(std::move(taken)), owner_(owner) {}

    ~LocalDelivery() override {
      if (!is_finished_) owner_.with_queue([&](FairQueue& queue) { queue.give_back(job.id); });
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

  /// Judge0's clients expect an error for a language that is not listed, and nobody else could come
  /// to judge it.
  [[nodiscard]] LanguageSet needs_of(const SubmissionRecord& record) const override {
    return record.kind == JobKind::kJudge0 ? LanguageSet() : Dispatcher::needs_of(record);
  }

  [[nodiscard]] std::string missing_among(const LanguageSet& needs) const override {
    const auto missing = std::ranges::find_if(
        needs, [&](const std::string& id) { return installed_.is_known_missing(id); });
    return missing == needs.end() ? "" : *missing;
  }

  /// Only the languages that jobs wait for are looked for.
  std::optional<JobId> take() {
    LanguageSet offered;
    for (const auto& demand : with_queue([](const FairQueue& queue) { return queue.demand(); })) {
      for (const std::string& id : demand.first) {
        if (installed_.fault_of(id).empty()) offered.insert(id);
      }
    }
    log_awaited_languages([&](const std::string& id) { return installed_.fault_of(id); });
    return with_queue([&](FairQueue& queue) { return queue.take(offered); });
  }

  std::unique_ptr<Delivery> next() override {
    const std::optional<JobId> job_id = take();
    if (!job_id) {
      await_change(kLongestIdleWait);
      return nullptr;
    }
    std::optional<Job> job;
    retry([&] { job = service_->claim(*job_id); });
    return job ? std::make_unique<LocalDelivery>(std::move(*job), *this) : nullptr;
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
  InstalledLanguages installed_;
  Outage outage_;
  JobRunner runner_;
  SubmissionService* service_ = nullptr;
  int stop_ = -1;
};

}  // namespace

std::unique_ptr<Dispatcher> local_dispatcher(const ServiceSettings& settings,
                                             const language::Languages& languages,
                                             const BlobStore& blobs, Revisions& revisions) {
  return std::make_unique<LocalDispatcher>(settings, languages, blobs, revisions);
}

}  // namespace judge::server
