#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "server/contest/contest_state.hpp"
#include "server/storage/database.hpp"

namespace judge::server {

/// A contest as its plan and the database have it. It stores no score: every state is computed from
/// the submissions, so a restart or a rejudging cannot leave the two apart. Thread-safe.
class Contest {
 public:
  struct Posted {
    std::int64_t id;
    bool is_repeat;  // its key was known
  };

  Contest(Database& database, ContestPlan plan);

  /// With all that any process has committed so far.
  [[nodiscard]] std::shared_ptr<const ContestState> state();

  // These two are for the server that runs it.
  void adopt_plan(ContestPlan plan);
  void note_revision(const std::string& problem, const std::string& revision);

  /// In place of what the plan gives that student.
  void set_extra_time(const std::string& owner, std::int64_t seconds);
  void thaw_at(Timestamp time);
  /// Its id is not used. An `author` who sends a `key` again posts nothing; the key may be empty.
  Posted post(const Clarification& clarification, const std::string& author,
              const std::string& key);

 private:
  void change_records(
      const std::function<void(SqlConnection&, const std::string& contest)>& change);

  Database& database_;
  std::mutex mutex_;
  std::shared_ptr<const ContestState> state_;
};

}  // namespace judge::server
