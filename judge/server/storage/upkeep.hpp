#pragma once

#include "base/units.hpp"
#include "server/storage/data_folder.hpp"
#include "server/storage/record.hpp"

// What an operator does to a data folder. All of it is safe while a server uses that folder.

namespace judge::server {

struct Backup {
  std::size_t submissions = 0;
  std::size_t files = 0;
  Bytes size = 0;
};

/// Makes `target`, which must not exist or be an empty folder, a data folder with the state of one
/// moment. It appears whole or not at all. The original keeps its version, so a newer release can
/// back it up before upgrading. Throws InputError or JudgeError.
Backup back_up(const fs::path& data, const fs::path& target);

/// How many finished submissions came before that time.
[[nodiscard]] std::size_t count_old_submissions(Database& database, Timestamp before);

/// Removes those, with their sources and results. Returns how many they were.
std::size_t remove_old_submissions(Database& database, Timestamp before);

}  // namespace judge::server
