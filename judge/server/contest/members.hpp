#pragma once

#include <string>
#include <vector>

#include "classroom/roster.hpp"
#include "server/contest/contest_state.hpp"

namespace judge::server {

/// Its key is the name of the token.
[[nodiscard]] Student student_of(const Contestant& contestant);

/// The rows of a gradebook: those of the `roster`, which may be null and need not be the one that
/// the tokens were made from, and then the other contestants. Throws InputError if it matches
/// nobody.
[[nodiscard]] std::vector<classroom::ClassMember> members_of(const ContestState& state,
                                                             const classroom::Roster* roster,
                                                             std::vector<std::string>& warnings);

}  // namespace judge::server
