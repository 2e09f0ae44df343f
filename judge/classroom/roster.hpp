#pragma once

#include <string>
#include <vector>

#include "classroom/unpacker.hpp"
#include "model/gradebook.hpp"

namespace judge::classroom {

/// One row of a roster.
struct RosterEntry {
  std::string name;
  std::string id;
  std::string site_id;               // Moodle's or Canvas's own number for the student
  std::vector<std::string> handles;  // ids, logins and addresses, any of which may name a folder
  std::string team;                  // for which one member hands in
  bool is_past_due = false;          // so that any work is late
  std::size_t line = 0;
};

struct Roster {
  std::vector<RosterEntry> students;
  std::vector<std::string> warnings;
};

/// Reads a file of at most 16 MiB whose cells are parted by commas, semicolons or tabs. Throws
/// InputError.
[[nodiscard]] Roster load_roster(const std::string& file_name);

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
