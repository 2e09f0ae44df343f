#pragma once

#include <filesystem>
#include <string>
#include <vector>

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

/// Reads UTF-8 text whose cells are parted by commas, semicolons or tabs. Throws InputError.
[[nodiscard]] Roster parse_roster(const std::string& text, const std::string& file_name);

/// The same for a file of at most 16 MiB, which read_text_file() decodes.
[[nodiscard]] Roster load_roster(const std::filesystem::path& file);

}  // namespace judge::classroom
