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
  static const std::vector<std::string> steps{kFirstSchema, kSecondSchema};
  return steps;
}

DataFolder::DataFolder(const fs::path& path)
    : path_(prepare_data_folder(path)), database_(database_in(path_), schema_migrations()) {}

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
