#include "server/api/desk.hpp"

#include <fmt/core.h>

#include "server/api/route.hpp"

namespace judge {

void Desk::Live::announce(Event::Kind kind, const std::string& test) {
  if (watchers.empty()) return;
  const Event event{kind, record, test};
  std::erase_if(watchers, [&](const Watcher& watcher) {
    try {
      return !watcher(event);
    } catch (const std::exception&) {
      return true;  // one client's trouble is not the submission's
    }
  });
}

Desk::Desk(Database& database, Metrics& metrics, std::size_t queue_limit, Enqueue enqueue)
    : ledger_(database),
      metrics_(metrics),
      queue_limit_(queue_limit),
      enqueue_(std::move(enqueue)) {
  for (const Record& record : ledger_.unfinished()) queue(record);
}

Desk::Load Desk::load() const {
  const std::scoped_lock lock(mutex_);
  const std::size_t running = std::ranges::count_if(
      live_, [](const auto& entry) { return entry.second.record.status == Status::kRunning; });
  return {live_.size() - running, running};
}

Desk::Receipt Desk::submit(const Caller& caller, const NewSubmission& submission) {
  const std::scoped_lock change(change_mutex_);
  const auto known =
      submission.key.empty() ? std::nullopt : ledger_.find_by_key(caller.name, submission.key);
  if (!known) return {accept(caller, {submission})[0]};
  if (!grade_order_from(ledger_.order_of(*known)).was_sent_as(grade_order_from(submission.order))) {
    throw Refusal(422, "key-reused",
                  "this Idempotency-Key was sent with another submission; make a new key for each");
  }
  return {*known, true};
}

std::vector<Record> Desk::submit_all(const Caller& caller,
                                     const std::vector<NewSubmission>& submissions) {
  const std::scoped_lock change(change_mutex_);
  return accept(caller, submissions);
}

std::vector<Record> Desk::accept(const Caller& caller,
                                 const std::vector<NewSubmission>& submissions) {
  // Only the holder of change_mutex_ adds or removes any.
  if (live_.size() + submissions.size() > queue_limit_)
    throw Refusal(503, "queue-full", "queue is full");  // the words that Judge0's clients expect
  std::vector<Record> records = ledger_.add(caller.name, submissions);
  for (const Record& record : records) {
    metrics_.count_submission(record.kind);
    queue(record);
  }
  return records;
}

std::size_t Desk::rejudge(const std::vector<Record>& records, const std::string& revision) {
  const std::scoped_lock change(change_mutex_);
  const std::vector<Record> queued = ledger_.requeue(records, revision);
  for (const Record& record : queued) queue(record);
  return queued.size();
}

void Desk::queue(const Record& record) {
  {
    const std::scoped_lock lock(mutex_);
    Live& live = live_[record.ticket.id];
    live.record = record;
    live.tests.clear();
    live.announce(Event::Kind::kQueued);
  }
  enqueue_(record.ticket);
}

bool Desk::remove(const std::string& id) {
  const std::scoped_lock change(change_mutex_);
  return ledger_.remove(id);
}

bool Desk::watch(const std::string& id, Watcher watcher) {
  // A second round waits for a change that has reached the database and not yet live_.
  for (std::unique_lock change(change_mutex_, std::defer_lock);; change.lock()) {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto found = live_.find(id); found != live_.end()) {
        Live& live = found->second;
        Live newcomer{.record = live.record, .watchers = {std::move(watcher)}};
        newcomer.announce(live.record.status == Status::kQueued ? Event::Kind::kQueued
                                                                : Event::Kind::kRunning);
        for (const std::string& test : live.tests) newcomer.announce(Event::Kind::kTest, test);
        std::ranges::move(newcomer.watchers, std::back_inserter(live.watchers));
        return true;
      }
    }
    const std::optional<Record> record = ledger_.find(id);
    if (!record) return false;
    if (record->status != Status::kFinished) continue;
    watcher({Event::Kind::kFinished, *record});
    return true;
  }
}

void Desk::on_finished(std::function<void(const Record&)> listener) {
  listeners_.push_back(std::move(listener));
}

void Desk::tick() {
  const std::scoped_lock lock(mutex_);
  for (auto& entry : live_) entry.second.announce(Event::Kind::kTick);
}

std::optional<Ledger::Claim> Desk::claim(const Ticket& ticket) {
  const std::scoped_lock change(change_mutex_);
  std::optional<Ledger::Claim> claim = ledger_.claim(ticket);
  if (!claim) return claim;
  if (claim->starts > 1) metrics_.count_restart();
  const std::scoped_lock lock(mutex_);
  Live& live = live_.at(ticket.id);
  live.record.status = Status::kRunning;
  live.tests.clear();
  live.announce(Event::Kind::kRunning);
  return claim;
}

void Desk::report_tests(const Ticket& ticket, const std::vector<std::string>& tests) {
  const std::scoped_lock lock(mutex_);
  const auto found = live_.find(ticket.id);
  if (found == live_.end() || found->second.record.ticket.run != ticket.run) return;
  for (const std::string& test : tests)
    found->second.announce(Event::Kind::kTest, found->second.tests.emplace_back(test));
}

bool Desk::finish(const Ticket& ticket, const JobResult& result) {
  Live ended;
  {
    const std::scoped_lock change(change_mutex_);
    const std::optional<Timestamp> time = ledger_.finish(ticket, result);
    if (!time) {
      metrics_.count_dropped_result();
      return false;
    }
    const std::scoped_lock lock(mutex_);
    ended = std::move(live_.extract(ticket.id).mapped());
    ended.record.finished_at = *time;
  }
  Record& record = ended.record;
  record.status = Status::kFinished;
  record.verdict = result.verdict;
  record.score = result.score;
  record.max_score = result.max_score;
  const double turnaround = static_cast<double>(record.finished_at - record.created_at) / 1000;
  metrics_.count_result(result.verdict, result.seconds,
                        ticket.run == 1 ? std::optional(turnaround) : std::nullopt);
  ended.announce(Event::Kind::kFinished);
  for (const auto& listener : listeners_) listener(record);
  return true;
}

void Desk::end_if_deadly(const Ticket& ticket) {
  const std::optional<Record> record = ledger_.find(ticket.id);
  if (!record || record->status == Status::kFinished) return;
  if (record->starts < kMostDeliveries) return enqueue_(ticket);
  finish(ticket, failure_of({ticket, record->kind, ledger_.order_of(*record)},
                            fmt::format("it was begun {} times, and each time the process "
                                        "that judged it was lost",
                                        kMostDeliveries)));
}

}  // namespace judge
