#pragma once

#include <string>

#include "classroom/roster.hpp"
#include "server/contest/contest_state.hpp"
#include "server/queue/log.hpp"
#include "server/storage/data_folder.hpp"

// What a server does for the teacher as it starts.

namespace judge::server {

/// Makes the tokens that the roster's students lack, and one for the teacher if there is no
/// administrator. Their links to `url` go into files in the data folder. Throws InputError.
void hand_out_tokens(DataFolder& data, const classroom::Roster& roster, const std::string& url,
                     const Log& log);

/// Its times, as the server has understood them, and what looks like a mistake.
void log_contest(const ContestState& state, const Log& log);

/// Of each exam that is over.
void log_unreleased_results(Database& database, const Log& log);

}  // namespace judge::server
