#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "server/queue/job.hpp"

namespace judge::server {

/// Ids of languages.
using LanguageSet = std::set<std::string>;

/// Decides which job is judged next. For one thread at a time.
///
/// New work goes before any rejudging. Within each of the two, the owner with the fewest jobs
/// being judged goes first, and of those the one whose last turn is longest ago. An owner's jobs
/// keep their order, except that one whose languages are not on offer holds up no other.
class FairQueue {
 public:
  /// One that it has already is left as it is.
  void add(const JobId& job_id, const std::string& owner, const LanguageSet& needs,
           bool is_rejudging = false);

  /// It stays known, as being judged, until it is removed or given back.
  [[nodiscard]] std::optional<JobId> take(const LanguageSet& offered);
  /// To the place that it had.
  void give_back(const JobId& job_id);
  /// Whether it waits or was taken.
  void remove(const JobId& job_id);

  /// How many jobs wait, by what they need.
  [[nodiscard]] const std::map<LanguageSet, std::size_t>& demand() const { return demand_; }
  [[nodiscard]] bool contains(const JobId& job_id) const { return entries_.contains(job_id); }
  /// Empty for a job that it does not have.
  [[nodiscard]] LanguageSet needs_of(const JobId& job_id) const;

 private:
  struct Entry {
    std::string owner;
    LanguageSet needs;
    bool is_rejudging;
    std::uint64_t arrival;
    bool is_taken = false;
  };

  struct Owner {
    std::map<LanguageSet, std::map<std::uint64_t, JobId>> waiting;  // each by arrival
    std::size_t taken = 0;
    std::uint64_t last_turn = 0;
  };

  struct Lane {
    std::map<std::string, Owner> owners;  // all that it has seen, for their last turns
    std::set<Owner*> with_waiting;
  };

  [[nodiscard]] Lane& lane_of(const Entry& entry) { return lanes_[entry.is_rejudging ? 1 : 0]; }
  [[nodiscard]] static std::optional<JobId> next_in(const Lane& lane, const LanguageSet& offered);
  void start_waiting(const JobId& job_id, const Entry& entry);
  void stop_waiting(const Entry& entry);

  std::map<JobId, Entry> entries_;
  std::array<Lane, 2> lanes_;
  std::map<LanguageSet, std::size_t> demand_;
  std::uint64_t clock_ = 0;  // counts arrivals and turns
};

}  // namespace judge::server
