#pragma once

#include <vector>

#include "classroom/roster.hpp"
#include "classroom/submitter.hpp"
#include "model/gradebook.hpp"

namespace judge::classroom {

/// A row of the gradebook, with what the student handed in.
struct ClassMember {
  Student student;
  std::vector<SubmittedItem> items;  // none if nothing was handed in
};

/// Returns the roster's students in its order, and then the submitters who are not on it. A
/// submitter who could be any of several students is never given an id by guess.
[[nodiscard]] std::vector<ClassMember> match_roster(std::vector<Submitter> submitters,
                                                    const std::vector<RosterEntry>& roster);

}  // namespace judge::classroom
