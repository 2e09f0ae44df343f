#include "server/api/submission_service.hpp"

#include <fmt/core.h>

#include "server/api/route.hpp"

namespace judge::server {

void SubmissionService::Unfinished::announce(SubmissionEvent::Kind kind, const std::string& test) {
  if (watchers.empty()) return;
  const SubmissionEvent event{kind, record, test};
  std::erase_if(watchers, [&](const SubmissionWatcher& watcher) {
    try {
      return !watcher(event);
    } catch (const std::exception&) {
      return true;  // one client's trouble is not the submission's
    }
  });
}

SubmissionService::SubmissionService(Database& database, Metrics& metrics, Limits limits,
                                     JobSink& sink)
    : repository_(database), metrics_(metrics), limits_(limits), sink_(sink) {
  for (const SubmissionRecord& record : repository_.unfinished()) queue(record);
}

SubmissionService::Load SubmissionService::load() const {
  const std::scoped_lock lock(mutex_);
  const std::size_t running = std::ranges::count_if(unfinished_, [](const auto& entry) {
    return entry.second.record.status == SubmissionStatus::kRunning;
  });
  return {unfinished_.size() - running, running};
}

SubmissionService::Receipt SubmissionService::submit(const User& user,
                                                     const NewSubmission& submission,
                                                     const std::function<void()>& check) {
  const std::scoped_lock change(change_mutex_);
  const auto known =
      submission.key.empty() ? std::nullopt : repository_.find_by_key(user.name, submission.key);
  if (!known) {
    check();
    return {accept(user, {submission})[0]};
  }
  if (!grade_payload_from(repository_.payload_of(*known))
           .was_sent_as(grade_payload_from(submission.payload))) {
    throw HttpError(
        422, "key-reused",
        "this Idempotency-Key was sent with another submission; make a new key for each");
  }
  return {*known, true};
}

std::vector<SubmissionRecord> SubmissionService::submit_all(
    const User& user, const std::vector<NewSubmission>& submissions) {
  const std::scoped_lock change(change_mutex_);
  return accept(user, submissions);
}

std::vector<SubmissionRecord> SubmissionService::accept(
    const User& user, const std::vector<NewSubmission>& submissions) {
  // Only the holder of change_mutex_ adds or removes any. Rejudging takes no room from new work.
  const auto would_exceed = [&](std::size_t limit, const std::string* owner) {
    const auto counts = [&](const auto& entry) {
      const SubmissionRecord& record = entry.second.record;
      return !record.has_earlier_result && (owner == nullptr || record.owner == *owner);
    };
    return unfinished_.size() + submissions.size() > limit &&
           std::ranges::count_if(unfinished_, counts) + submissions.size() > limit;
  };
  if (would_exceed(limits_.all, nullptr))
    throw HttpError(503, "queue-full", "queue is full");  // the words that Judge0's clients expect
  if (user.role == Role::kSubmitter && would_exceed(limits_.of_one_submitter, &user.name)) {
    throw HttpError(429, "too-many-waiting",
                    fmt::format("you may have {} that wait; try again when some are judged",
                                count_of(limits_.of_one_submitter, "submission")));
  }
  std::vector<SubmissionRecord> records = repository_.add(user.name, submissions);
  for (const SubmissionRecord& record : records) {
    metrics_.count_submission(record.kind);
    queue(record);
  }
  return records;
}

SubmissionRepository::Requeued SubmissionService::rejudge(
    const std::vector<SubmissionRecord>& records, const User& author, const std::string& problem) {
  const std::scoped_lock change(change_mutex_);
  SubmissionRepository::Requeued queued = repository_.requeue(records, author.name, problem);
  for (const SubmissionRecord& record : queued.records) {
    sink_.settle({record.job_id.submission, record.job_id.run - 1});
    queue(record);
  }
  return queued;
}

void SubmissionService::queue(const SubmissionRecord& record) {
  {
    const std::scoped_lock lock(mutex_);
    Unfinished& entry = unfinished_[record.job_id.submission];
    entry.record = record;
    entry.tests.clear();
    entry.announce(SubmissionEvent::Kind::kQueued);
  }
  sink_.enqueue(record);
}

bool SubmissionService::remove(const std::string& id) {
  const std::scoped_lock change(change_mutex_);
  return repository_.remove(id);
}

bool SubmissionService::watch(const std::string& id, SubmissionWatcher watcher) {
  // A second round waits for a change that has reached the database and not yet unfinished_.
  for (std::unique_lock change(change_mutex_, std::defer_lock);; change.lock()) {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto found = unfinished_.find(id); found != unfinished_.end()) {
        Unfinished& entry = found->second;
        Unfinished newcomer{.record = entry.record, .watchers = {std::move(watcher)}};
        newcomer.announce(entry.record.status == SubmissionStatus::kQueued
                              ? SubmissionEvent::Kind::kQueued
                              : SubmissionEvent::Kind::kRunning);
        for (const std::string& test : entry.tests)
          newcomer.announce(SubmissionEvent::Kind::kTest, test);
        std::ranges::move(newcomer.watchers, std::back_inserter(entry.watchers));
        return true;
      }
    }
    const std::optional<SubmissionRecord> record = repository_.find(id);
    if (!record) return false;
    if (record->status != SubmissionStatus::kFinished) continue;
    watcher({SubmissionEvent::Kind::kFinished, *record});
    return true;
  }
}

void SubmissionService::on_finished(std::function<void(const SubmissionRecord&)> listener) {
  listeners_.push_back(std::move(listener));
}

void SubmissionService::tick() {
  const std::scoped_lock lock(mutex_);
  for (auto& entry : unfinished_) entry.second.announce(SubmissionEvent::Kind::kTick);
}

std::optional<Job> SubmissionService::claim(const JobId& job_id) {
  std::optional<SubmissionRepository::Claim> claim = begin(job_id);
  if (claim && claim->starts <= kMostDeliveries) return std::move(claim->job);
  if (claim) {
    finish(
        job_id,
        failure_of(
            claim->job,
            fmt::format("it was begun {} times, and each time the process that judged it was lost",
                        kMostDeliveries)));
  }
  sink_.settle(job_id);
  return std::nullopt;
}

std::optional<SubmissionRepository::Claim> SubmissionService::begin(const JobId& job_id) {
  const std::scoped_lock change(change_mutex_);
  std::optional<SubmissionRepository::Claim> claim = repository_.claim(job_id);
  if (!claim) return claim;
  if (claim->starts > 1) metrics_.count_restart();
  const std::scoped_lock lock(mutex_);
  Unfinished& entry = unfinished_.at(job_id.submission);
  entry.record.status = SubmissionStatus::kRunning;
  entry.tests.clear();
  entry.announce(SubmissionEvent::Kind::kRunning);
  return claim;
}

void SubmissionService::report_tests(const JobId& job_id, const std::vector<std::string>& tests) {
  const std::scoped_lock lock(mutex_);
  const auto found = unfinished_.find(job_id.submission);
  if (found == unfinished_.end() || found->second.record.job_id.run != job_id.run) return;
  for (const std::string& test : tests)
    found->second.announce(SubmissionEvent::Kind::kTest, found->second.tests.emplace_back(test));
}

bool SubmissionService::finish(const JobId& job_id, const JobResult& result) {
  Unfinished ended;
  {
    const std::scoped_lock change(change_mutex_);
    const std::optional<Timestamp> time = repository_.finish(job_id, result);
    sink_.settle(job_id);
    if (!time) {
      metrics_.count_dropped_result();
      return false;
    }
    const std::scoped_lock lock(mutex_);
    ended = std::move(unfinished_.extract(job_id.submission).mapped());
    ended.record.finished_at = *time;
  }
  SubmissionRecord& record = ended.record;
  record.status = SubmissionStatus::kFinished;
  record.verdict = result.verdict;
  record.score = result.score;
  record.max_score = result.max_score;
  const double turnaround = static_cast<double>(record.finished_at - record.created_at) / 1000;
  if (record.kind != JobKind::kTrial)
    metrics_.count_result(result.verdict, result.seconds,
                          record.has_earlier_result ? std::nullopt : std::optional(turnaround));
  ended.announce(SubmissionEvent::Kind::kFinished);
  for (const auto& listener : listeners_) listener(record);
  return true;
}

}  // namespace judge::server
