#include "server/api/contest_actions.hpp"

#include <fmt/core.h>

#include "base/archive.hpp"
#include "server/api/body_fields.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kLongestClarification = 4000;
constexpr std::size_t kMostUnanswered = 10;

const Clarification& clarification_named(const Call& call, const ContestState& state,
                                         const std::string& id) {
  for (const auto& [number, clarification] : state.records->clarifications) {
    if (std::to_string(number) == id && state.shows_to(call.user, clarification, call.now()))
      return clarification;
  }
  throw HttpError(404, "no-such-clarification",
                  fmt::format("there is no clarification {}", quote(id)));
}

}  // namespace

void require_scoreboard(const Call& call, const ContestState& state) {
  if (!state.shows_scoreboard_to(call.user, call.now()))
    throw HttpError(403, "scoreboard-hidden",
                    "this contest shows its scoreboard only to administrators");
}

const Contestant& require_contestant(const ContestState& state, const std::string& name) {
  if (const Contestant* contestant = state.contestant(name)) return *contestant;
  throw HttpError(404, "no-such-contestant",
                  fmt::format("there is no contestant {}; \"judge token list\" shows their names",
                              quote(name)));
}

Contest::Posted post_clarification(const Call& call, const NewClarification& given) {
  const auto state = call.contest();
  const bool is_question = call.user.role != Role::kAdmin;
  Clarification clarification{.created_at = call.now(),
                              .asker = is_question ? call.user.name : "",
                              .problem = given.problem,
                              .text = printable(replace_all(trim(given.text), "\r\n", "\n"))};
  if (clarification.text.empty() || given.text.size() > kLongestClarification)
    refuse_field("text", fmt::format("write from 1 to {} bytes", kLongestClarification));
  if (is_question && (given.is_for_all || !given.addressee.empty()))
    throw HttpError(403, "forbidden",
                    "writing to other contestants needs a token with the role admin");
  if (given.is_for_all && !given.addressee.empty()) refuse_field("to", "give either it or to_all");
  if (!given.problem.empty() &&
      (!state->plan->place_of(given.problem) || call.hides_problem(given.problem)))
    throw HttpError(404, "no-such-problem",
                    fmt::format("the contest has no problem {}", quote(given.problem)));
  if (!given.reply_to.empty()) {
    const Clarification& earlier = clarification_named(call, *state, given.reply_to);
    clarification.reply_to = earlier.id;
    if (clarification.problem.empty()) clarification.problem = earlier.problem;
    if (!is_question && !given.is_for_all)
      clarification.addressee = earlier.asker.empty() ? earlier.addressee : earlier.asker;
  }
  if (!given.addressee.empty())
    clarification.addressee = require_contestant(*state, given.addressee).name;
  if (is_question && count_unanswered(*state, call.user) >= kMostUnanswered) {
    throw HttpError(
        429, "too-many-questions",
        fmt::format("{} of your questions have no answer yet; wait for those", kMostUnanswered));
  }
  return call.app.contest->post(clarification, call.user.name, idempotency_key(call.request));
}

std::int64_t visible_reply_to(const ContestState& state, const User& user,
                              const Clarification& clarification, Timestamp now) {
  const auto earlier = state.records->clarifications.find(clarification.reply_to);
  return earlier != state.records->clarifications.end() &&
                 state.shows_to(user, earlier->second, now)
             ? earlier->first
             : 0;
}

std::set<std::int64_t> answered_questions(const ContestState& state) {
  std::set<std::int64_t> answered;
  for (const auto& each : state.records->clarifications) {
    if (each.second.asker.empty()) answered.insert(each.second.reply_to);
  }
  return answered;
}

std::size_t count_unanswered(const ContestState& state, const User& user) {
  const std::set<std::int64_t> answered = answered_questions(state);
  return std::ranges::count_if(state.records->clarifications, [&](const auto& each) {
    const std::string& asker = each.second.asker;
    return !asker.empty() && (user.role == Role::kAdmin || asker == user.name) &&
           !answered.contains(each.first);
  });
}

http::Response zip_response(const Application& app,
                            const std::function<void(const fs::path&)>& fill) {
  const TemporaryFolder scratch(app.scratch);
  fs::create_directory(scratch.path() / "files");
  fill(scratch.path() / "files");
  pack_archive(scratch.path() / "files", scratch.path() / "files.zip");
  return {200, "application/zip", read_whole(open_file(scratch.path() / "files.zip"))};
}

}  // namespace judge::server
