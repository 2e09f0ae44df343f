#include "server/contest/contest_state.hpp"

#include <algorithm>

namespace judge::server {
namespace {

/// What was received in the last instant may still be on its way to the disk.
constexpr Timestamp kLastSubmissionsMs = 2000;

}  // namespace

ContestState::ContestState(std::shared_ptr<const ContestPlan> given_plan,
                           std::shared_ptr<const ContestRecords> given_records,
                           Entries given_entries, std::int64_t last_change)
    : plan(std::move(given_plan)),
      records(std::move(given_records)),
      entries(std::move(given_entries)),
      change(last_change) {
  for (const auto& entry : entries) {
    const auto place = records->places.find(entry->record.owner);
    if (place != records->places.end() && entry->record.created_at < end_for(place->first))
      counted_.push_back({entry.get(), place->second});
  }
}

const Contestant* ContestState::contestant(const std::string& name) const {
  const auto place = records->places.find(name);
  return place == records->places.end() ? nullptr : &records->contestants[place->second];
}

Timestamp ContestState::end_for(const std::string& name) const {
  const Contestant* found = contestant(name);
  return plan->end + (found == nullptr ? 0 : 1000 * found->extra_seconds);
}

std::optional<Timestamp> ContestState::thawed_at(Timestamp now) const {
  const std::optional<Timestamp>& time = records->thaw_at;
  return time && *time >= records->last_end && *time <= now ? time : std::nullopt;
}

bool ContestState::is_frozen(Timestamp now) const {
  return now >= plan->freeze_at.value_or(INT64_MAX) && !thawed_at(now);
}

bool ContestState::withholds_results(Timestamp now) const {
  return plan->rules().hides_results && !thawed_at(now);
}

std::optional<Timestamp> ContestState::finalised_at(Timestamp now) const {
  Timestamp time = records->last_end + kLastSubmissionsMs;
  if (now < time) return std::nullopt;
  for (const Counted& each : counted_) {
    const SubmissionRecord& record = each.entry->record;
    if (record.status != SubmissionStatus::kFinished || record.verdict == Verdict::kJE)
      return std::nullopt;
    time = std::max(time, record.finished_at);
  }
  return time;
}

bool ContestState::shows_problems_to(const User& user, Timestamp now) const {
  return user.role == Role::kAdmin || now >= plan->start;
}

bool ContestState::shows_scoreboard_to(const User& user, Timestamp now) const {
  return user.role == Role::kAdmin || (!plan->rules().hides_scoreboard && !withholds_results(now));
}

bool ContestState::shows_result_to(const User& user, const ContestEntry& entry,
                                   Timestamp now) const {
  if (user.role == Role::kAdmin) return true;
  if (entry.record.owner == user.name) return !withholds_results(now);
  return shows_scoreboard_to(user, now) && (!is_in_freeze(entry) || thawed_at(now));
}

bool ContestState::shows_to(const User& user, const Clarification& clarification,
                            Timestamp now) const {
  if (user.role == Role::kAdmin) return true;
  if (!clarification.problem.empty() && !shows_problems_to(user, now)) return false;
  if (!clarification.asker.empty()) return clarification.asker == user.name;
  return clarification.addressee.empty() || clarification.addressee == user.name;
}

Board ContestState::board_for(const User& user, Timestamp now) const {
  return user.role == Role::kAdmin || thawed_at(now) ? Board::kLive : Board::kFrozen;
}

Attempt ContestState::attempt_of(const Counted& counted, Board board) const {
  const ContestEntry& entry = *counted.entry;
  const SubmissionRecord& record = entry.record;
  Attempt attempt{counted.team, entry.problem, record.created_at - plan->start};
  if (!entry.has_result || (board == Board::kFrozen && is_in_freeze(entry))) return attempt;
  const double scale = plan->scale_of(entry.problem, record.max_score);
  attempt.verdict = record.verdict;
  attempt.score = scale * record.score;
  attempt.max_score = scale * record.max_score;
  for (const double score : entry.groups) attempt.groups.push_back(scale * score);
  attempt.grouping = entry.grouping;
  return attempt;
}

const std::vector<Standing>& ContestState::standings(Board board) const {
  const bool hides = board == Board::kFrozen && plan->freeze_at;
  return standings_.get(hides ? "frozen" : "live", [&] {
    std::vector<Attempt> attempts;
    attempts.reserve(counted_.size());
    for (const Counted& each : counted_) attempts.push_back(attempt_of(each, board));
    return rank_teams(plan->scoring, records->contestants.size(), plan->problem_ids.size(),
                      std::move(attempts));
  });
}

bool ContestState::is_in_freeze(const ContestEntry& entry) const {
  return entry.record.created_at >= plan->freeze_at.value_or(INT64_MAX);
}

}  // namespace judge::server
