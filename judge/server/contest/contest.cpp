#include "server/contest/contest.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "classroom/names.hpp"
#include "server/contest/stored_rules.hpp"
#include "server/queue/documents.hpp"

namespace judge::server {
namespace {

/// In the table of changes.
constexpr std::int64_t kAllButSubmissions = 0;

/// A revoked token keeps its place if it has submitted, since its link may only have been lost.
std::vector<Contestant> read_contestants(Database& database, const ContestPlan& plan) {
  std::vector<Contestant> contestants;
  database.read(
      "SELECT t.name, number, full_name, student_id, seconds, seconds IS NOT NULL, handles,"
      " EXISTS (SELECT 1 FROM students WHERE t.name = 'student_' || number) FROM tokens t"
      " LEFT JOIN students USING (name) LEFT JOIN extra_time ON contest = ?1 AND owner = t.name"
      " WHERE t.rowid IN (SELECT max(rowid) FROM tokens GROUP BY name) AND role = 'submitter'"
      " AND (revoked_at IS NULL OR EXISTS (SELECT 1 FROM submissions s"
      "  WHERE kind = 'grade' AND s.owner = t.name AND s.created_at >= ?2))",
      {plan.id, plan.start}, [&](const SqlRow& row) {
        const std::string name = row.text(0);
        Contestant& contestant = contestants.emplace_back(
            Contestant{.name = name,
                       // A token's name must not give it the id of a student's team.
                       .team_id = as_identifier(row.integer(7) == 0 ? name : name + ' '),
                       .full_name = name,
                       .public_name = name,
                       .handles = {name},
                       .extra_seconds = row.integer(4)});
        if (const std::string number = row.text(1); !number.empty()) {
          contestant.team_id = "student_" + number;
          contestant.full_name = row.text(2);
          contestant.student_id = row.text(3);
          const bool has_name = contestant.full_name != contestant.student_id;
          contestant.public_name = has_name ? contestant.full_name : "Contestant " + number;
          contestant.handles = split(row.text(6), '\n');
        }
        const auto planned = plan.rules().extra_time.find(name);
        if (row.integer(5) == 0 && planned != plan.rules().extra_time.end())
          contestant.extra_seconds = planned->second.count();
      });
  std::map<std::pair<std::string, std::string>, Contestant> sorted;
  for (Contestant& each : contestants) {
    std::pair key(join(classroom::words_of_name(each.full_name, false), " "), each.name);
    sorted.emplace(std::move(key), std::move(each));
  }
  contestants.clear();
  for (auto& each : sorted) contestants.push_back(std::move(each.second));
  return contestants;
}

std::shared_ptr<const ContestRecords> read_records(Database& database, const ContestPlan& plan) {
  ContestRecords records{.contestants = read_contestants(database, plan), .last_end = plan.end};
  for (const Contestant& contestant : records.contestants) {
    records.places.emplace(contestant.name, records.places.size());
    records.last_end = std::max(records.last_end, plan.end + 1000 * contestant.extra_seconds);
  }
  database.read("SELECT problem, revision FROM contest_problems WHERE contest = ?", {plan.id},
                [&](const SqlRow& row) { records.revisions[row.text(0)] = row.text(1); });
  database.read("SELECT time FROM thaws WHERE contest = ?", {plan.id},
                [&](const SqlRow& row) { records.thaw_at = row.integer(0); });
  database.read(
      "SELECT id, created_at, asker, addressee, reply_to, problem, text FROM clarifications WHERE "
      "contest = ?",
      {plan.id}, [&](const SqlRow& row) {
        records.clarifications[row.integer(0)] = {row.integer(0), row.integer(1), row.text(2),
                                                  row.text(3),    row.integer(4), row.text(5),
                                                  row.text(6)};
      });
  return std::make_shared<const ContestRecords>(std::move(records));
}

/// Only where the score is the sum of the groups' can the best of each be added up.
void read_group_scores(const std::string& list, ContestEntry& entry) {
  if (list.empty()) return;
  double score = 0;
  double max_score = 0;
  for (const Json& group : Json::parse(list)) {
    if (!group.at("score").is_number() || !group.at("max_score").is_number())
      return entry.groups.clear();
    score += entry.groups.emplace_back(group["score"].get<double>());
    max_score += group["max_score"].get<double>();
    entry.grouping += compact_json({group.at("name"), group["max_score"]});
  }
  if (std::abs(score - entry.record.score) + std::abs(max_score - entry.record.max_score) > 1e-4)
    entry.groups.clear();
}

/// Those that have changed since `after`, or all for a negative one.
ContestState::Entries read_entries(Database& database, const ContestPlan& plan, std::int64_t after,
                                   std::int64_t change) {
  ContestState::Entries entries;
  database.read(
      fmt::format(
          "SELECT serial, id, s.run, owner, problem, language, status, created_at, r.revision,"
          " finished_at, verdict, score, max_score,"
          " CASE WHEN ?2 THEN json_extract(document, '$.submissions[0].groups') END"
          " FROM submissions s LEFT JOIN results r ON r.submission = serial"
          "  AND r.run = (SELECT max(run) FROM results WHERE submission = serial)"
          " WHERE +kind = 'grade' AND created_at >= ?1 AND {} ORDER BY serial",
          after < 0 ? "?3" : "serial IN (SELECT +submission FROM changes WHERE number > ?3)"),
      {plan.start, std::int64_t{plan.scoring.mode == ScoringMode::kIoi}, after},
      [&](const SqlRow& row) {
        const std::optional<std::size_t> problem = plan.place_of(row.text(4));
        if (!problem) return;
        const std::optional<Verdict> verdict = verdict_from_code(row.text(10));
        ContestEntry entry{
            .record = {.serial = row.integer(0),
                       .job_id = {row.text(1), static_cast<unsigned>(row.integer(2))},
                       .owner = row.text(3),
                       .problem = row.text(4),
                       .revision = row.text(8),
                       .language = row.text(5),
                       .status = value_named<SubmissionStatus>(row.text(6), kStatusNames),
                       .created_at = row.integer(7),
                       .finished_at = row.integer(9),
                       .verdict = verdict.value_or(Verdict::kSkip),
                       .score = row.real(11),
                       .max_score = row.real(12)},
            .problem = *problem,
            .has_result = verdict.has_value(),
            .change = change};
        read_group_scores(row.text(13), entry);
        entries.push_back(std::make_shared<const ContestEntry>(std::move(entry)));
      });
  return entries;
}

/// The number of the latest change is read first: what is committed meanwhile is then read again.
std::shared_ptr<const ContestState> read_state(Database& database, ContestPlan given) {
  std::int64_t change = 0;
  database.read("SELECT max(number) FROM changes", {},
                [&](const SqlRow& row) { change = row.integer(0); });
  const auto plan = std::make_shared<const ContestPlan>(std::move(given));
  return std::make_shared<const ContestState>(plan, read_records(database, *plan),
                                              read_entries(database, *plan, -1, change), change);
}

}  // namespace

Contest::Contest(Database& database, ContestPlan plan)
    : database_(database), state_(read_state(database, std::move(plan))) {}

std::shared_ptr<const ContestState> Contest::state() {
  const std::scoped_lock lock(mutex_);
  std::set<std::int64_t> changed;
  std::int64_t change = state_->change;
  database_.read("SELECT number, submission FROM changes WHERE number > ?", {change},
                 [&](const SqlRow& row) {
                   change = std::max(change, row.integer(0));
                   changed.insert(row.integer(1));
                 });
  if (changed.empty()) return state_;
  const ContestPlan& plan = *state_->plan;
  const ContestState::Entries fresh = read_entries(database_, plan, state_->change, change);
  const auto serial_of = [](const auto& entry) { return entry->record.serial; };
  for (const auto& entry : fresh) changed.insert(serial_of(entry));
  ContestState::Entries kept = state_->entries;
  std::erase_if(kept, [&](const auto& entry) { return changed.contains(serial_of(entry)); });
  ContestState::Entries entries;
  std::ranges::merge(kept, fresh, std::back_inserter(entries), {}, serial_of, serial_of);
  state_ = std::make_shared<const ContestState>(
      state_->plan,
      changed.contains(kAllButSubmissions) ? read_records(database_, plan) : state_->records,
      std::move(entries), change);
  return state_;
}

void Contest::adopt_plan(ContestPlan plan) {
  store_rules(database_, plan, timestamp_now());
  std::shared_ptr<const ContestState> state = read_state(database_, std::move(plan));
  const std::scoped_lock lock(mutex_);
  state_.swap(state);
}

void Contest::note_revision(const std::string& problem, const std::string& revision) {
  change_records([&](SqlConnection& connection, const std::string& contest) {
    connection.run("INSERT OR REPLACE INTO contest_problems VALUES (?, ?, ?)",
                   {contest, problem, revision});
  });
}

void Contest::set_extra_time(const std::string& owner, std::int64_t seconds) {
  change_records([&](SqlConnection& connection, const std::string& contest) {
    connection.run("INSERT OR REPLACE INTO extra_time VALUES (?, ?, ?)", {contest, owner, seconds});
  });
}

void Contest::thaw_at(Timestamp time) {
  change_records([&](SqlConnection& connection, const std::string& contest) {
    connection.run("INSERT OR REPLACE INTO thaws VALUES (?, ?)", {contest, time});
  });
}

Contest::Posted Contest::post(const Clarification& clarification, const std::string& author,
                              const std::string& key) {
  Posted posted{0, true};
  const auto take_id = [&](const SqlRow& row) { posted.id = row.integer(0); };
  const std::string own_key = key.empty() ? "" : author + '\n' + key;
  change_records([&](SqlConnection& connection, const std::string& contest) {
    connection.run("SELECT id FROM clarifications WHERE contest = ? AND idempotency_key = ?",
                   {contest, own_key}, take_id);
    if (posted.id > 0) return;
    posted.is_repeat = false;
    connection.run(
        "INSERT INTO clarifications VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, nullif(?, '')) RETURNING id",
        {contest, clarification.created_at, clarification.asker, clarification.addressee,
         clarification.reply_to, clarification.problem, clarification.text, own_key},
        take_id);
  });
  return posted;
}

void Contest::change_records(
    const std::function<void(SqlConnection&, const std::string& contest)>& change) {
  const std::string contest = state()->plan->id;
  database_.write([&](SqlConnection& connection) {
    change(connection, contest);
    connection.run("INSERT INTO changes (submission) VALUES (?)", {kAllButSubmissions});
  });
}

}  // namespace judge::server
