#include "server/storage/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/folder_tree.hpp"

namespace judge::server {
namespace {

constexpr auto kFirstSchema = R"sql(
CREATE TABLE tokens (
  hash TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  revoked_at INTEGER
);
CREATE UNIQUE INDEX valid_tokens ON tokens (name) WHERE revoked_at IS NULL;

CREATE TABLE problems (
  id TEXT PRIMARY KEY,
  revision TEXT NOT NULL,
  summary TEXT NOT NULL,
  description TEXT NOT NULL,
  public_files TEXT NOT NULL
);

CREATE TABLE submissions (
  serial INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  owner TEXT NOT NULL,
  idempotency_key TEXT,
  kind TEXT NOT NULL,
  problem TEXT NOT NULL,
  language TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  -- Of its latest run:
  run INTEGER NOT NULL,
  revision TEXT NOT NULL,
  status TEXT NOT NULL,
  queued_at INTEGER NOT NULL,
  starts INTEGER NOT NULL
);
CREATE UNIQUE INDEX submissions_by_key ON submissions (owner, idempotency_key)
  WHERE idempotency_key IS NOT NULL;
CREATE INDEX submissions_by_kind ON submissions (kind);
CREATE INDEX submissions_by_owner ON submissions (kind, owner);
CREATE INDEX submissions_by_problem ON submissions (problem);
CREATE INDEX unfinished_submissions ON submissions (queued_at) WHERE status <> 'finished';

CREATE TABLE orders (
  submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
  document TEXT NOT NULL
);

CREATE TABLE results (
  submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
  run INTEGER NOT NULL,
  revision TEXT NOT NULL,
  finished_at INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  score REAL,
  max_score REAL,
  document TEXT NOT NULL,
  PRIMARY KEY (submission, run)
);
)sql";

constexpr auto kSecondSchema = R"sql(
-- What only a server can do, as it starts.
CREATE TABLE pending_upgrades (name TEXT PRIMARY KEY);
INSERT INTO pending_upgrades VALUES ('first release');
-- A revision of the first release keeps its name, and is judged by the document made from it.
CREATE TABLE converted_revisions (original TEXT PRIMARY KEY, converted TEXT);
)sql";

constexpr auto kThirdSchema = R"sql(
-- Submissions whose callback is still to be sent.
CREATE TABLE callbacks (submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE);
INSERT INTO callbacks SELECT serial FROM submissions JOIN orders ON submission = serial
  WHERE kind = 'judge0' AND status <> 'finished' AND instr(document, 'callback_url');

CREATE TABLE rejudgings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at INTEGER NOT NULL,
  author TEXT NOT NULL,
  problem TEXT NOT NULL
);
CREATE TABLE rejudged (
  rejudging INTEGER NOT NULL REFERENCES rejudgings,
  submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
  run INTEGER NOT NULL,
  PRIMARY KEY (rejudging, submission)
);
CREATE INDEX rejudged_by_submission ON rejudged (submission);

-- What a roster says of the holder of a token.
CREATE TABLE students (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  full_name TEXT NOT NULL,
  student_id TEXT NOT NULL
);
-- Keys that must outlast a token are derived from this.
CREATE TABLE secret (value TEXT NOT NULL);
INSERT INTO secret VALUES (hex(randomblob(32)));

CREATE TABLE thaws (contest TEXT PRIMARY KEY, time INTEGER NOT NULL);
CREATE TABLE extra_time (
  contest TEXT NOT NULL,
  owner TEXT NOT NULL,
  seconds INTEGER NOT NULL,
  PRIMARY KEY (contest, owner)
);
CREATE TABLE clarifications (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  asker TEXT NOT NULL,
  addressee TEXT NOT NULL,
  reply_to INTEGER NOT NULL,
  problem TEXT NOT NULL,
  text TEXT NOT NULL,
  idempotency_key TEXT
);

-- The latest change to each submission, so that a scoreboard reads only what is new, whichever
-- process wrote it. Submission 0 stands for all else that a contest depends on.
CREATE TABLE changes (number INTEGER PRIMARY KEY AUTOINCREMENT, submission INTEGER NOT NULL);
CREATE INDEX changes_by_submission ON changes (submission);
CREATE TRIGGER keep_latest_change BEFORE INSERT ON changes
  BEGIN DELETE FROM changes WHERE submission = new.submission; END;
CREATE TRIGGER submission_added AFTER INSERT ON submissions WHEN new.kind = 'grade'
  BEGIN INSERT INTO changes (submission) VALUES (new.serial); END;
CREATE TRIGGER submission_judged AFTER UPDATE OF status ON submissions
  WHEN new.kind = 'grade' AND 'finished' IN (old.status, new.status)
  BEGIN INSERT INTO changes (submission) VALUES (new.serial); END;
CREATE TRIGGER submission_removed AFTER DELETE ON submissions WHEN old.kind = 'grade'
  BEGIN INSERT INTO changes (submission) VALUES (old.serial); END;
CREATE TRIGGER token_added AFTER INSERT ON tokens
  BEGIN INSERT INTO changes (submission) VALUES (0); END;
CREATE TRIGGER token_revoked AFTER UPDATE ON tokens
  BEGIN INSERT INTO changes (submission) VALUES (0); END;
)sql";

constexpr auto kFourthSchema = R"sql(
-- What must outlast a change to a contest's file, and the server that ran it.
CREATE TABLE contests (
  id TEXT NOT NULL,
  starts_at INTEGER NOT NULL,
  ends_at INTEGER NOT NULL,
  hides_results INTEGER NOT NULL,
  freeze_seconds INTEGER NOT NULL,
  freeze_at INTEGER NOT NULL,
  PRIMARY KEY (id, starts_at)
);
-- Each with the revision that was last served.
CREATE TABLE contest_problems (
  contest TEXT NOT NULL,
  problem TEXT NOT NULL,
  revision TEXT NOT NULL,
  PRIMARY KEY (problem, contest)
);
-- A student's ids, logins and addresses, one on each line.
ALTER TABLE students ADD COLUMN handles TEXT NOT NULL DEFAULT '';
UPDATE students SET handles = name;
)sql";

/// The database holds everyone's sources, so others may not read it even in an open folder.
fs::path prepare_data_folder(const fs::path& path) {
  std::error_code error;
  if (fs::create_directories(path, error)) fs::permissions(path, fs::perms::owner_all, error);
  const fs::path file = DataFolder::database_in(path);
  // Opening one that this process has open already would drop SQLite's locks on it.
  const bool is_usable = !error && access(path.c_str(), R_OK | W_OK | X_OK) == 0 &&
                         (access(file.c_str(), R_OK | W_OK) == 0 ||
                          Fd(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)));
  if (!is_usable) {
    throw InputError(fmt::format(
        "cannot keep data in {}: {}; give --data a folder that you can write", path.string(),
        error ? error.message() : std::generic_category().message(errno)));
  }
  return fs::canonical(path);
}

}  // namespace

const std::vector<std::string>& schema_migrations() {
  static const std::vector<std::string> steps{kFirstSchema, kSecondSchema, kThirdSchema,
                                              kFourthSchema};
  return steps;
}

DataFolder::DataFolder(const fs::path& path)
    : path_(prepare_data_folder(path)), database_(database_in(path_), schema_migrations()) {}

void DataFolder::require_existing(const fs::path& path) {
  std::error_code error;
  if (fs::exists(database_in(path), error)) return;
  throw InputError(
      fmt::format("{} holds no server's data; give its folder with --data", path.string()));
}

void DataFolder::take_over() {
  lock_ = open_file(path_);
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) < 0) {
    throw InputError(
        fmt::format("another server is using {}; stop it, or give another --data", path_.string()));
  }
  for (const fs::path& folder : {files(), scratch()}) {
    if (fs::create_directory(folder)) fs::permissions(folder, fs::perms::owner_all);
  }
  for (const auto& entry : fs::directory_iterator(scratch())) {
    if (entry.path().filename().native().starts_with("judge-")) remove_tree(entry.path());
  }
}

}  // namespace judge::server
