#include "server/contest/stored_rules.hpp"

#include <algorithm>

namespace judge::server {

void store_rules(Database& database, ContestPlan& plan, Timestamp now) {
  const std::int64_t freeze_seconds = plan.rules().freeze.count();
  Timestamp last_end = plan.end;
  for (const auto& extra : plan.rules().extra_time)
    last_end = std::max(last_end, plan.end + 1000 * extra.second.count());
  database.write([&](SqlConnection& connection) {
    // A file that was only renamed has the same start, and takes its problems along.
    for (const std::string& problem : plan.problem_ids) {
      connection.run(
          "DELETE FROM contest_problems WHERE problem = ? AND contest IN (SELECT id FROM contests "
          "WHERE id <> ? AND starts_at = ?)",
          {problem, plan.id, plan.start});
    }
    connection.run("DELETE FROM contests WHERE starts_at > ?", {now});
    // What took place before this start was another sitting, and keeps its rules.
    connection.run("UPDATE contests SET ends_at = min(ends_at, ?) WHERE id = ?", {now, plan.id});
    connection.run(
        "DELETE FROM contests WHERE id = ?1 AND (ends_at > ?2 OR starts_at = ?2) RETURNING "
        "freeze_seconds, freeze_at",
        {plan.id, plan.start}, [&](const SqlRow& row) {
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
      " AND NOT EXISTS (SELECT 1 FROM thaws WHERE contest = c.id AND time BETWEEN ?2 AND ?4)"
      // Only a server that ran a contest on that problem has set this.
      " AND (SELECT json_extract(document, '$.keeps_samples') FROM orders WHERE submission = ?5)",
      {record.problem, record.created_at, record.owner, now, record.serial},
      [&](const SqlRow&) { awaits = true; });
  return awaits;
}

std::vector<std::pair<std::string, Timestamp>> unthawed_exams(Database& database, Timestamp now) {
  std::vector<std::pair<std::string, Timestamp>> exams;
  database.read(
      "SELECT id, starts_at FROM contests c WHERE hides_results AND ends_at <= ?1"
      " AND EXISTS (SELECT 1 FROM contest_problems WHERE contest = c.id)"
      " AND NOT EXISTS (SELECT 1 FROM thaws WHERE contest = c.id AND time BETWEEN starts_at AND "
      "?1)",
      {now}, [&](const SqlRow& row) { exams.emplace_back(row.text(0), row.integer(1)); });
  return exams;
}

}  // namespace judge::server
