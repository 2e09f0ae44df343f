#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/once_map.hpp"
#include "server/contest/plan.hpp"

namespace judge::server {

/// The holder of a submitter's token.
struct Contestant {
  std::string name;  // of the token
  /// What other students see in its place. A roster's ids are private, so it is none of those.
  std::string team_id;
  std::string full_name;
  std::string public_name;           // the same, unless the roster has only an id for it
  std::string student_id;            // may be empty
  std::vector<std::string> handles;  // ids, logins and addresses
  std::int64_t extra_seconds = 0;
};

struct Clarification {
  std::int64_t id = 0;
  Timestamp created_at = 0;
  std::string asker;          // empty if an administrator wrote it
  std::string addressee;      // empty for a question, and for what is sent to all
  std::int64_t reply_to = 0;  // 0 for none
  std::string problem;        // may be empty
  std::string text;
};

/// All that is stored of a contest but its submissions.
struct ContestRecords {
  std::vector<Contestant> contestants;        // in the order of their full names
  std::map<std::string, std::size_t> places;  // among those, by name
  std::map<std::int64_t, Clarification> clarifications;
  std::map<std::string, std::string> revisions;  // that were last served, by problem
  std::optional<Timestamp> thaw_at;
  Timestamp last_end = 0;  // with the longest extra time
};

/// A submission to one of the contest's problems since its start.
struct ContestEntry {
  SubmissionRecord record;  // with its latest result, which a rejudging keeps until it has another
  std::size_t problem = 0;
  bool has_result = false;
  std::vector<double> groups;  // these two as in an Attempt, but not weighted
  std::string grouping;
  std::int64_t change = 0;  // of the state that first had it so
};

enum class Board { kLive, kFrozen };

/// A contest at one moment. It decides all that depends on the clock. Thread-safe.
class ContestState {
 public:
  using Entries = std::vector<std::shared_ptr<const ContestEntry>>;

  struct Counted {
    const ContestEntry* entry;
    std::size_t team;
  };

  ContestState(std::shared_ptr<const ContestPlan> given_plan,
               std::shared_ptr<const ContestRecords> given_records, Entries given_entries,
               std::int64_t last_change);

  /// Null for one who is no contestant.
  [[nodiscard]] const Contestant* contestant(const std::string& name) const;
  [[nodiscard]] Timestamp end_for(const std::string& name) const;

  /// A thaw that comes before somebody's end is void, so extending a contest freezes it again.
  [[nodiscard]] std::optional<Timestamp> thawed_at(Timestamp now) const;
  [[nodiscard]] bool is_frozen(Timestamp now) const;
  [[nodiscard]] bool withholds_results(Timestamp now) const;
  /// When it was over and every submission that counts had its verdict.
  [[nodiscard]] std::optional<Timestamp> finalised_at(Timestamp now) const;

  [[nodiscard]] bool shows_problems_to(const User& user, Timestamp now) const;
  [[nodiscard]] bool shows_scoreboard_to(const User& user, Timestamp now) const;
  [[nodiscard]] bool shows_result_to(const User& user, const ContestEntry& entry,
                                     Timestamp now) const;
  [[nodiscard]] bool shows_to(const User& user, const Clarification& clarification,
                              Timestamp now) const;
  [[nodiscard]] Board board_for(const User& user, Timestamp now) const;

  /// The entries of contestants that came before their end, in the order of arrival.
  [[nodiscard]] const std::vector<Counted>& counted() const { return counted_; }
  /// With its scores weighted.
  [[nodiscard]] Attempt attempt_of(const Counted& counted, Board board) const;
  [[nodiscard]] const std::vector<Standing>& standings(Board board) const;

  const std::shared_ptr<const ContestPlan> plan;
  const std::shared_ptr<const ContestRecords> records;
  const Entries entries;      // in the order of arrival
  const std::int64_t change;  // grows with each change to the database

  /// For what many clients ask of one state.
  mutable OnceMap<std::string> rendered;

 private:
  [[nodiscard]] bool is_in_freeze(const ContestEntry& entry) const;

  std::vector<Counted> counted_;
  mutable OnceMap<std::vector<Standing>> standings_;
};

}  // namespace judge::server
