#include "server/storage/upkeep.hpp"

#include <unistd.h>

#include <chrono>
#include <thread>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge::server {
namespace {

/// A server's own writes get their turn between two batches.
constexpr std::int64_t kRemovalBatch = 200;
constexpr std::chrono::milliseconds kRemovalPause{25};

/// ?1 is the cut-off, and ?2 the present. A contest that is still running needs its submissions.
const std::string kOldSubmissions =
    " FROM submissions s WHERE status = 'finished' AND created_at < ?1 AND NOT EXISTS ("
    "  SELECT 1 FROM contest_problems p JOIN contests c ON c.id = contest"
    "  WHERE p.problem = s.problem AND created_at >= starts_at AND ?2 < ends_at + 1000 *"
    "   (SELECT coalesce(max(seconds), 0) FROM extra_time WHERE contest = c.id))";

void require_new_folder(const fs::path& data, const fs::path& given, const fs::path& target) {
  if (is_within(target, real_path(data))) {
    throw InputError(
        fmt::format("{} is inside the data folder; back up to somewhere else", given.string()));
  }
  if (is_there(target) && !(is_folder(target) && fs::is_empty(target)))
    throw InputError(fmt::format("{} exists; name a new folder", given.string()));
  if (!is_folder(target.parent_path()) || access(target.parent_path().c_str(), W_OK | X_OK) < 0) {
    throw InputError(fmt::format("cannot make {}: {} is no folder that can be written",
                                 given.string(), target.parent_path().string()));
  }
}

void copy_blobs(const fs::path& from, const fs::path& to, Backup& backup) {
  if (!is_folder(from)) return;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
    if (!entry.is_regular_file()) continue;
    throw_if_interrupted();
    const fs::path copy = to / entry.path().lexically_relative(from);
    fs::create_directories(copy.parent_path());
    fs::copy_file(entry.path(), copy);
    ++backup.files;
    backup.size += entry.file_size();
  }
}

}  // namespace

Backup back_up(const fs::path& data, const fs::path& target) {
  DataFolder::require_existing(data);
  const fs::path place = (real_path(target) / "").parent_path();
  require_new_folder(data, target, place);
  const TemporaryFolder draft(place.parent_path());
  const fs::path folder = draft.path() / "backup";
  fs::create_directory(folder);
  fs::permissions(folder, fs::perms::owner_all);
  // The database goes first: a file is stored before any row names it, and is never removed.
  const fs::path database = DataFolder::database_in(folder);
  SqlConnection(DataFolder::database_in(data)).run("VACUUM INTO ?", {database.native()});
  fs::permissions(database, fs::perms::owner_read | fs::perms::owner_write);
  Backup backup{.size = fs::file_size(database)};
  SqlConnection(database).run("SELECT count(*) FROM submissions WHERE kind <> 'trial'", {},
                              [&](const SqlRow& row) { backup.submissions = row.integer(0); });
  copy_blobs(data / "files", folder / "files", backup);
  checked(syncfs(open_file(folder).get()), "write " + target.string());
  fs::rename(folder, place);
  checked(fsync(open_file(place.parent_path()).get()), "write " + target.string());
  return backup;
}

std::size_t count_old_submissions(Database& database, Timestamp before) {
  std::size_t count = 0;
  database.read("SELECT count(*)" + kOldSubmissions + " AND kind <> 'trial'",
                {before, timestamp_now()}, [&](const SqlRow& row) { count = row.integer(0); });
  return count;
}

std::size_t remove_old_submissions(Database& database, Timestamp before) {
  for (std::size_t total = 0;; std::this_thread::sleep_for(kRemovalPause)) {
    throw_if_interrupted();
    std::size_t removed = 0;
    database.write([&](SqlConnection& connection) {
      // Else students' sources would stay in the file's free pages.
      connection.run_script("PRAGMA secure_delete = ON");
      removed = connection.run("DELETE FROM submissions WHERE serial IN (SELECT serial" +
                                   kOldSubmissions + " LIMIT ?3) RETURNING kind <> 'trial'",
                               {before, timestamp_now(), kRemovalBatch},
                               [&](const SqlRow& row) { total += row.integer(0); });
    });
    if (removed < kRemovalBatch) return total;
  }
}

}  // namespace judge::server
