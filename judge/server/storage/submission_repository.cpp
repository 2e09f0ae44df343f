#include "server/storage/submission_repository.hpp"

namespace judge::server {
namespace {

const std::string kHasEarlierResult =
    "EXISTS (SELECT 1 FROM results e WHERE e.submission = serial AND e.run < submissions.run)";

const std::string kSelectRecord =
    "SELECT serial, id, submissions.run, owner, kind, problem, submissions.revision, language,"
    " status, created_at, finished_at, verdict, score, max_score, starts, " +
    kHasEarlierResult +
    " FROM submissions LEFT JOIN results r ON r.submission = serial AND r.run = submissions.run";

SubmissionRecord record_in(const SqlRow& row) {
  return {.serial = row.integer(0),
          .job_id = {row.text(1), static_cast<unsigned>(row.integer(2))},
          .owner = row.text(3),
          .kind = job_kind_named(row.text(4)),
          .problem = row.text(5),
          .revision = row.text(6),
          .language = row.text(7),
          .status = value_named<SubmissionStatus>(row.text(8), kStatusNames),
          .starts = static_cast<unsigned>(row.integer(14)),
          .has_earlier_result = row.integer(15) != 0,
          .created_at = row.integer(9),
          .finished_at = row.integer(10),
          .verdict = verdict_from_code(row.text(11)).value_or(Verdict::kSkip),
          .score = row.real(12),
          .max_score = row.real(13)};
}

std::vector<SubmissionRecord> select_records(Database& database, const std::string& rest,
                                             SqlValues values) {
  std::vector<SubmissionRecord> records;
  database.read(kSelectRecord + rest, values,
                [&](const SqlRow& row) { records.push_back(record_in(row)); });
  return records;
}

std::optional<SubmissionRecord> only_one(std::vector<SubmissionRecord> records) {
  return records.empty() ? std::nullopt : std::optional(std::move(records[0]));
}

/// Its values are ?1 to ?5. A condition that is not wanted is left out, so that indexes serve.
std::string where_clause(const SubmissionFilter& filter) {
  std::string clause = " WHERE kind = ?1 AND serial < ?5";
  if (!filter.owner.empty()) clause += " AND owner = ?2";
  if (!filter.problem.empty()) clause += " AND problem = ?3";
  if (filter.status) clause += " AND status = ?4";
  if (filter.status && filter.status != SubmissionStatus::kFinished)
    clause += " AND status <> 'finished'";
  return clause;
}

std::int64_t as_integer(std::size_t count) {
  return static_cast<std::int64_t>(std::min<std::size_t>(count, INT64_MAX));
}

}  // namespace

std::optional<SubmissionRecord> SubmissionRepository::find(const std::string& id) const {
  return only_one(select_records(database_, " WHERE id = ?", {id}));
}

std::optional<SubmissionRecord> SubmissionRepository::find_by_key(const std::string& owner,
                                                                  const std::string& key) const {
  return only_one(
      select_records(database_, " WHERE owner = ? AND idempotency_key = ?", {owner, key}));
}

std::string SubmissionRepository::payload_of(const SubmissionRecord& record) const {
  std::string payload;
  database_.read("SELECT document FROM orders WHERE submission = ?", {record.serial},
                 [&](const SqlRow& row) { payload = row.text(0); });
  return payload;
}

std::string SubmissionRepository::result_of(const SubmissionRecord& record) const {
  std::string result;
  if (record.status != SubmissionStatus::kFinished) return result;
  database_.read("SELECT document FROM results WHERE submission = ? AND run = ?",
                 {record.serial, std::int64_t{record.job_id.run}},
                 [&](const SqlRow& row) { result = row.text(0); });
  return result;
}

std::vector<SubmissionRecord> SubmissionRepository::list(const SubmissionFilter& filter) const {
  return select_records(database_,
                        where_clause(filter) + " ORDER BY serial DESC LIMIT ?6 OFFSET ?7",
                        {name_of(filter.kind), filter.owner, filter.problem,
                         name_of(filter.status.value_or(SubmissionStatus())), filter.before,
                         as_integer(filter.limit), as_integer(filter.offset)});
}

std::size_t SubmissionRepository::count(const SubmissionFilter& filter) const {
  std::size_t total = 0;
  database_.read("SELECT count(*) FROM submissions" + where_clause(filter),
                 {name_of(filter.kind), filter.owner, filter.problem,
                  name_of(filter.status.value_or(SubmissionStatus())), filter.before},
                 [&](const SqlRow& row) { total = row.integer(0); });
  return total;
}

std::vector<SubmissionRecord> SubmissionRepository::unfinished() const {
  return select_records(database_, " WHERE status <> 'finished' ORDER BY queued_at, serial", {});
}

std::vector<SubmissionRecord> SubmissionRepository::with_due_callback() const {
  return select_records(
      database_,
      " WHERE serial IN (SELECT submission FROM callbacks) AND status = 'finished' ORDER BY serial",
      {});
}

std::vector<SubmissionRecord> SubmissionRepository::add(
    const std::string& owner, const std::vector<NewSubmission>& submissions) {
  std::vector<SubmissionRecord> records;
  database_.write([&](SqlConnection& connection) {
    for (const NewSubmission& submission : submissions) {
      SubmissionRecord& record =
          records.emplace_back(SubmissionRecord{.job_id = {random_id()},
                                                .owner = owner,
                                                .kind = submission.kind,
                                                .problem = submission.problem,
                                                .revision = submission.revision,
                                                .language = submission.language,
                                                .created_at = submission.received_at});
      connection.run(
          "INSERT INTO submissions (id, owner, idempotency_key, kind, problem, language,"
          " created_at, queued_at, revision, run, status, starts)"
          " VALUES (?1, ?2, nullif(?3, ''), ?4, ?5, ?6, ?7, ?7, ?8, 1, 'queued', 0)"
          " RETURNING serial",
          {record.job_id.submission, owner, submission.key, name_of(record.kind), record.problem,
           record.language, record.created_at, record.revision},
          [&](const SqlRow& row) { record.serial = row.integer(0); });
      connection.run("INSERT INTO orders VALUES (?, ?)", {record.serial, submission.payload});
      if (submission.has_callback)
        connection.run("INSERT INTO callbacks VALUES (?)", {record.serial});
    }
  });
  return records;
}

std::optional<SubmissionRepository::Claim> SubmissionRepository::claim(const JobId& job_id) {
  std::optional<Claim> claim;
  const auto change = [&](SqlConnection& connection) {
    connection.run(
        "UPDATE submissions SET status = 'running', starts = starts + 1"
        " WHERE id = ? AND run = ? AND status <> 'finished'"
        " RETURNING kind, (SELECT document FROM orders WHERE submission = serial),"
        " coalesce((SELECT converted FROM converted_revisions WHERE original = revision),"
        " revision),"
        " starts",
        {job_id.submission, std::int64_t{job_id.run}}, [&](const SqlRow& row) {
          claim = {
              {job_id, job_kind_named(row.text(0)), row.text(1), row.text(2), row.integer(3) > 1},
              static_cast<unsigned>(row.integer(3))};
        });
  };
  database_.write(change, Database::Survives::kCrash);
  return claim;
}

std::optional<Timestamp> SubmissionRepository::finish(const JobId& job_id,
                                                      const JobResult& result) {
  std::optional<Timestamp> time;
  database_.write([&](SqlConnection& connection) {
    if (connection.run("UPDATE submissions SET status = 'finished'"
                       " WHERE id = ? AND run = ? AND status <> 'finished'",
                       {job_id.submission, std::int64_t{job_id.run}}) == 0) {
      return;
    }
    connection.run(
        "INSERT INTO results SELECT serial, run, revision, ?, ?, ?, ?, ? FROM submissions"
        " WHERE id = ?",
        {time.emplace(timestamp_now()), code_of(result.verdict), result.score, result.max_score,
         result.document, job_id.submission});
  });
  return time;
}

SubmissionRepository::Requeued SubmissionRepository::requeue(
    const std::vector<SubmissionRecord>& records, const std::string& author,
    const std::string& problem) {
  Requeued queued;
  const Timestamp now = timestamp_now();
  database_.write([&](SqlConnection& connection) {
    connection.run("INSERT INTO rejudgings VALUES (NULL, ?, ?, ?) RETURNING id",
                   {now, author, problem},
                   [&](const SqlRow& row) { queued.rejudging = row.integer(0); });
    for (const SubmissionRecord& record : records) {
      connection.run(
          "UPDATE submissions SET run = run + 1, revision = ?1, status = 'queued', queued_at = ?2,"
          " starts = 0 WHERE serial = ?3 AND (status = 'finished' OR revision <> ?1)"
          " RETURNING run, " +
              kHasEarlierResult,
          {record.revision, now, record.serial}, [&](const SqlRow& row) {
            SubmissionRecord& again = queued.records.emplace_back(record);
            again.job_id.run = static_cast<unsigned>(row.integer(0));
            again.has_earlier_result = row.integer(1) != 0;
            again.status = SubmissionStatus::kQueued;
          });
    }
    for (const SubmissionRecord& again : queued.records) {
      connection.run("INSERT INTO rejudged VALUES (?, ?, ?)",
                     {queued.rejudging, again.serial, std::int64_t{again.job_id.run}});
    }
  });
  return queued;
}

void SubmissionRepository::mark_all_as_queued() {
  database_.write([](SqlConnection& connection) {
    connection.run("UPDATE submissions SET status = 'queued' WHERE status <> 'finished'");
  });
}

void SubmissionRepository::remove_trials_before(Timestamp time) {
  database_.write(
      [&](SqlConnection& connection) {
        connection.run(
            "DELETE FROM submissions WHERE kind = 'trial' AND status = 'finished' AND created_at < "
            "?",
            {time});
      },
      Database::Survives::kCrash);
}

void SubmissionRepository::settle_callback(const SubmissionRecord& record) {
  database_.write(
      [&](SqlConnection& connection) {
        connection.run("DELETE FROM callbacks WHERE submission = ?", {record.serial});
      },
      Database::Survives::kCrash);
}

bool SubmissionRepository::remove(const std::string& id) {
  bool was_there = false;
  database_.write([&](SqlConnection& connection) {
    was_there =
        connection.run("DELETE FROM submissions WHERE id = ? AND status = 'finished'", {id}) > 0;
  });
  return was_there;
}

}  // namespace judge::server
