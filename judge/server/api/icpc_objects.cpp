#include "server/api/icpc_objects.hpp"

#include <cmath>
#include <map>

#include <fmt/core.h>

#include "language/outputs.hpp"
#include "server/api/contest_actions.hpp"

namespace judge::server {
namespace {

/// 1:02:03.456, with a sign before the start.
std::string relative_time(Timestamp span) {
  const Timestamp size = std::abs(span);
  return fmt::format("{}{}:{:02}:{:02}.{:03}", span < 0 ? "-" : "", size / 3'600'000,
                     size / 60'000 % 60, size / 1000 % 60, size % 1000);
}

/// The Contest API has no type for partial credit, and its RE means "rejected".
std::string_view judgement_type_of(Verdict verdict) {
  if (verdict == Verdict::kRE) return "RTE";
  return code_of(verdict == Verdict::kPC || verdict == Verdict::kSkip ? Verdict::kWA : verdict);
}

/// One team's judgements on one problem. A reader takes the highest score of the accepted ones, so
/// one that raises the team's score must have the new score.
class JudgementScores {
 public:
  double add(const Attempt& attempt, ScoringMode mode) {
    if (attempt.verdict == Verdict::kJE) return 0;
    const double total = mode == ScoringMode::kIoi ? groups_.add(attempt) : attempt.score;
    const double score = total > best_ ? total : attempt.score;
    best_ = std::max(best_, total);
    return std::max(0.0, rounded_score(score));
  }

  std::int64_t last_change = 0;  // of those so far, which all bear on the next one's score

 private:
  BestGroups groups_;
  double best_ = 0;
};

}  // namespace

const std::vector<std::string>& IcpcObjects::collections() {
  static const std::vector<std::string> types{
      "judgement-types", "languages",   "problems",   "groups",         "organizations",
      "teams",           "submissions", "judgements", "clarifications", "awards"};
  return types;
}

Json IcpcObjects::contest() const {
  const ContestPlan& plan = *state_->plan;
  // A resolver drops what lies past the duration, so that includes the longest extra time.
  const Timestamp end = state_->records->last_end;
  Json json{{"id", plan.id},
            {"name", plan.assignment.name},
            {"formal_name", plan.assignment.name},
            {"start_time", format_timestamp(plan.start)},
            {"duration", relative_time(end - plan.start)},
            {"scoreboard_type", is_pass_fail() ? "pass-fail" : "score"}};
  if (plan.freeze_at) json["scoreboard_freeze_duration"] = relative_time(end - *plan.freeze_at);
  if (const auto& thaw = state_->records->thaw_at; thaw && *thaw >= end)
    json["scoreboard_thaw_time"] = format_timestamp(*thaw);
  if (is_pass_fail()) json["penalty_time"] = plan.scoring.penalty_minutes;
  return json;
}

Json IcpcObjects::state() const {
  const ContestPlan& plan = *state_->plan;
  const auto once_past = [&](std::optional<Timestamp> time) {
    return time_or_null(time && *time <= now_ ? time : std::nullopt);
  };
  const std::optional<Timestamp> thawed = state_->thawed_at(now_);
  const std::optional<Timestamp> finalised = state_->finalised_at(now_);
  std::optional<Timestamp> last;
  if (finalised && !state_->is_frozen(now_) && !state_->withholds_results(now_))
    last = std::max(*finalised, thawed.value_or(0)) + 1;
  return {{"started", once_past(plan.start)},
          {"frozen", once_past(plan.freeze_at)},
          {"ended", once_past(state_->records->last_end)},
          {"thawed", time_or_null(plan.freeze_at ? thawed : std::nullopt)},
          {"finalized", time_or_null(finalised)},
          {"end_of_updates", time_or_null(last)}};
}

Json IcpcObjects::access() const {
  Json endpoints = Json::array();
  const auto add = [&](const char* type, const std::string& properties) {
    endpoints.push_back({{"type", type}, {"properties", split_words(properties)}});
  };
  const std::string score = is_pass_fail() ? "" : " score";
  add("contest", std::string("id name formal_name start_time duration scoreboard_freeze_duration "
                             "scoreboard_thaw_time scoreboard_type") +
                     (is_pass_fail() ? " penalty_time" : ""));
  add("judgement-types", "id name penalty solved");
  add("languages", "id name entry_point_required extensions");
  add("problems", std::string("id label name ordinal rgb time_limit test_data_count") +
                      (is_pass_fail() ? "" : " max_score"));
  add("groups", "id name");
  add("organizations", "id name");
  add("teams", "id name label");
  add("state", "started frozen ended thawed finalized end_of_updates");
  add("submissions", "id language_id problem_id team_id time contest_time entry_point files");
  add("judgements",
      "id submission_id judgement_type_id start_time start_contest_time end_time end_contest_time" +
          score);
  add("clarifications", "id from_team_id to_team_id reply_to_id problem_id text time contest_time");
  add("awards", "id citation team_ids");
  if (state_->shows_scoreboard_to(user_, now_)) add("scoreboard", "time contest_time state rows");
  add("event-feed", "type id data");
  return {{"capabilities",
           split_words(user_.role == Role::kAdmin ? "contest_thaw admin_clar" : "team_clar")},
          {"endpoints", std::move(endpoints)}};
}

Json IcpcObjects::account() const {
  const Contestant* own = state_->contestant(user_.name);
  Json json{{"id", as_identifier(user_.name)},
            {"username", user_.name},
            {"type", user_.role == Role::kAdmin ? "admin" : "team"}};
  if (own != nullptr) json["team_id"] = own->team_id;
  return json;
}

std::string IcpcObjects::scoreboard() const {
  const Board board = state_->board_for(user_, now_);
  const std::string& rows = state_->rendered.get(
      fmt::format("icpc {} {}", board == Board::kLive, state_->shows_problems_to(user_, now_)),
      [&] {
        Json list = Json::array();
        for (const Standing& standing : state_->standings(board))
          list.push_back(scoreboard_row(standing));
        return compact_json(list);
      });
  return fmt::format(R"({{"time":"{}","contest_time":"{}","state":{},"rows":{}}})",
                     format_timestamp(now_), contest_time(now_), compact_json(state()), rows);
}

Json IcpcObjects::scoreboard_row(const Standing& standing) const {
  Json score = is_pass_fail()
                   ? Json{{"num_solved", standing.solved}, {"total_time", standing.penalty}}
                   : Json{{"score", report::json_parts::number(standing.score)}};
  if (standing.last_minute) score["time"] = *standing.last_minute;
  Json cells = Json::array();
  for (std::size_t i = 0; i < standing.cells.size() && state_->shows_problems_to(user_, now_);
       ++i) {
    const Cell& cell = standing.cells[i];
    Json& json = cells.emplace_back();
    json["problem_id"] = state_->plan->problem_ids[i];
    json["num_judged"] = cell.judged;
    json["num_pending"] = cell.pending;
    json[is_pass_fail() ? "solved" : "score"] =
        is_pass_fail() ? Json(cell.is_solved) : report::json_parts::number(cell.score);
    if (cell.time_ms) json["time"] = minute_of(*cell.time_ms);
  }
  return {{"rank", standing.rank},
          {"team_id", state_->records->contestants[standing.team].team_id},
          {"score", std::move(score)},
          {"problems", std::move(cells)}};
}

Json IcpcObjects::collection(const std::string& type, std::int64_t after) const {
  if (type == "judgement-types") return judgement_types();
  if (type == "languages") return languages();
  if (type == "problems") return problems();
  if (type == "teams") return teams();
  if (type == "submissions") return submissions(after);
  if (type == "judgements") return judgements(after);
  if (type == "clarifications") return clarifications();
  return type == "awards" ? awards() : Json::array();
}

std::size_t IcpcObjects::count_submissions() const {
  return std::ranges::count_if(state_->counted(), [&](const ContestState::Counted& each) {
    return shows(each.entry->record.owner);
  });
}

Json IcpcObjects::judgement_types() const {
  Json list = Json::array();
  for (const Verdict verdict : {Verdict::kAC, Verdict::kWA, Verdict::kTLE, Verdict::kMLE,
                                Verdict::kOLE, Verdict::kRE, Verdict::kCE, Verdict::kJE}) {
    const bool is_free =
        verdict == Verdict::kAC || verdict == Verdict::kCE || verdict == Verdict::kJE;
    list.push_back({{"id", judgement_type_of(verdict)},
                    {"name", meaning_of(verdict)},
                    {"penalty", is_pass_fail() && !is_free},
                    {"solved", verdict == Verdict::kAC}});
  }
  return list;
}

Json IcpcObjects::languages() const {
  Json list = Json::array();
  for (const language::Language& language : app_.languages.all()) {
    std::set<std::string> extensions;
    for (const std::string& extension : language.extensions) extensions.insert(extension.substr(1));
    if (extensions.empty()) continue;
    list.push_back({{"id", as_identifier(language.id)},
                    {"name", language.name},
                    {"entry_point_required", false},
                    {"extensions", extensions}});
  }
  list.push_back({{"id", language::outputs_language().id},
                  {"name", language::outputs_language().name},
                  {"entry_point_required", false},
                  {"extensions", Json::array({"out", "zip"})}});
  return list;
}

Json IcpcObjects::problems() const {
  const ContestPlan& plan = *state_->plan;
  Json list = Json::array();
  for (std::size_t i = 0; i < plan.problem_ids.size() && state_->shows_problems_to(user_, now_);
       ++i) {
    const classroom::Exercise& exercise = plan.assignment.exercises[i];
    Json json{{"id", plan.problem_ids[i]},
              {"label", exercise.label},
              {"name", exercise.problem.name},
              {"ordinal", i},
              {"test_data_count", 0}};
    if (const ProblemRepository::Entry listed = app_.problems.find(plan.problem_ids[i])) {
      const Json summary = Json::parse(listed->summary);
      json["test_data_count"] = summary.at("test_count");
      json["time_limit"] = std::ceil(summary.at("limits").at("time_ms").get<double>()) / 1000;
    }
    if (!exercise.colour.empty()) json["rgb"] = exercise.colour;
    if (!is_pass_fail() && std::isfinite(plan.max_scores[i]))
      json["max_score"] = report::json_parts::number(plan.max_scores[i]);
    list.push_back(std::move(json));
  }
  return list;
}

Json IcpcObjects::teams() const {
  Json list = Json::array();
  for (const Contestant& each : state_->records->contestants) {
    if (shows(each.name))
      list.push_back({{"id", each.team_id}, {"name", each.public_name}, {"label", each.team_id}});
  }
  return list;
}

Json IcpcObjects::submissions(std::int64_t after) const {
  Json list = Json::array();
  for (const auto& [entry, team] : state_->counted()) {
    const SubmissionRecord& record = entry->record;
    if (entry->change <= after || !shows(record.owner)) continue;
    const Json file{{"href", fmt::format("contests/{}/submissions/{}/files", state_->plan->id,
                                         record.job_id.submission)},
                    {"filename", "files.zip"},
                    {"mime", "application/zip"}};
    list.push_back({{"id", record.job_id.submission},
                    {"language_id", as_identifier(record.language)},
                    {"problem_id", record.problem},
                    {"team_id", state_->records->contestants[team].team_id},
                    {"time", format_timestamp(record.created_at)},
                    {"contest_time", contest_time(record.created_at)},
                    {"entry_point", nullptr},
                    {"files", record.is_visible_to(user_) ? Json::array({file}) : Json::array()}});
  }
  return list;
}

/// A submission has one, with its own id, which a rejudging changes in place.
Json IcpcObjects::judgements(std::int64_t after) const {
  Json list = Json::array();
  std::map<std::pair<std::size_t, std::size_t>, JudgementScores> cells;
  for (const ContestState::Counted& each : state_->counted()) {
    const ContestEntry& entry = *each.entry;
    const SubmissionRecord& record = entry.record;
    if (!entry.has_result || !state_->shows_result_to(user_, entry, now_)) continue;
    JudgementScores& cell = cells[{each.team, entry.problem}];
    const double score =
        cell.add(state_->attempt_of(each, Board::kLive), state_->plan->scoring.mode);
    cell.last_change = std::max(cell.last_change, entry.change);
    if (cell.last_change <= after) continue;
    const bool earns_points = !is_pass_fail() && score > 0;
    Json json{
        {"id", record.job_id.submission},
        {"submission_id", record.job_id.submission},
        {"judgement_type_id", judgement_type_of(earns_points ? Verdict::kAC : record.verdict)},
        {"start_time", format_timestamp(record.created_at)},
        {"start_contest_time", contest_time(record.created_at)},
        {"end_time", format_timestamp(record.finished_at)},
        {"end_contest_time", contest_time(record.finished_at)}};
    if (!is_pass_fail()) json["score"] = report::json_parts::number(score);
    list.push_back(std::move(json));
  }
  return list;
}

Json IcpcObjects::clarification(const Clarification& given) const {
  const auto team_of = [&](const std::string& name) {
    const Contestant* contestant = state_->contestant(name);
    return contestant == nullptr ? Json() : Json(contestant->team_id);
  };
  const std::int64_t reply_to = visible_reply_to(*state_, user_, given, now_);
  return {{"id", std::to_string(given.id)},
          {"from_team_id", team_of(given.asker)},
          {"to_team_id", team_of(given.addressee)},
          {"reply_to_id", reply_to > 0 ? Json(std::to_string(reply_to)) : Json()},
          {"problem_id", state_->plan->place_of(given.problem) ? Json(given.problem) : Json()},
          {"text", given.text},
          {"time", format_timestamp(given.created_at)},
          {"contest_time", contest_time(given.created_at)}};
}

Json IcpcObjects::clarifications() const {
  Json list = Json::array();
  for (const auto& [id, each] : state_->records->clarifications) {
    // With no team to name, a private one would pass for an announcement.
    const std::string& team = each.asker.empty() ? each.addressee : each.asker;
    if (state_->shows_to(user_, each, now_) &&
        (team.empty() || state_->contestant(team) != nullptr))
      list.push_back(clarification(each));
  }
  return list;
}

Json IcpcObjects::awards() const {
  if (!state_->shows_scoreboard_to(user_, now_) || now_ < state_->plan->start) return Json::array();
  const ContestPlan& plan = *state_->plan;
  const std::vector<Standing>& standings = state_->standings(state_->board_for(user_, now_));
  Json list = Json::array();
  const auto add = [&](const std::string& id, const std::string& citation, const auto& deserves) {
    Json teams = Json::array();
    for (const Standing& standing : standings) {
      if (deserves(standing)) teams.push_back(state_->records->contestants[standing.team].team_id);
    }
    list.push_back({{"id", id}, {"citation", citation}, {"team_ids", std::move(teams)}});
  };
  add("winner", "Winner",
      [](const Standing& standing) { return standing.rank == 1 && standing.last_minute; });
  for (std::size_t i = 0; i < plan.problem_ids.size(); ++i) {
    add(as_identifier("first-to-solve-" + plan.problem_ids[i]),
        "First to solve " + plan.assignment.exercises[i].label,
        [&](const Standing& standing) { return standing.cells[i].is_first; });
  }
  return list;
}

/// Without a scoreboard, a contestant learns nothing of the others.
bool IcpcObjects::shows(const std::string& owner) const {
  return owner == user_.name || state_->shows_scoreboard_to(user_, now_);
}

std::string IcpcObjects::contest_time(Timestamp time) const {
  return relative_time(time - state_->plan->start);
}

}  // namespace judge::server
