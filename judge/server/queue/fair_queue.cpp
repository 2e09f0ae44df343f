#include "server/queue/fair_queue.hpp"

#include <algorithm>
#include <tuple>

namespace judge::server {

void FairQueue::add(const JobId& job_id, const std::string& owner, const LanguageSet& needs,
                    bool is_rejudging) {
  const auto [place, is_new] =
      entries_.try_emplace(job_id, Entry{owner, needs, is_rejudging, ++clock_});
  if (is_new) start_waiting(job_id, place->second);
}

std::optional<JobId> FairQueue::take(const LanguageSet& offered) {
  for (Lane& lane : lanes_) {
    std::optional<JobId> next = next_in(lane, offered);
    if (!next) continue;
    Entry& entry = entries_.at(*next);
    stop_waiting(entry);
    entry.is_taken = true;
    Owner& owner = lane.owners[entry.owner];
    ++owner.taken;
    owner.last_turn = ++clock_;
    return next;
  }
  return std::nullopt;
}

void FairQueue::give_back(const JobId& job_id) {
  const auto found = entries_.find(job_id);
  if (found == entries_.end() || !found->second.is_taken) return;
  found->second.is_taken = false;
  --lane_of(found->second).owners[found->second.owner].taken;
  start_waiting(job_id, found->second);
}

void FairQueue::remove(const JobId& job_id) {
  const auto found = entries_.find(job_id);
  if (found == entries_.end()) return;
  if (found->second.is_taken) {
    --lane_of(found->second).owners[found->second.owner].taken;
  } else {
    stop_waiting(found->second);
  }
  entries_.erase(found);
}

LanguageSet FairQueue::needs_of(const JobId& job_id) const {
  const auto found = entries_.find(job_id);
  return found == entries_.end() ? LanguageSet() : found->second.needs;
}

std::optional<JobId> FairQueue::next_in(const Lane& lane, const LanguageSet& offered) {
  const JobId* best = nullptr;
  std::tuple<std::size_t, std::uint64_t, std::uint64_t> best_rank;
  for (const Owner* owner : lane.with_waiting) {
    for (const auto& [needs, jobs] : owner->waiting) {
      const std::tuple rank(owner->taken, owner->last_turn, jobs.begin()->first);
      if ((best != nullptr && rank > best_rank) ||
          !std::includes(offered.begin(), offered.end(), needs.begin(), needs.end()))
        continue;
      best = &jobs.begin()->second;
      best_rank = rank;
    }
  }
  return best == nullptr ? std::nullopt : std::optional(*best);
}

void FairQueue::start_waiting(const JobId& job_id, const Entry& entry) {
  Lane& lane = lane_of(entry);
  Owner& owner = lane.owners[entry.owner];
  owner.waiting[entry.needs].emplace(entry.arrival, job_id);
  lane.with_waiting.insert(&owner);
  ++demand_[entry.needs];
}

void FairQueue::stop_waiting(const Entry& entry) {
  Lane& lane = lane_of(entry);
  Owner& owner = lane.owners[entry.owner];
  owner.waiting[entry.needs].erase(entry.arrival);
  if (owner.waiting[entry.needs].empty()) owner.waiting.erase(entry.needs);
  if (owner.waiting.empty()) lane.with_waiting.erase(&owner);
  if (--demand_[entry.needs] == 0) demand_.erase(entry.needs);
}

}  // namespace judge::server
