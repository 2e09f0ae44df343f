#include "server/storage/rejudgings.hpp"

namespace judge::server {
namespace {

Rejudging::Outcome outcome_at(const SqlRow& row, int column) {
  return {verdict_from_code(row.text(column)).value_or(Verdict::kSkip), row.real(column + 1)};
}

/// A run that a later rejudging replaced has no result, so the next one stands in for it.
void read_progress(Database& database, Rejudging& rejudging) {
  database.read(
      "SELECT s.id, s.owner, s.problem, earlier.verdict, earlier.score, later.verdict, later.score"
      " FROM rejudged j JOIN submissions s ON s.serial = j.submission"
      " LEFT JOIN results earlier ON earlier.submission = j.submission AND earlier.run ="
      "  (SELECT max(run) FROM results WHERE submission = j.submission AND run < j.run)"
      " LEFT JOIN results later ON later.submission = j.submission AND later.run ="
      "  (SELECT min(run) FROM results WHERE submission = j.submission AND run >= j.run)"
      " WHERE j.rejudging = ? ORDER BY j.submission",
      {rejudging.id}, [&](const SqlRow& row) {
        ++rejudging.total;
        if (row.text(5).empty()) return;
        ++rejudging.done;
        if (row.text(3).empty() || outcome_at(row, 3) == outcome_at(row, 5)) return;
        rejudging.changes.push_back(
            {row.text(0), row.text(1), row.text(2), outcome_at(row, 3), outcome_at(row, 5)});
      });
}

std::vector<Rejudging> select_rejudgings(Database& database, const std::string& rest,
                                         std::int64_t value) {
  std::vector<Rejudging> found;
  database.read("SELECT id, created_at, author, problem FROM rejudgings " + rest, {value},
                [&](const SqlRow& row) {
                  found.push_back({row.integer(0), row.integer(1), row.text(2), row.text(3)});
                });
  for (Rejudging& rejudging : found) read_progress(database, rejudging);
  return found;
}

}  // namespace

std::optional<Rejudging> find_rejudging(Database& database, std::int64_t id) {
  std::vector<Rejudging> found = select_rejudgings(database, "WHERE id = ?", id);
  return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

std::vector<Rejudging> latest_rejudgings(Database& database, std::int64_t most) {
  return select_rejudgings(database, "ORDER BY id DESC LIMIT ?", most);
}

}  // namespace judge::server
