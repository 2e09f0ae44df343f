#include "server/api/contest_view.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "server/api/contest_actions.hpp"
#include "server/contest/contest_gradebook.hpp"

namespace judge::server {
namespace {

using report::json_parts::number;

const char* scoring_name(const ContestPlan& plan) {
  return std::array{"icpc", "ioi", "points"}.at(static_cast<std::size_t>(plan.scoring.mode));
}

Json contest_problems(const ContestState& state, const User& user, Timestamp now) {
  Json problems = Json::array();
  const ContestPlan& plan = *state.plan;
  for (std::size_t i = 0; i < plan.problem_ids.size() && state.shows_problems_to(user, now); ++i) {
    const classroom::Exercise& exercise = plan.assignment.exercises[i];
    problems.push_back({{"id", plan.problem_ids[i]},
                        {"label", exercise.label},
                        {"name", exercise.problem.name},
                        {"color", text_or_null(exercise.colour)},
                        {"pass_fail", exercise.problem.judging.pass_fail},
                        {"max_score", number(plan.max_scores[i])}});
  }
  return problems;
}

/// A contestant knows their own results through a freeze.
void add_own_progress(const ContestState& state, const User& user, Timestamp now, Json& problems) {
  const auto place = state.records->places.find(user.name);
  std::vector<Cell> cells(problems.size());
  if (place != state.records->places.end())
    cells = std::ranges::find(state.standings(Board::kLive), place->second, &Standing::team)->cells;
  const bool is_withheld = state.withholds_results(now);
  for (std::size_t i = 0; i < problems.size(); ++i) {
    problems[i].update({{"submissions", cells[i].submissions},
                        {"solved", is_withheld ? Json() : Json(cells[i].is_solved)},
                        {"score", is_withheld ? Json() : number(cells[i].score)}});
  }
}

std::string score_text(double score) {
  return std::isfinite(score) ? fmt::to_string(score) : "null";
}

/// Written as text: there are thousands, and they are written again after each result.
std::string cell_text(const Cell& cell, const std::string& more) {
  return fmt::format(
      R"({{"submissions":{},"tries":{},"pending":{},"solved":{},"score":{},"minute":{},"is_first":{}{}}})",
      cell.submissions, cell.tries, cell.pending, cell.is_solved, score_text(cell.score),
      cell.time_ms ? std::to_string(minute_of(*cell.time_ms)) : "null", cell.is_first, more);
}

std::string graded_field(const ContestEntry* entry) {
  return ",\"submission\":" +
         compact_json(entry == nullptr ? Json() : Json(entry->record.job_id.submission));
}

std::string scoreboard_rows(const ContestState& state, Board board, bool is_for_admin,
                            bool has_cells) {
  const auto graded = graded_entries(state);
  std::vector<std::string> rows;
  for (const Standing& standing : state.standings(board)) {
    const Contestant& contestant = state.records->contestants[standing.team];
    std::vector<std::string> cells(has_cells ? standing.cells.size() : 0);
    for (std::size_t i = 0; i < cells.size(); ++i)
      cells[i] =
          cell_text(standing.cells[i], is_for_admin ? graded_field(graded[standing.team][i]) : "");
    const std::string more =
        is_for_admin ? fmt::format(R"(,"owner":{},"extra_seconds":{})",
                                   compact_json(contestant.name), contestant.extra_seconds)
                     : "";
    rows.push_back(fmt::format(
        R"({{"rank":{},"team":"{}","name":{},"solved":{},"penalty":{},"score":{}{},"cells":[{}]}})",
        standing.rank, contestant.team_id,
        compact_json(is_for_admin ? contestant.full_name : contestant.public_name), standing.solved,
        standing.penalty, score_text(standing.score), more, join(cells, ",")));
  }
  return '[' + join(rows, ",") + ']';
}

}  // namespace

Json contest_view(const ContestState& state, const User& user, Timestamp now) {
  const ContestPlan& plan = *state.plan;
  const bool is_admin = user.role == Role::kAdmin;
  const Contestant* own = state.contestant(user.name);
  const Timestamp end = state.end_for(user.name);
  const bool is_over = now >= (is_admin ? state.records->last_end : end);
  Json problems = contest_problems(state, user, now);
  add_own_progress(state, user, now, problems);
  return {
      {"id", plan.id},
      {"name", plan.assignment.name},
      {"now", format_timestamp(now)},
      {"phase", now < plan.start ? "before"
                : is_over        ? "over"
                                 : "running"},
      {"start", format_timestamp(plan.start)},
      {"end", format_timestamp(end)},
      {"extra_seconds", own == nullptr ? 0 : own->extra_seconds},
      {"common_end", format_timestamp(plan.end)},
      {"last_end", is_admin ? Json(format_timestamp(state.records->last_end)) : Json()},
      {"freeze_at", time_or_null(plan.freeze_at)},
      {"is_frozen", state.is_frozen(now)},
      {"thawed_at", time_or_null(state.thawed_at(now))},
      {"can_thaw", is_admin && is_over && (state.is_frozen(now) || state.withholds_results(now))},
      {"scoring", scoring_name(plan)},
      {"penalty_minutes", plan.scoring.penalty_minutes},
      {"grades_latest", plan.rules().grades_latest},
      {"shows_scoreboard", state.shows_scoreboard_to(user, now)},
      {"withholds_results", state.withholds_results(now)},
      {"team", own == nullptr ? Json() : Json(own->team_id)},
      {"clarifications", std::ranges::count_if(state.records->clarifications,
                                               [&](const auto& each) {
                                                 return state.shows_to(user, each.second, now);
                                               })},
      {"unanswered", count_unanswered(state, user)},
      {"problems", std::move(problems)}};
}

std::string scoreboard_view(const ContestState& state, const User& user, Timestamp now) {
  const bool is_admin = user.role == Role::kAdmin;
  const Board board = state.board_for(user, now);
  const bool has_cells = state.shows_problems_to(user, now);
  const std::string& rows =
      state.rendered.get(fmt::format("rows {} {} {}", is_admin, board == Board::kLive, has_cells),
                         [&] { return scoreboard_rows(state, board, is_admin, has_cells); });
  return fmt::format(R"({{"is_frozen":{},"scoring":"{}","problems":{},"rows":{}}})",
                     !is_admin && state.is_frozen(now), scoring_name(*state.plan),
                     compact_json(contest_problems(state, user, now)), rows);
}

Json clarification_view(const ContestState& state, const User& user, Timestamp now,
                        const Clarification& clarification, bool is_answered) {
  const bool is_question = !clarification.asker.empty();
  const std::int64_t reply_to = visible_reply_to(state, user, clarification, now);
  const Contestant* asker = state.contestant(clarification.asker);
  return {{"id", std::to_string(clarification.id)},
          {"kind", is_question                  ? "question"
                   : clarification.reply_to > 0 ? "answer"
                                                : "announcement"},
          {"time", format_timestamp(clarification.created_at)},
          {"text", clarification.text},
          {"problem", text_or_null(clarification.problem)},
          {"reply_to", reply_to > 0 ? Json(std::to_string(reply_to)) : Json()},
          {"from", text_or_null(clarification.asker)},
          {"from_name", text_or_null(asker == nullptr ? clarification.asker : asker->full_name)},
          {"to", text_or_null(clarification.addressee)},
          {"is_answered", is_question && is_answered}};
}

}  // namespace judge::server
