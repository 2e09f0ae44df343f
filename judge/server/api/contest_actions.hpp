#pragma once

#include <set>
#include <string>

#include "server/api/application.hpp"

// What both of a contest's APIs let a caller do. All of it throws HttpError.

namespace judge::server {

/// Throws with 403 unless the caller may see it.
void require_scoreboard(const Call& call, const ContestState& state);

/// Throws with 404 if there is none.
[[nodiscard]] const Contestant& require_contestant(const ContestState& state,
                                                   const std::string& name);

struct NewClarification {
  std::string text;
  // These may be empty.
  std::string problem;
  std::string reply_to;
  std::string addressee;  // of a reply, by default the one who asked
  bool is_for_all = false;
};

/// A question from a contestant, and else an answer or an announcement.
Contest::Posted post_clarification(const Call& call, const NewClarification& given);

/// 0 if it answers nothing that the user may see.
[[nodiscard]] std::int64_t visible_reply_to(const ContestState& state, const User& user,
                                            const Clarification& clarification, Timestamp now);

/// Those of the questions that an administrator has answered.
[[nodiscard]] std::set<std::int64_t> answered_questions(const ContestState& state);

/// The user's own; all for an administrator.
[[nodiscard]] std::size_t count_unanswered(const ContestState& state, const User& user);

/// A zip of what `fill` writes into the folder that it is given.
[[nodiscard]] http::Response zip_response(const Application& app,
                                          const std::function<void(const fs::path&)>& fill);

}  // namespace judge::server
