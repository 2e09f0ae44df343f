#include "server/contest/stored_rules.hpp"

#include <algorithm>

namespace judge::server {

void store_rules(Database& database, ContestPlan& plan, Timestamp now) {
  const std::int64_t freeze_seconds = plan.rules().freeze.count();
  Timestamp last_end = plan.end;
  for (const auto& extra : plan.rules().extra_time)
    last_end = std::max(last_end, plan.end + 1000 * extra.second.count());
  database.write([&](SqlConnection& connection) {
    // One that was over before this start was another sitting, and keeps its rules.
    connection.run(
        "DELETE FROM contests WHERE id = ? AND ends_at > ? RETURNING freeze_seconds, freeze_at",
        {plan.id, std::min(plan.start, now)}, [&](const SqlRow& row) {
          const Timestamp frozen = row.integer(1);
          if (plan.freeze_at && row.integer(0) == freeze_seconds && frozen >= plan.start &&
              frozen <= now)
            plan.freeze_at = std::min(*plan.freeze_at, frozen);
        });
    connection.run("INSERT INTO contests VALUES (?, ?, ?, ?, ?, ?)",
                   {plan.id, plan.start, last_end, std::int64_t{plan.rules().hides_results},
                    freeze_seconds, plan.freeze_at.value_or(0)});
  });
}

bool awaits_thaw(Database& database, const SubmissionRecord& record, Timestamp now) {
  bool awaits = false;
  database.read(
      "SELECT 1 FROM contest_problems JOIN contests c ON id = contest"
      " WHERE problem = ?1 AND hides_results AND ?2 >= starts_at AND ?2 < ends_at + 1000 *"
      "  coalesce((SELECT seconds FROM extra_time WHERE contest = c.id AND owner = ?3), 0)"
      " AND NOT EXISTS (SELECT 1 FROM thaws WHERE contest = c.id AND time BETWEEN ?2 AND ?4)",
      {record.problem, record.created_at, record.owner, now},
      [&](const SqlRow&) { awaits = true; });
  return awaits;
}

}  // namespace judge::server
