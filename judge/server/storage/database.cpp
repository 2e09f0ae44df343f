#include "server/storage/database.hpp"

#include <sqlite3.h>

#include <chrono>
#include <thread>

#include <fmt/core.h>

#include "base/error.hpp"

namespace judge::server {
namespace {

/// "judg", in the file's header.
constexpr std::int64_t kApplicationId = 0x6a756467;
/// For a write of another process, such as "judge token".
constexpr int kBusyTimeoutMs = 10'000;

int bind_value(sqlite3_stmt* statement, int place, const SqlValue& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value))
    return sqlite3_bind_int64(statement, place, *integer);
  if (const auto* real = std::get_if<double>(&value))
    return sqlite3_bind_double(statement, place, *real);
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    return sqlite3_bind_text64(statement, place, text->empty() ? "" : text->data(), text->size(),
                               nullptr, SQLITE_UTF8);
  }
  return sqlite3_bind_null(statement, place);
}

/// Text is bound without a copy, so no binding may outlive the call that made it.
int release_statement(sqlite3_stmt* statement) {
  sqlite3_reset(statement);
  return sqlite3_clear_bindings(statement);
}

std::int64_t integer_from(SqlConnection& connection, const std::string& sql) {
  std::int64_t value = 0;
  connection.run(sql, {}, [&](const SqlRow& row) { value = row.integer(0); });
  return value;
}

}  // namespace

std::string SqlRow::text(int column) const {
  const auto* start = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
  return start == nullptr ? "" : std::string(start, sqlite3_column_bytes(statement_, column));
}

std::int64_t SqlRow::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

double SqlRow::real(int column) const {
  return sqlite3_column_double(statement_, column);
}

SqlConnection::SqlConnection(const std::filesystem::path& file) : file_(file) {
  const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
  if (const int code = sqlite3_open_v2(file.c_str(), &handle_, flags, nullptr); code != SQLITE_OK) {
    sqlite3_close(handle_);
    throw JudgeError(fmt::format("cannot open {}: {}", file.string(), sqlite3_errstr(code)));
  }
  sqlite3_busy_timeout(handle_, kBusyTimeoutMs);
}

SqlConnection::~SqlConnection() {
  for (const auto& statement : prepared_) sqlite3_finalize(statement.second);
  sqlite3_close(handle_);
}

std::size_t SqlConnection::run(const std::string& sql, SqlValues values, const RowReader& read) {
  sqlite3_stmt*& statement = prepared_[sql];
  if (statement == nullptr)
    check(sqlite3_prepare_v2(handle_, sql.c_str(), -1, &statement, nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> reset(statement, release_statement);
  int place = 0;
  for (const SqlValue& value : values) check(bind_value(statement, ++place, value));
  int code = SQLITE_OK;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
    if (read) read(SqlRow(statement));
  }
  check(code);
  return sqlite3_changes(handle_);
}

void SqlConnection::run_script(const std::string& sql) {
  check(sqlite3_exec(handle_, sql.c_str(), nullptr, nullptr, nullptr));
}

void SqlConnection::use_write_ahead_log() {
  // The change turns a read into a write, and for that SQLite calls no busy handler.
  constexpr int kPauseMs = 10;
  int code = SQLITE_BUSY;
  for (int waited = 0; waited < kBusyTimeoutMs; waited += kPauseMs) {
    code = sqlite3_exec(handle_, "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    if (code != SQLITE_BUSY) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(kPauseMs));
  }
  check(code);
}

void SqlConnection::undo() {
  sqlite3_exec(handle_, "ROLLBACK", nullptr, nullptr, nullptr);
}

void SqlConnection::check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_DONE) return;
  const std::string message = fmt::format("{}: {}", file_.string(), sqlite3_errmsg(handle_));
  if (code == SQLITE_NOTADB)
    throw InputError(message + "; restore a backup, or give another --data");
  throw JudgeError(code == SQLITE_CORRUPT ? message + "; restore a backup" : message);
}

Database::Database(const std::filesystem::path& file, const std::vector<std::string>& migrations)
    : file_(file), writer_(file) {
  const bool is_blank = integer_from(writer_, "SELECT count(*) FROM sqlite_master") == 0;
  if (!is_blank && integer_from(writer_, "PRAGMA application_id") != kApplicationId) {
    throw InputError(
        fmt::format("{} is another program's database; give another --data", file.string()));
  }
  migrate(migrations);
  writer_.use_write_ahead_log();
  writer_.run_script("PRAGMA foreign_keys = ON");
}

void Database::migrate(const std::vector<std::string>& migrations) {
  for (std::size_t version = 0; version < migrations.size();) {
    write([&](SqlConnection& connection) {
      version = integer_from(connection, "PRAGMA user_version");
      if (version > migrations.size()) {
        throw InputError(
            fmt::format("{} has version {}, and this release reads up to {}; use a newer judge",
                        file_.string(), version, migrations.size()));
      }
      if (version == migrations.size()) return;
      connection.run_script(migrations[version]);
      connection.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                        kApplicationId, ++version));
    });
  }
}

void Database::read(const std::string& sql, SqlValues values, const RowReader& each) {
  std::unique_ptr<SqlConnection> reader;
  {
    const std::scoped_lock lock(readers_mutex_);
    if (!idle_readers_.empty()) {
      reader = std::move(idle_readers_.back());
      idle_readers_.pop_back();
    }
  }
  if (!reader) reader = std::make_unique<SqlConnection>(file_);
  reader->run(sql, values, each);
  const std::scoped_lock lock(readers_mutex_);
  idle_readers_.push_back(std::move(reader));
}

void Database::write(const std::function<void(SqlConnection&)>& change, Survives survives) {
  const std::scoped_lock lock(writer_mutex_);
  writer_.run_script(survives == Survives::kPowerCut ? "PRAGMA synchronous = FULL"
                                                     : "PRAGMA synchronous = NORMAL");
  writer_.run("BEGIN IMMEDIATE");
  try {
    change(writer_);
    writer_.run("COMMIT");
  } catch (...) {
    writer_.undo();
    throw;
  }
}

}  // namespace judge::server
